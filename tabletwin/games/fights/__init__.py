"""A fecht's phases and a table's turn order, read with the marks of a game."""
