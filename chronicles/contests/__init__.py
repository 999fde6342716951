"""Two rolls that meet on one card, and the damage that the card offers."""
