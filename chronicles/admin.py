"""Django looks for an app's admin pages here. Each lives with its noun."""

from django.apps import apps
from django.contrib import admin

from chronicles.live.admin import LiveAdmin
from chronicles.packages import import_each
from chronicles.tables.models import TableRow

globals().update(import_each("admin"))


class _PlainAdmin(LiveAdmin[TableRow]):
    """For a model that has no page of its own."""

    list_display = ["__str__", "table"]
    list_filter = ["table__chronicle__kind"]
    search_fields = ["table__chronicle__name"]
    autocomplete_fields = ["table"]


for model in apps.get_app_config("chronicles").get_models():
    is_shown = issubclass(model, TableRow) and not getattr(model, "is_secret", False)
    if is_shown and not admin.site.is_registered(model):
        admin.site.register(model, _PlainAdmin)
