"""Numbers that a table shares."""
