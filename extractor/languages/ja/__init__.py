"""Japanese: Sudachi tokenization, token classes, dates and short forms of names."""
