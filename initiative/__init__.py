"""The turn order."""
