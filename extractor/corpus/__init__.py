"""Labelled documents and their JSON Lines format."""
