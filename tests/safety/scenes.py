"""Things that the safety tests do again and again."""

from bs4 import BeautifulSoup
from django.urls import reverse

from chronicles.members import seats
from chronicles.members.models import Member, SeatLink
from chronicles.tables.models import Table
from tests.cast import Person
from tests.safety.examples import DEFAULTS


def configure(cast, **changes):
    cast.storyteller.presses("safety.configure", **DEFAULTS | changes)


def signal(person, kind, **promised):
    """As from a page that was drawn under the default settings."""
    return person.presses("signal.raise", kind=kind, **{"to_table": True, **promised})


def is_paused(cast):
    return Table.objects.get(pk=cast.table.pk).is_paused


def get(person, route, *args, **query):
    return person.client.get(reverse(route, args=[person.table.pk, *args]), query)


def words(response):
    return " ".join(BeautifulSoup(response.text, "html.parser").get_text(" ").split())


def chosen(response):
    """What a dialog has ticked."""
    ticked = BeautifulSoup(response.text, "html.parser").select("[checked]:not([value=''])")
    return {box["name"]: box.get("value", "on") for box in ticked}


def reissue(person):
    """Whoever opens a link that the storyteller made for this person's seat."""
    path = seats.make_link(person.member, lasts=SeatLink.REISSUED_LASTS, reissued=True)
    user = seats.take(seats.find_link(path.split("/")[-2]), None)
    return Person(person.table, user, Member.objects.get(pk=person.member.pk))
