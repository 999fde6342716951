"""Games and matches for the tests."""

from pathlib import Path
from random import Random
from textwrap import dedent

from tabletwin.games.engine.game import Game
from tabletwin.games.engine.match import Match
from tabletwin.games.loading import load, shipped_names, shipped_source


def shipped(name, **options):
    return Game(load(shipped_source(name)), options)


def source(text, players=2):
    return f"name: Test\nplayers: {players}\n{dedent(text).lstrip()}"


def start(text, players=2, seed=0, **options):
    return Match.start(Game(load(source(text, players)), options), Random(seed))


def play(match, *keys):
    for key in keys:
        match = match.play(match.waiting[0], key, Random(0))
    return match


def open_keys(match, seat=None):
    choices = match.choices(match.waiting[0] if seat is None else seat)
    return [choice.key for choice in choices if not choice.reason]


def at_random(game, seed):
    """Each position of one match of random play."""
    random = Random(seed)
    yield (match := Match.start(game, random))
    while match.waiting:
        seat = random.choice(match.waiting)
        yield (match := match.play(seat, random.choice(open_keys(match, seat)), random))


def seen(match, name, owner=None, by=()):
    """A component as some seats see it, with cards as their names and hidden ones as None."""
    spot = next(s for s in match.view(by).table if (s.component.name, s.owner) == (name, owner))
    if spot.component.kind == "pile":
        return [card.face and card.face.name for card in spot.value]
    return spot.value


def models():
    """The text of each shipped game, and of classics that use what none of those does."""
    classics = sorted((Path(__file__).parent / "classics").glob("*.yaml"))
    texts = {name: shipped_source(name) for name in shipped_names()}
    return texts | {path.stem: path.read_text("utf-8") for path in classics}


MODELS = models()
RELEASED = {
    p.stem: p.read_text("utf-8") for p in Path(__file__).with_name("released").glob("*.yaml")
}
