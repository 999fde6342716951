"""What kinds of game a model is, for finding it in the library."""

from tabletwin.games.language import flow
from tabletwin.games.language.model import Model

GENRES = {
    "board": "On a board",
    "cards": "Cards",
    "dice": "Dice",
    "secrets": "Hidden information",
    "together": "Co-operative",
    "campaign": "Campaign",
    "skill": "Physical skill",
}


def genres_of(model: Model) -> list[str]:
    """A shuffled deck alone is chance, and no secret that one player keeps from another."""
    is_kept = any(each.seen_by not in ("everyone", "nobody") for each in model.table.values())
    found = {
        "board": bool(model.boards),
        "cards": any(not each.is_list for each in model.card_sets.values()),
        "dice": bool(model.every(flow.RollDice) or model.every(flow.RollDie)),
        "secrets": is_kept or any(step.secret or step.at_once for step in model.every(flow.Step)),
        "together": model.result.rule == "together",
        "campaign": bool(model.every(flow.Campaign)),
        "skill": bool(model.every(flow.Skill)),
    }
    return [genre for genre in GENRES if found[genre]]
