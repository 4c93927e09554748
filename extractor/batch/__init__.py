"""Links many files or records: input discovery, output routing and worker processes."""
