"""What experience buys, in any book. The book names the price."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from chronicles.dice.chance import BadRoll, Die
from chronicles.sheets.books.deeds import Deed, Effect, Terms, rated

if TYPE_CHECKING:
    from chronicles.sheets.rules import Sheet


def discipline_rate(sheet: "Sheet", trait: str, clans: Mapping[str, str]) -> int:
    """The same in V5 and V20. `clans` has each one's Disciplines, by every name that it has."""
    clan = sheet.details.get("Clan", "").casefold().replace("-", " ")
    if "caitiff" in clan:
        return 6
    own = next((each for name, each in clans.items() if name.casefold() in clan), "")
    return 5 if trait in own.split(", ") else 7


class Purchase(Deed):
    """Its terms are a `trait`, and its new `dots` or a `name` to list under it."""

    key, title, button = "purchase", "Bought", "Approve"
    number = "price"
    is_request = True

    def what(self, terms: Terms) -> str:
        if "name" in terms:
            return f"{terms['name']} ({terms['trait']})"
        return f"{terms['trait']} {terms['dots']}"

    def words(self, sheet: "Sheet", terms: Terms) -> str:
        price = "" if terms["price"] is None else f", at {terms['price']} experience"
        return f"{sheet.name} asks for {self.what(terms)}{price}."

    def hint(self, sheet: "Sheet", terms: Terms) -> str:
        left, price = sheet.experience.left, terms["price"]
        if price is None:
            return f"The book names no price · {left} to spend"
        return f"{left} to spend" + (f", which is {price - left} short" if price > left else "")

    def effect(self, sheet: "Sheet", terms: Terms, die: Die) -> Effect:
        if (price := terms["price"]) is None:
            raise BadRoll("Set the price first.")
        bought = self._named(sheet, terms) if "name" in terms else self._raised(sheet, terms)
        paid = replace(sheet.experience, spent=sheet.experience.spent + price)
        told = f"{sheet.name} bought {self.what(terms)} for {price} experience."
        return Effect(sheet=replace(bought, experience=paid), told=told)

    def _raised(self, sheet: "Sheet", terms: Terms) -> "Sheet":
        trait, dots = terms["trait"], terms["dots"]
        if (now := sheet.dots(trait)) is None:
            sheet = replace(sheet, advantages={**sheet.advantages, trait: "merit"})
        elif now >= dots:
            raise BadRoll(f"{sheet.name} already has {trait} {now}.")
        return rated(sheet, trait, dots)

    def _named(self, sheet: "Sheet", terms: Terms) -> "Sheet":
        trait, name = terms["trait"], terms["name"]
        is_power = sheet.is_discipline(trait)
        listed = sheet.powers if is_power else sheet.specialties
        if name in listed.get(trait, ()):
            raise BadRoll(f"{sheet.name} already has {self.what(terms)}.")
        more = {**listed, trait: [*listed.get(trait, ()), name]}
        return replace(sheet, powers=more) if is_power else replace(sheet, specialties=more)
