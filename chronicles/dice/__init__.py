"""Dice notation and pools. Pure: it is given its randomness."""
