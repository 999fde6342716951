"""The language of game models: text in, a checked tree out. `reader.read` is the way in."""
