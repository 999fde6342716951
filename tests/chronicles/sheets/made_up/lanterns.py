"""A made-up book, with no trait, track, option or die in common with Vampire's."""

from chronicles.dice.results import Face, Result, Tone, Worth
from chronicles.sheets.books.base import Book, remarks
from chronicles.sheets.books.terms import Checked, CheckRule, Initiative, Option, Track, Vital


def _trim_the_wick(sheet, difficulty, die):
    value = die(6)
    oil = max(sheet.ratings["Oil"] - (value < 4), 0)
    return Checked(Result(faces=(Face(value, 6),), total=value, working=f"Oil {oil}"), {"Oil": oil})


class Lanterns(Book):
    options = (Option(key="flare", label="Flare", words=("flare",), spends="Nerve"),)
    checks = (
        CheckRule(
            key="trim",
            title="Trim the wick",
            button="Trim",
            hint="Oil may run low",
            roll=_trim_the_wick,
            on_sheet=True,
        ),
    )
    initiatives = (
        Initiative(key="dash", title="Dash", description="Grace + d6.", traits=("Grace",), die=6),
    )

    def gather(self, sheet, traits, pool, options):
        return super().gather(sheet, traits, pool.plus("Flare", 2 * ("flare" in options)), options)

    def throw(self, sheet, attempt, die):
        values = [die(6) for _ in range(attempt.dice)]
        hits = sum(value >= 5 for value in values)
        return Result(
            faces=tuple(Face(n, 6, Worth.SUCCESS if n >= 5 else Worth.MISS) for n in values),
            total=sum(values),
            successes=hits,
            outcome="Lit" if hits else "Dark",
            tone=Tone.WIN if hits else Tone.FAILURE,
            working=remarks(attempt),
        )

    def state(self, sheet, track):
        return "Snuffed" if sheet.tracks[track].is_destroyed else super().state(sheet, track)


BOOK = Lanterns(
    key="lanterns",
    title="Lanterns",
    attributes={"Body": ("Might", "Grace"), "Heart": ("Warmth",), "Head": ("Cunning",)},
    skills={"Body": ("Climbing", "Cudgels"), "Head": ("Riddles",)},
    vitals=(Vital("Oil", 6, 3, on_card=True),),
    tracks=(
        Track("Flame", ("soot", "cracks"), ("Might",), 1, impairs=("Body",)),
        Track("Nerve", ("spent",), plus=3),
    ),
    details=("Guild",),
    fighting_pools=("Might + Cudgels",),
)
