from urllib.parse import urlsplit

import pytest
from bs4 import BeautifulSoup

from tests.chronicles.members.test_seats import invitation, link_in, seat_link


def paste(client, text):
    """Fills in the welcome page's form."""
    form = BeautifulSoup(client.get("/").text, "html.parser").select_one("form:has([name=link])")
    return client.post(form["action"], {"link": text})


@pytest.mark.parametrize(
    "as_pasted",
    [
        "http://testserver{path}/",
        "  testserver{path}\n",
        "Tonight at eight (https://testserver{path}/?from=chat). Bring dice.",
        "http://another-name-of-this-site.local:8000{path}/",
    ],
)
def test_a_pasted_invitation_or_seat_link_opens_on_this_site(cast, client, as_pasted):
    for path in urlsplit(link_in(invitation(cast))).path, seat_link(cast.player, cast.player):
        assert paste(client, as_pasted.format(path=path.rstrip("/"))).url == path
        assert client.get(path).status_code == 200


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "Paste the link that you were sent."),
        ("Vienna", "That is not an invitation or a seat link."),
        ("http://testserver/account/delete/", "That is not an invitation or a seat link."),
        ("http://testserver/join/../admin/", "That is not an invitation or a seat link."),
        ("https://other.example/join/abc/", "That link is for another site, other.example."),
        ("//other.example/seats/abc/", "That link is for another site, other.example."),
    ],
)
def test_anything_else_is_refused_with_the_reason_and_stays_in_the_field(db, client, text, message):
    page = BeautifulSoup(paste(client, text).text, "html.parser")

    assert message in page.select_one(".error").text
    assert page.select_one("[name=link]").get("value", "") == text


def test_a_spent_link_to_the_sites_public_address_is_said_to_be_spent(db, client, settings):
    settings.PUBLIC_URL = "https://table.example"

    opened = client.get(paste(client, "https://table.example/join/renewed-since/").url)

    assert "This invitation no longer works" in opened.text
