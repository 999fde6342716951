"""The damage that a contest proposes, which a person applies, changes or waves away."""
