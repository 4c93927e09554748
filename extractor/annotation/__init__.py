"""The annotation workflow for anchor corpora."""
