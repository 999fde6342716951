"""What is true of everything that a person answers before and after play."""
