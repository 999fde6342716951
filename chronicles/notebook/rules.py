"""Two people's edits of one text, with nothing of either lost."""

from difflib import SequenceMatcher


def merged(base: str, theirs: str, ours: str) -> str:
    """Both began from `base`. Where both changed the same lines, both versions stand."""
    old, first, second = (text.splitlines() for text in (base, theirs, ours))
    in_first, in_second = _kept(old, first), _kept(old, second)
    anchors = [(at, in_first[at], in_second[at]) for at in in_first if at in in_second]
    lines: list[str] = []
    starts = (0, 0, 0)
    for ends in [*anchors, (len(old), len(first), len(second))]:
        was, one, other = (
            text[start:end]
            for text, start, end in zip((old, first, second), starts, ends, strict=True)
        )
        lines += [*_both(was, one, other), *old[ends[0] : ends[0] + 1]]
        starts = (ends[0] + 1, ends[1] + 1, ends[2] + 1)
    return "\n".join(lines)


def _kept(old: list[str], new: list[str]) -> dict[int, int]:
    """Where each line that was left alone now stands."""
    blocks = SequenceMatcher(None, old, new).get_matching_blocks()
    return {was + step: now + step for was, now, size in blocks for step in range(size)}


def _both(was: list[str], one: list[str], other: list[str]) -> list[str]:
    if one in (was, other):
        return other
    if other == was:
        return one
    # An old line is here because one of them left it alone while the other changed or cut it.
    return [
        line for line in [*one, *(each for each in other if each not in one)] if line not in was
    ]
