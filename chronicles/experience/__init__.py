"""Experience: the storyteller awards it, and a player asks for what it buys."""
