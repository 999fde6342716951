"""From the attack to the settled rolls."""

from collections.abc import Set
from dataclasses import replace

from django.db.models import Q

from chronicles.contests import cards, queries, rules
from chronicles.contests.models import CONTESTS, MOST_OPEN, Contest
from chronicles.contests.rules import Choice, Rolled
from chronicles.dice import chance
from chronicles.feed import actions as feed
from chronicles.feed.models import AUTHOR_LENGTH, Line
from chronicles.live.presses import Refusal
from chronicles.live.publishing import announce
from chronicles.live.storing import store
from chronicles.live.tools import emit
from chronicles.live.viewers import Viewer
from chronicles.members.models import Member
from chronicles.offers.models import Offer
from chronicles.rolls import actions as rolls
from chronicles.rolls.rollers import Roller
from chronicles.rolls.rules import read_pool
from chronicles.sheets import actions as sheets
from chronicles.sheets.books.deeds import Outcome
from chronicles.sheets.models import Character
from chronicles.tables.actions import SessionEnded

MOST_KEPT = 200  # Closed ones, which later rolls of their round look back on.


def start(
    member: Member, attacker: Character, defender: Character, choice: Choice, *, secret: bool
) -> Contest:
    _ensure_room(attacker, defender)
    sheets.bring_in(attacker)
    return _open(attacker, defender, _roll(member, attacker, choice, secret=secret))


def extend(contest: Contest, defender: Character) -> Contest:
    """The same attack meets one more defender. Its first card rerolls it for all."""
    _ensure_room(contest.attacker, defender)
    attack = replace(contest.attack, is_rerolled=True, is_repeated=True)
    return _open(contest.attacker, defender, attack)


def settle_a_miss(contest: Contest) -> bool:
    """If no answer could change anything, nobody is asked for one."""
    if is_miss := rules.is_miss(contest.attacker.sheet, contest.attack, contest.defender.sheet):
        _take_defence(contest, _unrolled(contest.defender))
    return is_miss


def answer(member: Member, contest: Contest, choice: Choice, *, secret: bool) -> None:
    opponents = queries.opponents_before(contest)
    defence = _roll(member, contest.defender, choice, secret=secret, opponents=opponents)
    _take_defence(contest, defence)


def reroll(contest: Contest, character: Character, places: Set[int]) -> None:
    before = dict(contest.sides).get(character)
    rule = character.sheet.book.reroll
    if not (before and rule and contest.may_reroll(character)):
        raise Refusal("That roll can no longer be rerolled.")
    with rolls.refusing(field="dice"):
        result = rule.roll(before.result.faces, places, before.difficulty, chance.die)
    is_attacker = character == contest.attacker
    sheets.spend(contest.attacker if is_attacker else contest.defender, rule.spends)
    working = f"{before.result.working} · {rule.spends} spent"
    stored = replace(before, result=replace(result, working=working), is_rerolled=True).as_json()
    setattr(contest, "stored_attack" if is_attacker else "stored_defence", stored)
    _settle(contest)
    for other in queries.repeats_of(contest, before.result) if is_attacker else []:
        other.stored_attack = replace(other.attack, result=contest.attack.result).as_json()
        _settle(other)


def close(contest: Contest) -> None:
    offers = queries.offers_of(contest.pk)
    if any(offer.state == Offer.State.OFFERED for offer in offers):
        raise Refusal("Apply its damage, or wave that away.")
    if offers:  # Only the latest damage keeps its Undo in sight.
        Contest.objects.filter(table=contest.table_id, state=Contest.State.CLOSED).update(
            is_put_away=True
        )
    if not contest.is_told:
        _tell(contest, offers)
        _follow_rolls(contest)
    contest.state, contest.is_final, contest.is_told = Contest.State.CLOSED, True, True
    contest.is_put_away = all(offer.marks == {} for offer in offers)  # Nothing to undo.
    save(contest)


def withdraw(member: Member, contest: Contest) -> None:
    """The table is told, so that nobody quietly takes back a poor roll."""
    if contest.stored_defence and not member.is_storyteller:
        raise Refusal("The defence is rolled. Only the storyteller can withdraw it now.")
    if contest.offers.filter(state=Offer.State.APPLIED).exists():
        raise Refusal("Undo the damage that was applied first.")
    text = f"{contest.attacker}’s roll against {contest.defender} was withdrawn."
    feed.report(contest.table_id, text)
    announce(contest.table_id, CONTESTS)
    contest.delete()


def put_away(contest: Contest) -> None:
    contest.is_put_away = True
    save(contest)


def drop_leavers(event: sheets.LeavingCast) -> None:
    """Whoever shoots and flees has still hit, so damage to the one who stays is kept on offer."""
    leaver = event.character
    for contest in Contest.objects.filter(Q(attacker=leaver) | Q(defender=leaver)):
        if not event.is_deleted and contest.offers.exclude(character=leaver).exists():
            continue
        if contest.state != Contest.State.CLOSED:
            text = f"{contest.attacker}’s roll against {contest.defender} was dropped."
            feed.report(contest.table_id, text)
        contest.delete()
    announce(leaver.table_id, CONTESTS)


def end_with_session(event: SessionEnded) -> None:
    """The feed keeps the rolls of those that were still open."""
    contests = Contest.objects.filter(table=event.session.table_id)
    for contest in contests.exclude(state=Contest.State.CLOSED):
        if contest.stored_defence and not contest.is_told:
            _tell(contest, queries.offers_of(contest.pk))
        text = f"{contest.attacker}’s roll against {contest.defender} was dropped with the session."
        feed.report(contest.table_id, text)
    contests.delete()
    announce(event.session.table_id, CONTESTS)


def save(contest: Contest) -> None:
    store(contest)
    announce(contest.table_id, CONTESTS)


def _ensure_room(attacker: Character, defender: Character) -> None:
    if attacker == defender:
        raise Refusal("Choose somebody else as the target.")
    kept = queries.states(attacker.table_id)
    closed = [each.pk for each in kept if each.state == Contest.State.CLOSED]
    if len(kept) - len(closed) >= MOST_OPEN:
        raise Refusal(f"{MOST_OPEN} contests are open. Settle or withdraw one first.")
    if too_old := closed[:-MOST_KEPT]:
        Contest.objects.filter(pk__in=too_old).delete()


def _open(attacker: Character, defender: Character, attack: Rolled) -> Contest:
    contest = Contest(
        table_id=attacker.table_id,
        attacker=attacker,
        defender=defender,
        stored_attack=attack.as_json(),
        suggested=_suggestion(attacker, attack, defender, queries.kept_back(defender).action),
        round=queries.round_at(attacker.table_id),
    )
    save(contest)
    return contest


def _suggestion(attacker: Character, attack: Rolled, defender: Character, kept_for: str) -> str:
    """The defence that they kept dice back for, if it answers this attack."""
    defences = rules.defences(defender.sheet_in_play, attacker.sheet, attack)
    return rules.with_first(kept_for, defences)[0].name


def _suggest_anew(defender: Character, kept_for: str) -> None:
    """For attacks that already wait as the defender splits a pool."""
    awaited = Contest.objects.filter(defender=defender, state=Contest.State.AWAITED)
    for contest in awaited.select_related("attacker"):
        contest.suggested = _suggestion(contest.attacker, contest.attack, defender, kept_for)
        save(contest)


def _unrolled(character: Character) -> Rolled:
    """Dice that they kept back from a split pool stay kept."""
    kept = queries.kept_back(character)
    return replace(rules.UNROLLED, left_over=kept.dice, kept_for=kept.action)


def _take_defence(contest: Contest, defence: Rolled) -> None:
    contest.stored_defence, contest.state = defence.as_json(), Contest.State.OPEN
    _settle(contest)


def _roll(
    member: Member, character: Character, choice: Choice, *, secret: bool, opponents: int = 0
) -> Rolled:
    if not choice.move.pool:
        return replace(_unrolled(character), move=choice.move)
    sheet, left_over = character.sheet_in_play, queries.kept_back(character).dice
    with rolls.refusing():
        intent, kept = rules.with_extras(choice, sheet, opponents=opponents, left_over=left_over)
        result = Roller.of(character).throw(intent)
    kept_for = choice.split_with.name if kept and choice.split_with else ""
    if kept:
        _suggest_anew(character, kept_for)
        result = replace(result, working=f"{result.working} · {kept} kept for the next action")
    rolls.forget_last_roll(character)
    return Rolled(
        move=choice.move,
        traits=tuple(read_pool(intent.text, sheet)[0]),
        result=rolls.pay_only(member, character, intent, result, secret=secret),
        difficulty=intent.difficulty,
        is_secret=secret,
        is_kept_from_player=secret and member.is_storyteller,
        left_over=kept,
        kept_for=kept_for,
    )


def _settle(contest: Contest) -> None:
    """The offers get new ids, so an Apply that was aimed at the old damage is refused."""
    attacker, defender, defence = contest.attacker, contest.defender, contest.defence
    assert defence
    settled = rules.settle(
        attacker.sheet_in_play, contest.attack, defender.sheet_in_play, defence, chance.die
    )
    contest.margin, contest.attacker_wins = settled.margin, settled.attacker_wins
    for outdated in queries.offers_of(contest.pk):
        outdated.delete()
    offers = [
        Offer(
            table_id=contest.table_id,
            contest=contest,
            character=attacker if blow.on_attacker else defender,
            track=blow.track,
            marks=blow.marks,
            working=blow.working,
            damage_roll=blow.damage_roll and blow.damage_roll.as_json(),
            soak_roll=blow.soak_roll and blow.soak_roll.as_json(),
        )
        for blow in settled.blows
    ]
    for offer in offers:
        store(offer)
    save(contest)
    may_change = contest.may_reroll(attacker) or contest.may_reroll(defender)
    if not (may_change or any(map(_needs_a_decision, offers))):
        for harmless in offers:
            harmless.state = Offer.State.APPLIED
            harmless.save(update_fields=["state"])
        close(contest)


def _needs_a_decision(offer: Offer) -> bool:
    """A hit on an NPC always waits: closing at once would tell players that it did nothing."""
    return offer.marks != {} or offer.character.is_npc


def _follow_rolls(contest: Contest) -> None:
    """Only now is it known who won, and with which dice, so only now can a book judge them."""
    wins = contest.attacker_wins
    verdicts = [wins, None if wins is None else not wins]
    for (character, rolled), is_won in zip(contest.sides, verdicts, strict=True):
        if rolled and rolled.move.pool and not (rolled.is_repeated or character.fault):
            outcome = Outcome(
                result=rolled.result,
                difficulty=rolled.difficulty,
                saved=rolled.move.name,
                is_won=is_won,
            )
            emit(rolls.Rolled(character, character.sheet, outcome, rolled.is_kept_from_player))


def _tell(contest: Contest, offers: list[Offer]) -> None:
    seen = {
        "storyteller": cards.card(contest, offers, Viewer(is_storyteller=True)),
        "player": cards.card(contest, offers, Viewer(is_storyteller=False)),
    }
    line = Line(table_id=contest.table_id, kind=Line.Kind.ROLL, source={"contest": seen})
    line.author_name = contest.attacker.name[:AUTHOR_LENGTH]
    line.text = f"against {contest.defender}"
    feed.post(line)
