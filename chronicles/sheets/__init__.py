"""Characters, their traits, and the cast."""
