"""Session zero, and stars and wishes: questions that are answered in rounds."""
