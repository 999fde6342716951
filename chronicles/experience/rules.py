"""What a sheet can buy next, at its book's prices."""

from dataclasses import dataclass

from chronicles.sheets.books.deeds import Proposal
from chronicles.sheets.books.purchases import Purchase
from chronicles.sheets.rules import Sheet


@dataclass(frozen=True)
class NextDot:
    trait: str
    dots: int
    price: int | None


def next_dots(sheet: Sheet) -> dict[str, list[NextDot]]:
    """By the title of their section."""
    book, stand_ins = sheet.book, sheet.book.stand_ins(sheet)
    lasting = [
        vital.name
        for vital in book.vitals
        if vital.is_rolled and not (vital.of_the_blood and sheet.is_mortal)
    ]
    vitals = [stand_ins.get(name, name) for name in [*book.virtues, *lasting]]
    own = sorted(set(sheet.traits) - {*book.blank, *sheet.tracks, *vitals})
    added = [name for name in own if sheet.advantages.get(name) != "flaw"]
    sections = {
        "Attributes": book.attribute_names,
        book.skills_title: sorted(book.skill_names),
        book.disciplines_title: [*book.disciplines, *filter(sheet.is_discipline, added)],
        book.vitals_title: vitals,
        "Merits and other traits": [name for name in added if not sheet.is_discipline(name)],
    }
    listed = {
        title: [
            NextDot(name, dots + 1, book.price(sheet, name, dots + 1))
            for name in names
            if (dots := sheet.dots(name)) is not None and dots < sheet.highest(name)
        ]
        for title, names in sections.items()
    }
    return {title: dots for title, dots in listed.items() if dots}


def of_dots(sheet: Sheet, trait: str, dots: int) -> Proposal:
    steps = range((sheet.dots(trait) or 0) + 1, dots + 1)
    prices = [sheet.book.price(sheet, trait, step) for step in steps]
    points = None if None in prices else sum(filter(None, prices))
    return Proposal(Purchase.key, {"trait": trait, "dots": dots, "price": points}, subject=trait)


def of_name(sheet: Sheet, trait: str, name: str, level: int = 1) -> Proposal:
    """A specialty, or a ritual."""
    price = sheet.book.price_of_name(sheet, trait, level)
    terms = {"trait": trait, "name": name, "price": price}
    return Proposal(Purchase.key, terms, subject=f"{trait}: {name}")


def ritual_disciplines(sheet: Sheet) -> list[str]:
    return [name for name in sheet.book.rituals if sheet.dots(name)]
