"""The rhythm of a chronicle: hunting and spending blood, a new night, and a session's end."""
