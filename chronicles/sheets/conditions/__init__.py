"""Named states that a character, or anything else at the table, bears for a while."""
