from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin

from chronicles.members import addresses
from tabletwin.hosting import body_limits

LARGEST_UPLOAD = body_limits.FILES


class SecureCookiesMiddleware(MiddlewareMixin):
    """Marks cookies Secure on HTTPS requests, on a site that takes plain HTTP as well.

    SESSION_COOKIE_SECURE would lock out the people on the server's own machine or network while
    a remote player comes through a tunnel.
    """

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if request.is_secure():
            for cookie in response.cookies.values():
                cookie["secure"] = True
        return response


class UploadLimitMiddleware(MiddlewareMixin):
    """For other ASGI servers. Ours refuses such a request unread: see requests.py."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        declared = request.headers.get("Content-Length", "")
        length = int(declared[:18]) if declared.isdecimal() else 0
        if length <= body_limits.ANYBODY or length <= (most := body_limits.at(request.path_info)):
            return None
        return body_limits.answer(body_limits.refusal(most), request.headers.get("Accept", ""))


def client_address(request: HttpRequest) -> str:
    """The address as text, which is empty if it cannot be known."""
    return addresses.client_address(request) or ""
