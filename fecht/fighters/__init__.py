"""Who fights, on which side and with what initiative."""
