from django.db.models import Model, QuerySet

from chronicles.live.presses import Refusal


def ensure_room(rows: QuerySet[Model], most: int, *, adding: int = 1) -> None:
    """Refuse to add to a table that already holds as many of these as it may."""
    if rows.count() + adding > most:
        things = rows.model._meta.verbose_name_plural
        raise Refusal(f"A table holds at most {most:,} {things}. Remove one first.")
