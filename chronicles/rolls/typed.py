"""Reads what follows /roll, as in “dex + brawl + 1 vs 3 surge # the guard”."""

import re
from collections.abc import Collection
from dataclasses import replace
from difflib import get_close_matches

from chronicles.dice import grammar, notation
from chronicles.dice.chance import BadRoll
from chronicles.rolls.rules import Intent, every_option
from chronicles.sheets import names

LABEL_LENGTH = 200

_DIFFICULTY = re.compile(r"(?:^|[\s,]+)(?:vs\.?|diff(?:iculty)?)\s*([0-9]{1,3})$", re.IGNORECASE)


def read(typed: str, traits: Collection[str] = ()) -> Intent:
    """Plain words after the roll are its comment, where `traits` show that they are no more."""
    text, _, label = (" ".join(part.split()) for part in typed.partition("#"))
    if len(text) > grammar.LONGEST or len(label) > LABEL_LENGTH:
        raise BadRoll(
            f"A roll takes at most {grammar.LONGEST} characters, and its comment {LABEL_LENGTH}."
        )
    whole = _with_options(Intent(text, label))
    if _is_a_roll(whole, traits, in_full=False):
        return whole
    # A pool's difficulty and options may follow the comment. After dice they are part of it.
    for rest in (Intent(text), whole):
        for head, words in grammar.comments_in(rest.text):
            comment = " ".join(filter(None, [words, label]))[:LABEL_LENGTH]
            intent = _with_options(replace(rest, text=head, label=comment))
            if intent.is_notation == (rest is whole) or _is_a_slip(words, intent, traits):
                continue
            if _is_a_roll(intent, traits, in_full=True):
                return intent
    return whole


def _with_options(intent: Intent) -> Intent:
    """Takes them from the end of its text."""
    keys = {word: option.key for option in every_option().values() for word in option.words}
    words = "|".join(map(re.escape, sorted(keys, key=len, reverse=True)))
    option = re.compile(rf"(?<=[\w)])(?:[\s,]+|\s*(\+)\s*)(?:with\s+)?({words})$", re.IGNORECASE)
    while True:
        if found := _DIFFICULTY.search(intent.text):
            intent = replace(intent, difficulty=int(found[1]))
        elif (found := option.search(intent.text)) and found[2].lower() in keys:
            # After a plus, Willpower is the trait.
            if found[1] and names.in_full(found[2], names.of_any_book()):
                return intent
            intent = intent.choosing(keys[found[2].lower()])
        else:
            return intent
        intent = replace(intent, text=intent.text[: found.start()])


def _is_a_roll(intent: Intent, traits: Collection[str], *, in_full: bool) -> bool:
    """`in_full` is for a roll before a comment, where “wits for” must not add Fortitude."""
    if intent.check:
        return True
    if intent.is_notation:
        if intent.options or intent.difficulty is not None:
            return False
        try:
            return all(names.candidates(name, traits) for name in notation.names_in(intent.text))
        except BadRoll:
            return False
    find = names.in_full if in_full else names.candidates
    return all(
        term.strip().isdecimal()
        or (names.candidates(term, traits) and not (in_full and len(term.split()) > 1))
        or names.same(term, traits)
        or (term.strip() and all(find(word, traits) for word in term.split()))
        for term in re.split(r"\+|(?<![^\W\d_])-|-(?![^\W\d_])", intent.text)
    )


def _is_a_slip(words: str, before: Intent, traits: Collection[str]) -> bool:
    """Whether the words were more likely meant as part of the roll."""
    if before.is_notation:
        meant = _with_options(Intent(f"0 {words}"))
        costs = any(every_option()[key].has_a_cost for key in meant.options)
        return meant.text == "0" and (costs or meant.difficulty is not None)
    known = [*traits, *(word for option in every_option().values() for word in option.words)]
    first = names.key(words.split()[0])
    return not traits or bool(get_close_matches(first, [names.key(n) for n in known], cutoff=0.75))
