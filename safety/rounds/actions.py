from collections.abc import Hashable
from uuid import UUID

from django.utils import timezone

from chronicles.feed import actions as feed
from chronicles.live.presses import Refusal
from chronicles.live.publishing import announce
from chronicles.members.models import Member
from chronicles.tables.models import Session, Table
from safety.answers.models import ENOUGH_TO_HIDE_AMONG
from safety.policy.models import Policy, SafetyTool
from safety.rounds import rules
from safety.rounds.models import ROUNDS, Questionnaire, Reply, Round, template_of

WHERE = "Safety, under Before and after play"


def save_template(table: Table, questions: list[rules.Question]) -> None:
    Questionnaire.objects.update_or_create(table=table, defaults={"questions": questions})


def open_round(table: Table, tool: SafetyTool) -> Round:
    """Stars and wishes are about the session that is running, or else the last one."""
    Policy.of(table.pk).require(tool)
    earlier = table.safety_rounds.filter(tool=tool)
    if earlier.filter(closed_at=None).exists():
        raise Refusal(f"A round of {tool.label.lower()} is already open.")
    if tool == SafetyTool.SESSION_ZERO:
        session, title, questions = None, tool.label, template_of(table.pk)
    else:
        session, questions = table.sessions.first(), rules.STARS_AND_WISHES
        title = f"{tool.label} for {str(session).lower()}" if session else tool.label
    if before := earlier.filter(session=session).count():
        title = f"{title}, round {before + 1}"
    opened = table.safety_rounds.create(
        tool=tool, session=session, title=title, questions=questions
    )
    feed.report(table.pk, f"{opened}: open for answers in {WHERE}.")
    announce(table.pk, ROUNDS)
    return opened


def may_ask_for_stars(table_id: UUID) -> bool:
    tool = SafetyTool.STARS_AND_WISHES
    is_open = Round.objects.filter(table=table_id, tool=tool, closed_at=None).exists()
    return Policy.of(table_id).uses(tool) and not is_open


def ask_for_stars(table_id: UUID) -> None:
    open_round(Table.objects.get(pk=table_id), SafetyTool.STARS_AND_WISHES)


def may_ask_for_stars_anew(table_id: UUID) -> bool:
    return Policy.of(table_id).uses(SafetyTool.STARS_AND_WISHES) and bool(_left_open(table_id))


def ask_for_stars_anew(table_id: UUID) -> None:
    for earlier in _left_open(table_id):
        close_round(earlier)
    ask_for_stars(table_id)


def _left_open(table_id: UUID) -> list[Round]:
    """Stars and wishes that are still being asked for about an earlier session."""
    latest = Session.objects.filter(table=table_id).first()
    asked = Round.objects.filter(table=table_id, tool=SafetyTool.STARS_AND_WISHES, closed_at=None)
    return list(asked.exclude(session=latest))


def close_round(closing: Round) -> None:
    closing.closed_at = timezone.now()
    closing.save(update_fields=["closed_at"])
    _cover_differences(closing)
    feed.report(closing.table_id, f"{closing}: closed. See {WHERE}.")
    announce(closing.table_id, ROUNDS)


def _cover_differences(closed: Round) -> None:
    earlier = next(filter(None, (each.published_replies() for each in closed.earlier_rounds())), [])
    before: dict[Hashable, Reply] = {each.seat: each for each in earlier}
    now: dict[Hashable, Reply] = {r.seat: r for r in closed.replies.filter(is_replaced=False)}
    cover = rules.cover(
        closed.questions,
        {seat: each.counted for seat, each in before.items()},
        {seat: each.answers for seat, each in now.items()},
        ENOUGH_TO_HIDE_AMONG,
    )
    for seat, questions in cover.held_back.items():
        closed.replies.filter(pk=now[seat].pk).update(held_back=questions)
    for seat, questions in cover.carried.items():
        old = before[seat]
        closed.replies.create(
            table_id=old.table_id,
            member_id=old.member_id,
            seat=old.seat,
            user_id=old.user_id,
            answers={text: old.answers[text] for text in questions},
            agrees_to_show=old.agrees_to_show,
            is_carried=True,
        )


def reply(to: Round, member: Member, answers: rules.Answers, *, agrees_to_show: bool) -> None:
    """Announces nothing: no screen may show that somebody has just answered."""
    Policy.of(to.table_id).require(to.tool)
    to.replies.filter(member=member).update(is_replaced=True)
    to.replies.update_or_create(
        table_id=to.table_id,
        member=member,
        user_id=member.user_id,
        defaults={
            "answers": answers,
            "agrees_to_show": agrees_to_show,
            "is_replaced": False,
            "is_carried": False,
        },
    )
