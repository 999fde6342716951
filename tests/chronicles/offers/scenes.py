"""Reads what a table offers, and what has come of it."""

from chronicles.offers.models import Offer


def offered(character):
    return sorted(Offer.objects.filter(character=character).values_list("kind", flat=True))


def take(person, character, kind, press="offer.apply", **data):
    return person.presses(press, offer=Offer.objects.get(character=character, kind=kind), **data)


def now(character):
    character.refresh_from_db()
    return character.sheet_in_play


def borne(character):
    return [(each.name, each.dice) for each in character.conditions.all()]
