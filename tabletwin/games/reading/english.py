"""As much grammar as a rulebook needs."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import inflect

SMALL = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_AFTER_THE_HEAD = re.compile(
    r" (?:of|to|in|on|for|from|at|with|between|among|around|after|until|next to|given|who|whose"
    r"|that|\d+|still|left|played|led|held|flanked|joined|diagonally|no more|\(call|won$|lost$)\b"
)
_INFLECT = inflect.engine()
_INFLECT.defnoun("mine", "mines")  # In a game it is no pronoun.
_PRESENT = {"be": ("is", "are"), "have": ("has", "have"), "do": ("does", "do")}


@dataclass(frozen=True)
class Noun:
    text: str
    plural: bool = False
    whose: str = ""
    as_object: str = ""

    def __str__(self) -> str:
        return self.as_object or self.text

    @property
    def possessive(self) -> str:
        return self.whose or self.text + ("’" if self.plural and self.text.endswith("s") else "’s")

    def does(self, verb: str, rest: str = "", *, negated: bool = False) -> str:
        if negated:
            verb, rest = (verb, f"not {rest}") if verb == "be" else ("do", f"not {verb} {rest}")
        return f"{self.text} {agreeing(verb, plural=self.plural)} {rest}".strip()


YOU = Noun("you", plural=True, whose="your")
THEY = Noun("they", plural=True, whose="their", as_object="them")
IT = Noun("it", whose="its")


def agreeing(verb: str, *, plural: bool) -> str:
    if verb in _PRESENT:
        return _PRESENT[verb][plural]
    return verb if plural else _with_s(verb)


def _with_s(word: str) -> str:
    if re.search(r"[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "sh", "ch")) or word == "go" else "s")


def _split_at_head(label: str) -> tuple[str, str, str]:
    """“players still in” is about its first word, and “shared cards” about its last."""
    end = found.start() if (found := _AFTER_THE_HEAD.search(label)) else len(label)
    before, space, head = label[:end].rpartition(" ")
    return before + space, head, label[end:]


def head_of(label: str) -> str:
    return _split_at_head(label)[1].lower()


def is_long(noun: str) -> bool:
    """Whether words follow its head, so that it cannot take “’s”."""
    return bool(_split_at_head(noun)[2])


@lru_cache(maxsize=4096)
def _one_of(word: str) -> str:
    """The singular of a plural, and any other word as it is."""
    # inflect takes whatever it is given for a plural, and would make “bonu” of “bonus”.
    if not word.isalpha() or word.endswith(("ss", "us", "is")):
        return word
    return str(_INFLECT.singular_noun(word) or word)


@lru_cache(maxsize=4096)
def _many_of(word: str) -> str:
    return str(_INFLECT.plural_noun(word)) if word.isalpha() and len(word) > 1 else f"{word}s"


def is_plural(label: str) -> bool:
    return _one_of(head := head_of(label)) != head


def plural(label: str) -> str:
    before, head, after = _split_at_head(label)
    return label if is_plural(label) else before + _many_of(head) + after


def singular(label: str) -> str:
    before, head, after = _split_at_head(label)
    return before + _one_of(head) + after if is_plural(label) else label


def the(label: str) -> Noun:
    bare = re.sub(r"^the ", "", label, flags=re.IGNORECASE)
    return Noun(f"the {bare}", is_plural(bare))


def a(label: str) -> str:
    """A plural takes no article."""
    if is_plural(label) or label.lower().startswith("the "):
        return label
    if label.startswith("other "):
        return f"an{label}"
    first = label.partition(" ")[0]
    spoken = _INFLECT.number_to_words(first) if first.isdecimal() and len(first) < 13 else first
    article = _INFLECT.a(str(spoken)).partition(" ")[0] if first else "a"
    return f"{'an' if article == 'an' else 'a'} {label}"


def in_words(number: int) -> str:
    return SMALL[number] if 0 <= number < len(SMALL) else f"{number:,}"


def counted(number: int, label: str) -> str:
    return f"{in_words(number)} {singular(label) if number == 1 else plural(label)}"


def times(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{in_words(number)} times")


def listed(items: Iterable[object], word: str = "and") -> str:
    *first, last = [str(item) for item in items] or [""]
    return f"{', '.join(first)} {word} {last}" if first else last


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def lowered(text: str) -> str:
    return text[:1].lower() + text[1:]


def sentence(text: str) -> str:
    text = " ".join(text.split())
    is_closed = not text or text.rstrip("”").endswith((".", "!", "?", ":"))
    return capital(text) + ("" if is_closed else ".")


def sentences(*texts: str) -> str:
    return " ".join(sentence(text) for text in texts if text)


def continued(text: str, rest: str) -> str:
    return f"{text} {lowered(rest) if text.endswith(':') else rest}".strip()
