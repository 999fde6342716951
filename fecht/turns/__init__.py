"""Whose turn it is, their picks, and how it ends."""
