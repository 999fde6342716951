"""FechtBot’s commands, typed into the message box."""
