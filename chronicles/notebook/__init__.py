"""Pages for prep, handouts and notes, and finding things again."""
