"""A fecht from start to end: its game master, sides, phases and rounds."""
