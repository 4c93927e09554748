"""The compact, memory-mapped tables that linking reads, and their construction from the Parquet tables."""
