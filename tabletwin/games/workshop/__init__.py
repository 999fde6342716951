"""The library of games, and the workshop where people write their own."""
