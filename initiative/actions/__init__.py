"""The only code that writes the turn order."""
