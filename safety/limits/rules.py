from collections.abc import Mapping, Sequence

# Stored answers refer to these keys, so a key never changes.
THEMES = {
    "gore": "Blood and gore in detail",
    "torture": "Torture",
    "body-horror": "Body horror",
    "harm-to-children": "Harm to children",
    "harm-to-animals": "Harm to animals",
    "self-harm": "Suicide and self-harm",
    "sexual-violence": "Sexual violence",
    "sex": "Sex scenes",
    "romance": "Romance with my character",
    "abuse": "Abuse in a family or a couple",
    "mind-control": "Losing control of a character",
    "captivity": "Captivity and slavery",
    "bigotry": "Real-world bigotry",
    "religion": "Real religions",
    "addiction": "Drugs and addiction",
    "illness": "Illness and medical scenes",
    "mental-illness": "Mental illness",
    "pregnancy": "Pregnancy and its loss",
    "tight-spaces": "Tight spaces and burial",
    "vermin": "Insects, spiders and rats",
    "betrayal": "Betrayal between player characters",
}

# The marks of each tool, mildest first.
SCALES = {
    "lines_and_veils": ("veil", "line"),
    "consent_checklist": ("green", "yellow", "red"),
}


def strictest(
    answers: Sequence[Mapping[str, str]], scale: Sequence[str], themes: Mapping[str, str]
) -> dict[str, list[str]]:
    """The names of the themes under their strictest mark, which tells nothing of who or how many.

    The strictest mark comes first, and one that no theme has is left out.
    """
    marked: dict[str, list[str]] = {mark: [] for mark in reversed(scale)}
    for key, name in themes.items():
        if given := [answer[key] for answer in answers if key in answer]:
            marked[max(given, key=scale.index)].append(name)
    return {mark: sorted(names, key=str.casefold) for mark, names in marked.items() if names}
