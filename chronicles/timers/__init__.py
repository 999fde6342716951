"""Countdowns and stopwatches in the header."""
