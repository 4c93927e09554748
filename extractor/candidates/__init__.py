"""Mention detection and the (phrase, target) rows that a ranker scores."""
