"""Playtests that a designer can balance with. The workshop and the command share them."""
