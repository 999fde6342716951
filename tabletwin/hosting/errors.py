from django.db import DatabaseError, connection


class Obstacle(Exception):
    """Something about the machine is in the way. The command prints it as one line."""


def cause_of(error: DatabaseError) -> str:
    """PostgreSQL's pool says only that it waited, so ask the server itself what is wrong."""
    if connection.vendor == "postgresql" and connection.connection is None:
        driver = connection.Database  # type: ignore[attr-defined]
        try:
            driver.connect(**connection.get_connection_params()).close()
        except driver.Error as refusal:
            return str(refusal).splitlines()[0]
    return str(error).splitlines()[0]
