"""Messages, whispers and events, in the order that they came."""
