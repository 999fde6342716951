"""An invitation or a seat link that is pasted, and not opened.

An app on an iPhone's home screen has cookies of its own and no address bar, and a link that is
tapped opens in Safari. So pasting is the only way to bring a seat into it.
"""

import re
from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.http import HttpRequest
from django.urls import reverse

from chronicles.members import seats
from chronicles.members.links import shareable_url
from chronicles.members.models import Chronicle

# It may come inside the message that it was sent in, and without its scheme or its last slash.
_LINK = re.compile(r"(?P<host>[\w.:\[\]-]+)/(?P<kind>join|seats)/(?P<token>[\w-]+)", re.ASCII)
_ROUTES = {"join": "join", "seats": "take-seat"}


class PastedLinkForm(forms.Form):
    link = forms.CharField(
        label="Invitation or seat link",
        max_length=1000,
        widget=forms.TextInput(
            {"inputmode": "url", "autocomplete": "off", "autocapitalize": "none"}
        ),
        error_messages={"required": "Paste the link that you were sent."},
    )

    def __init__(self, request: HttpRequest, *args: Any) -> None:
        super().__init__(*args)
        self.own_hosts = {request.get_host(), urlsplit(shareable_url(request, "/")[0]).netloc}

    def clean_link(self) -> str:
        """The link's path on this site. Whatever is pasted, it never leads to another."""
        if not (link := _LINK.search(self.cleaned_data["link"])):
            raise forms.ValidationError(
                "That is not an invitation or a seat link. Copy the whole link: "
                "it has /join/ or /seats/ in it."
            )
        host, kind, token = link.groups()
        # A site may go by more names than it knows, so a link that works here is its own too.
        if host.lower() not in self.own_hosts and not _works_here(kind, token):
            raise forms.ValidationError(
                f"That link is for another site, {host}. Open it in your browser."
            )
        return reverse(_ROUTES[kind], args=[token])


def _works_here(kind: str, token: str) -> bool:
    if kind == "join":
        return Chronicle.objects.filter(invitation=token).exists()
    return seats.find_link(token) is not None
