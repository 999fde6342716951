"""Every model and match of a release means what it did.

`released` holds the models of the first release, and a match of random play that it stored for
each. Beside a match is a digest of all that each seat saw and was offered in it, which that
release worked out with `digest`. Never write these files again with later code.
"""

import json
from hashlib import sha256
from pathlib import Path

import pytest

from tabletwin.games.engine.match import Match
from tabletwin.games.loading import load

RELEASED = Path(__file__).parent / "released"
STORED = [json.loads(line) for line in (RELEASED / "matches.jsonl").read_text("utf-8").splitlines()]


def plain(value):
    if isinstance(value, tuple | list):
        return [plain(each) for each in value]
    for names in (("back", "face"), ("written", "worth", "bonuses", "total")):
        if hasattr(value, names[-1]):
            return [plain(getattr(value, name)) for name in names]
    return getattr(value, "name", value)


def digest(match):
    seen = []
    for seats in ([], *([seat] for seat in range(match.game.seats))):
        for view in (position.view(seats) for position in match.history()):
            table = [(s.component, s.owner, s.value, s.least, s.most) for s in view.table]
            choices = [(choice.key, choice.reason) for choice in view.choices]
            seen.append((table, choices, view.waiting, view.breadcrumb, view.named))
        seen += [(e.kind, e.seat, e.source, e.target, e.values) for e in match.events(seats)]
    return sha256(json.dumps(plain(seen)).encode()).hexdigest()[:16]


@pytest.mark.parametrize("stored", STORED, ids=[each["model"] for each in STORED])
def test_a_released_match_is_seen_offered_and_won_as_it_was(stored):
    model = load((RELEASED / f"{stored['model']}.yaml").read_text("utf-8"))

    match = Match.load(model, stored["record"])

    assert plain(match.outcome) == stored["outcome"]
    assert digest(match) == stored["digest"]
    assert match.dump() == stored["record"]


def test_every_released_model_has_a_match():
    assert {each["model"] for each in STORED} == {path.stem for path in RELEASED.glob("*.yaml")}
