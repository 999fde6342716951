"""A game played at a table."""
