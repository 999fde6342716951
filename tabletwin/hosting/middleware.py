from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin

from chronicles.members import addresses

LARGEST_UPLOAD = 50 * 1024 * 1024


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
    """Django limits a request's fields but not its files. Each reader has a lower limit still."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        length = request.headers.get("Content-Length", "")
        if not length.isdecimal() or int(length[:18]) <= LARGEST_UPLOAD:
            return None
        refusal = f"That is more than the {LARGEST_UPLOAD >> 20} MB that can be sent at once."
        return HttpResponse(refusal, content_type="text/plain", status=413)


def client_address(request: HttpRequest) -> str:
    """The address as text, which is empty if it cannot be known."""
    return addresses.client_address(request) or ""
