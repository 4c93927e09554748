"""Builds the Parquet tables from a dump or a site directory."""
