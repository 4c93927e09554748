"""Records the links that `link` adds, and finds them again in a file that has been edited."""
