"""The storyteller's groups of NPCs, by which those off stage are listed."""
