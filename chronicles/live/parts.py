"""A panel is a frame around parts, and a screen is sent only the parts that it does not have.

A part is known by the digest of its HTML, so a change that its viewer cannot see sends nothing.
"""

import re
from base64 import urlsafe_b64encode
from collections import Counter
from collections.abc import Sequence, Set
from dataclasses import dataclass
from hashlib import blake2b
from itertools import chain, groupby

_PLACE = re.compile(r"<!--parts (\d+)-->")  # Users' text cannot hold one: its < is escaped.
_OPENING_TAG = re.compile(r"\s*(<[a-z][a-z0-9]*)")


@dataclass(frozen=True, slots=True, eq=False)
class Part:
    digest: str
    content: tuple["str | Part", ...]
    inner_digests: tuple[str, ...] = ()  # Of the parts inside it, however deep.

    @property
    def html(self) -> str:
        return "".join(each if isinstance(each, str) else each.html for each in self.content)

    def single_digests(self) -> frozenset[str]:
        """Of the parts inside that occur once. A page could not tell two equal ones apart."""
        if len(digests := frozenset(self.inner_digests)) == len(self.inner_digests):
            return digests
        counts = Counter(self.inner_digests)
        return frozenset(digest for digest, count in counts.items() if count == 1)

    def html_keeping(self, kept: Set[str]) -> str:
        """With each run of kept parts named in a <template>, for morph.js to put back."""
        pieces = []
        for is_kept, run in groupby(self.content, lambda each: _digest(each) in kept):
            if is_kept:
                pieces.append(f'<template data-kept="{" ".join(map(_digest, run))}"></template>')
            else:
                pieces += [
                    each if isinstance(each, str) else each.html_keeping(kept) for each in run
                ]
        return "".join(pieces)


class Collector:
    """Takes the parts that a template's tags make, and leaves a mark where they belong."""

    def __init__(self) -> None:
        self._runs: list[Sequence[Part]] = []

    def place(self, parts: Sequence[Part]) -> str:
        self._runs.append(parts)
        return f"<!--parts {len(self._runs) - 1}-->"

    def frame(self, html: str) -> Part:
        content: list[str | Part] = []
        written: list[str] = []
        inner: list[str] = []
        for index, piece in enumerate(_PLACE.split(html)):
            if index % 2:
                run = self._runs[int(piece)]
                content += run
                written += (digests := [each.digest for each in run])
                inner += chain(digests, *[each.inner_digests for each in run])
            else:
                content.append(piece)
                written.append(piece)
        digest = blake2b("\0".join(written).encode(), digest_size=6).digest()
        return Part(urlsafe_b64encode(digest).decode(), tuple(content), tuple(inner))

    def part(self, html: str) -> Part:
        """`html` is one element, which gets its digest as `data-part`."""
        if not (opening := _OPENING_TAG.match(html)):
            raise ValueError(f"A part is one element, not {html.strip()[:60]!r}.")
        frame = self.frame(html.strip())
        first, *rest = frame.content
        assert isinstance(first, str)
        marked = f'{opening[1]} data-part="{frame.digest}"{first.removeprefix(opening[1])}'
        return Part(frame.digest, (marked, *rest), frame.inner_digests)


def _digest(each: str | Part) -> str:
    return each.digest if isinstance(each, Part) else ""
