"""Rankers, and the model directory in which they are stored."""
