"""Build, training and linking on a small bundled dump."""
