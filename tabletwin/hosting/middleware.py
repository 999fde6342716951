from django.http import HttpRequest, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin


class SecureCookiesMiddleware(MiddlewareMixin):
    """Marks cookies Secure on HTTPS requests alone.

    SESSION_COOKIE_SECURE would lock out the people who reach the same server over plain HTTP,
    on its own machine or network, while a remote player comes through a tunnel.
    """

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if request.is_secure():
            for cookie in response.cookies.values():
                cookie["secure"] = True
        return response
