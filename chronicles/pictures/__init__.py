"""Pictures that people upload. They are written anew, and kept in the database."""
