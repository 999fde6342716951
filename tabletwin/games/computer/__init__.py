"""The computer as a player of any model, and playtests."""
