"""Rolling at the table."""
