"""A consequence that the table proposes, which a person applies, changes or waves away."""
