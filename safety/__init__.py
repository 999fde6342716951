"""Signals during play, and what a table agrees before and after it."""
