class CannotStart(Exception):
    """Something about the machine is in the way. The command prints it as one line."""
