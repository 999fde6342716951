"""Reading the character files that people already have, and writing our own."""
