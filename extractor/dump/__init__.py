"""Reads MediaWiki XML dumps, without Spark."""
