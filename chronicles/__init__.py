"""Chronicles and their tables: the one mechanism, and the tools that every table has."""
