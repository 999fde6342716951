"""Warnings of sentences that will read badly in the rules."""

import re
from collections.abc import Iterator, Sequence

from tabletwin.games.language.model import Model
from tabletwin.games.language.problems import Position, Problem, quoted
from tabletwin.games.reading.rulebook import Item, rulebook
from tabletwin.games.reading.telling import spoken

MOST_WORDS = 50
OWN_WORDS = "Give it a “text” of your own, or name a part of it under “terms”."
FAULTS = (
    (r"\(call (it|each) ", "has to name a thing to tell it from another", OWN_WORDS),
    (r"\([^()]*\([^()]*\)", "has brackets within brackets", OWN_WORDS),
    (r"” (holds|does not hold)\b", "is not about anything", "Give it a “label” with “is” in it."),
    (
        r"\bthe (card|player|square|number|figure|value) [A-Z]\w?\b",
        "names a thing by a letter",
        "Give it a longer name.",
    ),
    (
        r"\b(the|that) (who|whom|what|which|where)\b",
        "names a thing by a word that is no noun",
        "Give it a name that can follow “the”, such as “rival”.",
    ),
)


def proofread(model: Model) -> tuple[Problem, ...]:
    found: dict[int, Problem] = {}
    for name, at in spoken(model).components.items():
        if not model.table[name].shown and not model.table[name].text:
            message = f"The rules have to speak of {quoted(name)} here, which is bookkeeping."
            found.setdefault(
                at.line, Problem(at, message, "Give this a “text” of your own.", "warning")
            )
    cards = (card for each in model.card_sets.values() for card in each.cards)
    own = {getattr(part, "text", "") for part in (*model.parts, *model.table.values(), *cards)}
    passages = (passage for section in rulebook(model).sections.values() for passage in section)
    for item in _every([item for passage in passages for item in passage.items]):
        text = item.text
        for words in filter(None, own):
            text = text.replace(words, "")
        for fault, hint in _faults(text):
            at = Position(item.line or model.result.at.line, 1)
            found.setdefault(at.line, Problem(at, f"In the rules, {fault}.", hint, "warning"))
    return tuple(found.values())


def _every(items: Sequence[Item]) -> Iterator[Item]:
    for item in items:
        yield item
        yield from _every(item.items)


def _faults(text: str) -> Iterator[tuple[str, str]]:
    for sentence in re.split(r"(?<=[.;]) ", text):
        if len(sentence.split()) > MOST_WORDS:
            yield f"{quoted(sentence)} runs to {len(sentence.split())} words", OWN_WORDS
        for pattern, fault, hint in FAULTS:
            if re.search(pattern, sentence):
                yield f"{quoted(sentence)} {fault}", hint
