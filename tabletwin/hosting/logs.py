"""Keeps paths and addresses out of the log.

A link's path is a secret, and the path and time of a press could tie a safety signal to a person.
"""

import logging

from django.http import HttpRequest
from django.urls import Resolver404, resolve


class WithoutRequests(logging.Filter):
    def filter(self, record: logging.LogRecord) -> bool:
        if record.name == "django.request" and (request := getattr(record, "request", None)):
            route = _route(request)
            record.msg, record.args = "Status %s at %s", (getattr(record, "status_code", ""), route)
        elif record.name == "daphne.server" and "for connection" in str(record.msg):
            record.msg, record.args = "A connection's work outlasted it, and was stopped.", ()
        return True


def _route(request: HttpRequest) -> str:
    """Middleware may answer before Django has looked for the route."""
    try:
        return (request.resolver_match or resolve(request.path_info)).route
    except Resolver404:
        return "an unknown route"
