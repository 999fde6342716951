"""Every change to a sheet: who made it, when and why, and how it is undone."""
