"""Reads the `:name`, `@name` and `@everyone` at the start of a command's text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from chronicles.feed.forms import MessageForm
from chronicles.live.presses import Refusal
from fecht import access
from fecht.course.models import Fecht
from fecht.fighters.models import Fighter

T = TypeVar("T")

EVERYONE = "everyone"


def take_name(text: str, options: Iterable[T]) -> tuple[T | None, str]:
    """The option that the text begins with, whole or by the start of one of its words."""
    longest_first = sorted(options, key=lambda option: -len(str(option)))
    for option in longest_first:
        if found := re.match(rf"{re.escape(str(option))}(?![\w’'-]),?", text, re.IGNORECASE):
            return option, text[found.end() :].strip()
    word, rest = first_word(text)
    start = re.compile(rf"(?<!\w){re.escape(word.rstrip(',')[:100])}", re.IGNORECASE)
    near = [option for option in longest_first if word and start.search(str(option))]
    if near[1:]:
        raise Refusal(f"“{word}” could be {' or '.join(map(str, near[:5]))}.")
    return (near[0], rest) if near else (None, text)


def first_word(text: str) -> tuple[str, str]:
    word, rest, *_ = [*text.split(maxsplit=1), "", ""]
    return word, rest


@dataclass
class Typed:
    """A command as somebody typed it. Taking the fighters that it names shortens `text`."""

    form: MessageForm
    text: str

    def __post_init__(self) -> None:
        self.member, self.table = self.form.member, self.form.table

    @property
    def is_secret(self) -> bool:
        """Whether a roll that it makes is for the storyteller only."""
        return bool(self.form.cleaned_data["whisper_with"])

    @cached_property
    def fecht(self) -> Fecht:
        return access.running(self.table)

    @cached_property
    def everybody(self) -> list[Fighter]:
        return self.fecht.everybody()

    @cached_property
    def own(self) -> list[Fighter]:
        return [each for each in self.everybody if each.belongs_to(access.viewer_of(self.member))]

    def bring_names_forward(self) -> None:
        """Mentions may follow a roll. After a manoeuvre they would be part of its words."""
        before, at, names = self.text.partition(" @")
        if at and before[:1] not in (":", "@"):
            self.text = f"@{names} {before}"

    def take_named(self) -> list[Fighter]:
        named: list[Fighter] = []
        while self.text[:1] in (":", "@"):
            named += [each for each in self._take_one() if each not in named]
        return named

    def take_fighters(self, *, awaited: bool = False) -> list[Fighter]:
        """Those named, or else the typist's one fighter, or their one whose turn it is."""
        if named := self.take_named():
            return named
        own = [each for each in self.own if each.is_awaited and awaited] or self.own
        if not own:
            raise Refusal("You have no fighter. Join with !join SIDE, or name one with @name.")
        if own[1:]:
            raise Refusal(f"You run several fighters. Name one after the command, as :{own[0]}.")
        return own

    def _take_one(self) -> list[Fighter]:
        sign, text = self.text[0], self.text[1:]
        word, rest = first_word(text)
        if sign == "@" and word.lower() == EVERYONE:
            self.text = rest
            return self.everybody
        fighter, self.text = take_name(text, self.own if sign == ":" else self.everybody)
        if fighter:
            return [fighter]
        if sign == "@":  # As in Discord, where it is people who are mentioned.
            person, self.text = take_name(text, self.table.chronicle.members.all())
            viewer = person and access.viewer_of(person)
            if theirs := [each for each in self.everybody if viewer and each.belongs_to(viewer)]:
                return theirs
        whose = "of yours " if sign == ":" else ""
        raise Refusal(f"No fighter {whose}is called “{word[:60]}”.")
