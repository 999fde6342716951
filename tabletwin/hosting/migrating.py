"""Mends the first start of a site that an earlier release was killed in."""

from django.apps import apps
from django.db import connection, transaction

from tabletwin.backups.archive import stored_models
from tabletwin.backups.restoring import drop_tables, holds_a_site


def never_started() -> bool:
    """Django fills in the content types once all migrations are applied."""
    content_types = apps.get_model("contenttypes.ContentType")
    has_table = content_types._meta.db_table in connection.introspection.table_names()
    return not (has_table and content_types.objects.values("pk").exists()) and not holds_a_site()


def start_afresh() -> None:
    with connection.constraint_checks_disabled(), transaction.atomic():
        drop_tables(stored_models(apps).values())
