from uuid import uuid4

from django.urls import URLResolver, get_resolver


def routes_with(argument, **values):
    """Every named route that takes `argument`, with something for each of its others."""

    def walk(patterns, taken):
        for entry in patterns:
            arguments = {**taken, **entry.pattern.converters}
            if isinstance(entry, URLResolver):
                yield from walk(entry.url_patterns, arguments)
            elif argument in arguments:
                yield entry.name, {name: values.get(name) or uuid4() for name in arguments}

    return list(walk(get_resolver().url_patterns, {}))
