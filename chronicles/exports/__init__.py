"""A chronicle as a file, to keep or to take to another site."""
