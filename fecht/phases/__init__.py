"""Phase lists: their rules, their file format, the presets and the editor."""
