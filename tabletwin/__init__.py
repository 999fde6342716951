"""The site: settings, routes, the server and the `tabletwin` command."""

import django_stubs_ext

# Lets annotations such as ModelAdmin[Counter] stand at run time.
django_stubs_ext.monkeypatch()
