"""A table on a TV or in a stream: read-only, and only what every player may see."""
