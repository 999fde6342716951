"""A chronicle's one table: the row that presses lock, its pause, sessions and the game clock."""
