"""Plays any checked model. `match.Match` is the way in."""
