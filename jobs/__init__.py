"""Spark jobs: Parquet statistics from a wiki dump or site directory, and the scheduled refresh."""
