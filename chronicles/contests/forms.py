from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple
from uuid import UUID

from django import forms
from django.db.models import Q, QuerySet

from chronicles.contests import queries, rules
from chronicles.contests.models import Contest
from chronicles.contests.rules import Choice
from chronicles.dice.chance import BadRoll
from chronicles.dice.results import MOST_DRAWN
from chronicles.live.presses import Refusal
from chronicles.rolls import rules as rolls
from chronicles.rolls import typed
from chronicles.rolls.actions import refusing
from chronicles.rolls.forms import MODIFIERS, OptionsForm
from chronicles.rolls.saving_forms import spelled_out
from chronicles.sheets.forms import GONE, CharacterForm, editable
from chronicles.sheets.kit import POOL_LENGTH, SavedRoll
from chronicles.sheets.models import Character
from chronicles.sheets.pools import LARGEST_POOL, Part
from chronicles.sheets.rules import Sheet
from chronicles.tables.press_forms import PressForm, RowField
from chronicles.tables.scopes import PreparedScope


class Listed(NamedTuple):
    """A move in the dialog's list, with the modifiers that can be left out of it."""

    name: str
    pool: str
    switches: list[Part]


class _ChoiceForm(OptionsForm):
    """One of the moves on offer or, in its place, a pool that is typed."""

    move = forms.CharField(required=False)
    pool = forms.CharField(required=False)
    difficulty = forms.IntegerField(min_value=0, max_value=LARGEST_POOL, required=False)
    damage = forms.CharField(label="Weapon’s damage", required=False)
    damage_kind = forms.CharField(required=False)
    split_with = forms.CharField(required=False)
    dice = forms.IntegerField(
        label="Dice for this one", min_value=1, max_value=LARGEST_POOL, required=False
    )

    def _list(self, character: Character, moves: list[SavedRoll], opponents: int = 0) -> None:
        sheet, left_over = character.sheet_in_play, queries.kept_back(character).dice
        self.book, self.modifiers = sheet.book, MODIFIERS
        self.options = {o.key: o.label for o in sheet.book.options_for(sheet) if not o.is_no_action}
        self.other_actions = [move.name for move in _other_actions(sheet)]
        self.moves = []
        for move in moves:
            switches: list[Part] = []
            with suppress(BadRoll):
                choice = Choice.plain(move, sheet)
                switches = rolls.modifiers(choice.intent, sheet)
                intent, _ = rules.with_extras(
                    choice, sheet, opponents=opponents, left_over=left_over
                )
                switches = rolls.modifiers(intent, sheet)
            pool = move.pool.replace("“", "").replace("”", "")
            self.moves.append(Listed(move.name, "" if pool == move.name else pool, switches))

    def _choose(self, sheet: Sheet, moves: list[SavedRoll]) -> Choice:
        data = self.cleaned_data
        if data["pool"] or not moves:
            choice = _typed(data["pool"], sheet)
            choice = replace(
                choice, move=_armed(choice.move, data["damage"], data["damage_kind"], sheet)
            )
        else:
            move = _named(data["move"] or moves[0].name, moves)
            with refusing():
                choice = Choice.plain(move, sheet)
        intent = self.added_to(choice.intent)
        if data["difficulty"] is not None:
            intent = replace(intent, difficulty=data["difficulty"])
        other = _named(data["split_with"], _other_actions(sheet)) if data["split_with"] else None
        return replace(choice, intent=intent, split_with=other, dice=data["dice"])


def _named(name: str, moves: list[SavedRoll]) -> SavedRoll:
    if not (found := next((move for move in moves if move.name == name), None)):
        raise Refusal("The sheet no longer has that roll. Choose another.")
    return found


def _typed(text: str, sheet: Sheet) -> Choice:
    with refusing(field="pool"):
        intent = typed.read(text, sheet.trait_names)
        if intent.is_notation or intent.check or len(intent.text) > POOL_LENGTH:
            raise BadRoll("A contest takes a pool of traits, such as dex + stealth.")
        name = intent.label or " + ".join(rolls.read_pool(intent.text, sheet)[0]) or intent.text
    return Choice(move=SavedRoll(name, intent.text), intent=intent)


def _armed(move: SavedRoll, damage: str, kind: str, sheet: Sheet) -> SavedRoll:
    armed = replace(move, damage_kind=kind)
    if (damage or kind) and not sheet.book.harm(armed):
        raise Refusal("Choose the kind of its damage.", field="damage_kind")
    return replace(
        armed, damage=spelled_out(damage[:POOL_LENGTH].removeprefix("+"), sheet, "damage")
    )


def _other_actions(sheet: Sheet) -> list[SavedRoll]:
    book = sheet.book
    if not book.splits_pools:
        return []
    return [*book.defences(sheet, ["Melee"], book.harms[0]), *rules.attacks(sheet)]


class StartForm(CharacterForm, _ChoiceForm):
    target = RowField(
        PreparedScope(lambda table_id: Character.objects.filter(table=table_id, in_cast=True)),
        gone="They have left the scene.",
        widget=forms.RadioSelect,
        error_messages={"required": "Choose a target."},
    )

    def prefill(self, **rows: Any) -> None:
        character: Character = rows["character"]
        attacks = rules.attacks(character.sheet_in_play)
        self._list(character, rules.with_first(queries.kept_back(character).action, attacks))
        others = self.table.characters.filter(in_cast=True).exclude(pk=character.pk)
        self.targets = sorted(others, key=lambda other: other.is_npc == character.is_npc)
        super().prefill(**rows)

    def choice(self) -> Choice:
        sheet = self.cleaned_data["character"].sheet_in_play
        return self._choose(sheet, rules.attacks(sheet))


def _contests(table_id: UUID) -> QuerySet[Contest]:
    return Contest.objects.filter(table=table_id).select_related("attacker", "defender")


_attacking = PreparedScope(_contests, lambda rows, me: rows.filter(attacker__player=me))
_defending = PreparedScope(_contests, lambda rows, me: rows.filter(defender__player=me))
_taking_part = PreparedScope(
    _contests, lambda rows, me: rows.filter(Q(attacker__player=me) | Q(defender__player=me))
)


class AnswerForm(_ChoiceForm):
    contest = RowField(
        _defending.where(state=Contest.State.AWAITED),
        gone="That was already answered or withdrawn.",
    )

    def prefill(self, **rows: Any) -> None:
        contest: Contest = rows["contest"]
        self._list(contest.defender, _defences(contest), queries.opponents_before(contest))
        super().prefill(**rows)

    def choice(self) -> Choice:
        contest: Contest = self.cleaned_data["contest"]
        return self._choose(contest.defender.sheet_in_play, _defences(contest))


def _defences(contest: Contest) -> list[SavedRoll]:
    """The one that the card shows comes first, even if the sheet has changed since."""
    moves = rules.defences(contest.defender.sheet_in_play, contest.attacker.sheet, contest.attack)
    return rules.with_first(contest.suggested, moves)


class RerollForm(PressForm):
    contest = RowField(
        _taking_part.where(state=Contest.State.OPEN, is_final=False),
        gone="That roll can no longer be rerolled.",
    )
    character = RowField(editable, gone=GONE)
    dice = forms.TypedMultipleChoiceField(
        choices=[(place, place) for place in range(MOST_DRAWN)],
        coerce=int,
        error_messages={"required": "Pick the dice to reroll."},
    )

    def prefill(self, **rows: Any) -> None:
        contest, character = rows["contest"], rows["character"]
        rolled, self.rule = dict(contest.sides).get(character), character.sheet.book.reroll
        if not (rolled and self.rule):
            raise Refusal("That roll can no longer be rerolled.")
        self.faces = rolled.result.faces
        self.allowed = [place for place, face in enumerate(self.faces) if self.rule.allows(face)]
        super().prefill(**rows, dice=self.rule.suggested(self.faces))


class OpenForm(PressForm):
    contest = RowField(
        _taking_part.where(state=Contest.State.OPEN), gone="That is already settled."
    )


class WithdrawForm(PressForm):
    contest = RowField(
        _attacking.where(state__in=[Contest.State.AWAITED, Contest.State.OPEN]),
        gone="That is already settled or withdrawn.",
    )


class ClosedForm(PressForm):
    contest = RowField(
        _taking_part.where(state=Contest.State.CLOSED, is_put_away=False),
        gone="That is already put away.",
    )
