from chronicles.contests import actions, forms
from chronicles.live.presses import press
from chronicles.live.viewers import Who
from chronicles.rolls.actions import keeps_secret


@press("contest.start", forms.StartForm, who=Who.EVERYONE, dialog="chronicles/contests/start.html")
def start(form: forms.StartForm) -> str:
    data, member = form.cleaned_data, form.member
    contest = actions.start(
        member, data["character"], data["target"], form.choice(), secret=keeps_secret(member)
    )
    return f"{contest.attacker} misses." if actions.settle_a_miss(contest) else ""


@press(
    "contest.answer", forms.AnswerForm, who=Who.EVERYONE, dialog="chronicles/contests/answer.html"
)
def answer(form: forms.AnswerForm) -> str:
    contest, member = form.cleaned_data["contest"], form.member
    actions.answer(member, contest, form.choice(), secret=keeps_secret(member))
    if contest.state != contest.State.CLOSED:
        return ""
    # Its card is gone at once, and on a phone the feed may be out of sight.
    attacker, defender = contest.attacker, contest.defender
    if harmless := contest.offers.first():
        return f"{harmless.character} is hit, and takes no damage."
    return {
        True: f"{attacker} wins against {defender}.",
        False: f"{defender} wins against {attacker}.",
        None: f"{attacker} and {defender} tie.",
    }[contest.attacker_wins]


@press("contest.reroll", forms.RerollForm, who=Who.EVERYONE, dialog="chronicles/rolls/reroll.html")
def reroll(form: forms.RerollForm) -> None:
    data = form.cleaned_data
    actions.reroll(data["contest"], data["character"], set(data["dice"]))


@press("contest.close", forms.OpenForm, who=Who.EVERYONE)
def close(form: forms.OpenForm) -> None:
    actions.close(**form.cleaned_data)


@press("contest.withdraw", forms.WithdrawForm, who=Who.EVERYONE)
def withdraw(form: forms.WithdrawForm) -> None:
    actions.withdraw(form.member, **form.cleaned_data)


@press("contest.put-away", forms.ClosedForm, who=Who.EVERYONE)
def put_away(form: forms.ClosedForm) -> None:
    actions.put_away(**form.cleaned_data)
