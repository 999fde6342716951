"""The members as the table sees them: who is present, and the People module."""
