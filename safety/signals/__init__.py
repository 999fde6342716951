"""Signals that anybody can raise without saying why, or who they are."""
