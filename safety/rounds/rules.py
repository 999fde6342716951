import unicodedata
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypedDict

TEXT, ONE, MANY = "text", "one", "many"

# What somebody wrote or chose, by the text of the question.
Answers = Mapping[str, Sequence[str]]


class Question(TypedDict):
    text: str
    kind: str
    choices: list[str]


def _ask(text: str, kind: str = TEXT, *choices: str) -> Question:
    return Question(text=text, kind=kind, choices=list(choices))


SESSION_ZERO = [
    _ask("How dark should the story get?", ONE, "Light", "Grim in places", "Bleak"),
    _ask(
        "What do you want plenty of?",
        MANY,
        "Intrigue",
        "Mysteries",
        "Fights",
        "Horror",
        "Personal drama",
        "Humour",
    ),
    _ask("May player characters turn on each other?", ONE, "No", "If both players agree", "Yes"),
    _ask("When may a character die?", ONE, "When their player agrees", "Whenever the dice say"),
    _ask("What do you hope for from this chronicle?"),
    _ask("What would make the table easier for you?"),
]
STARS_AND_WISHES = [_ask("Stars: what did you enjoy?"), _ask("Wishes: what do you hope for next?")]


@dataclass(frozen=True)
class Result:
    question: str
    tallies: list[tuple[str, int]]
    texts: list[str]

    @property
    def most(self) -> int:
        """The count that fills a bar."""
        return max([1, *(count for _, count in self.tallies)])


def results(questions: Sequence[Question], replies: Sequence[Answers]) -> list[Result]:
    """Texts are in alphabetical order, so that their places tell nothing of who wrote them."""
    found = []
    for question in questions:
        given = [answer for reply in replies for answer in reply.get(question["text"], ())]
        tallies = [(choice, given.count(choice)) for choice in question["choices"]]
        texts = sorted(given, key=_alphabetically) if question["kind"] == TEXT else []
        found.append(Result(question["text"], tallies, texts))
    return found


@dataclass(frozen=True)
class Cover:
    """Questions by person: answers to keep out of a round, and old ones to carry into it."""

    held_back: dict[Hashable, list[str]]
    carried: dict[Hashable, list[str]]


def cover(
    questions: Sequence[Question],
    before: Mapping[Hashable, Answers],
    now: Mapping[Hashable, Answers],
    enough: int,
) -> Cover:
    """What keeps a comparison with the round before from showing who joined or went missing.

    Where fewer than `enough` answers to a question are new, a newcomer's would stand out. Where
    fewer than that have gone, so would the old answer of somebody who is missing.
    """
    found = Cover({}, {})
    for text in (question["text"] for question in questions):
        if not any(text in answers for answers in before.values()):
            continue
        old = {who: answers[text] for who, answers in before.items() if text in answers}
        new = {who: answers[text] for who, answers in now.items() if text in answers}
        if sum(old.get(who) != answer for who, answer in new.items()) < enough:
            for who in now.keys() - before.keys():
                found.held_back.setdefault(who, []).append(text)
        if sum(new.get(who) != answer for who, answer in old.items()) < enough:
            for who in old.keys() - now.keys():
                found.carried.setdefault(who, []).append(text)
    return found


def _alphabetically(text: str) -> tuple[str, str]:
    return unicodedata.normalize("NFKD", text).casefold(), text
