import pytest

from safety.models import Round
from tests.safety.scenes import chosen, configure, get, reissue, words


def open_round(cast, tool="stars_and_wishes"):
    cast.storyteller.presses("safety-round.open", tool=tool)
    return Round.objects.get(tool=tool, closed_at=None)


def reply(person, to, *answers, **fields):
    given = {f"answer-{number}": answer for number, answer in enumerate(answers)}
    return person.tries("safety-round.reply", round=to, **given, **fields)


def publish(cast, closing):
    cast.storyteller.presses("safety-round.close", round=closing)
    return read(cast.storyteller, closing)


def read(person, closed):
    return words(get(person, "round-results", closed.pk))


def template(*questions):
    return {
        f"{part}-{number}": value
        for number, question in enumerate(questions)
        for part, value in zip(["text", "kind", "choices"], question, strict=False)
    }


def test_the_pact_shows_tallies_and_texts_in_alphabetical_order(cast):
    questions = [("Tone?", "one", "Light\r\nDark"), ("Of?", "many", "Fights\nTalk"), ("Hopes?",)]
    cast.storyteller.presses("safety-round.edit-template", **template(*questions))
    zero = open_round(cast, "session_zero")
    cast.storyteller.presses("safety-round.edit-template", **template(("Next time?",)))
    reply(cast.player, zero, "Dark", ["Fights", "Talk", "Talk"], "Zeal")
    reply(cast.other_player, zero, "Dark", ["Talk"], "Élan")
    reply(cast.storyteller, zero, "Light", [], "awe")
    assert get(cast.storyteller, "round-results", zero.pk).status_code == 404

    pact = publish(cast, zero)

    assert "Tone? Light 1 Dark 2 Of? Fights 1 Talk 2 Hopes? awe Élan Zeal" in pact
    assert read(cast.player, zero) == pact


@pytest.mark.parametrize(
    ("questions", "error"),
    [
        ([], {"__all__": ["Keep at least one question."]}),
        ([("Tone?", "one", "A\n A")], {"choices-0": ["Give from 2 to 12 different choices."]}),
        ([("Why?",), ("Why?",)], {"text-1": ["That question is already asked above."]}),
    ],
)
def test_a_faulty_template_is_refused_beside_its_fault(cast, questions, error):
    reply = cast.storyteller.tries("safety-round.edit-template", **template(*questions))

    assert reply.errors == error


def test_answering_shows_on_nobodys_screen(live, cast):
    stars = open_round(cast)
    tabs = [live.open(person) for person in cast.seated]
    for tab in tabs:
        tab.news()

    assert reply(cast.player, stars, "The chase").ok

    for tab in tabs:
        assert tab.news() == []
        tab.assert_is_current()


def test_two_replies_are_published_to_nobody_until_both_agree(cast):
    stars = open_round(cast)
    reply(cast.player, stars, "The chase", agrees_to_show=True)
    reply(cast.other_player, stars, "The ball")
    assert not reply(cast.storyteller, stars).ok

    assert "Not published." in publish(cast, stars)
    assert "closed" in reply(cast.storyteller, stars, "A third").errors["round"][0]

    reply(cast.other_player, stars, "The ball", agrees_to_show=True)
    assert "The ball The chase" in read(cast.storyteller, stars)


def test_stars_and_wishes_are_per_session_and_one_round_is_open_at_a_time(cast):
    cast.storyteller.presses("session.start")
    publish(cast, open_round(cast))

    assert open_round(cast).title == "Stars and wishes for session 1, round 2"
    assert not cast.storyteller.tries("safety-round.open", tool="stars_and_wishes").ok
    configure(cast, session_zero=False)
    assert "is off" in cast.storyteller.tries("safety-round.open", tool="session_zero").message


def test_a_new_round_starts_from_ones_own_answers_but_asks_for_agreement_again(cast):
    first = open_round(cast, "session_zero")
    reply(cast.player, first, "Bleak", agrees_to_show=True)
    publish(cast, first)

    second = open_round(cast, "session_zero")

    assert chosen(cast.player.dialog("safety-round.reply", round=second)) == {"answer-0": "Bleak"}
    assert chosen(cast.other_player.dialog("safety-round.reply", round=second)) == {}


def test_erasing_or_leaving_takes_a_reply_out_of_what_was_published(cast):
    stars = open_round(cast)
    for person, star in zip(cast.seated, ["The ball", "The chase", "The duel"], strict=True):
        reply(person, stars, star, agrees_to_show=True)
    publish(cast, stars)
    [exported] = get(cast.player, "own-answers").json()["rounds"]
    assert exported["answers"] == {"Stars: what did you enjoy?": ["The chase"]}

    cast.player.presses("answers.erase", tools=["stars_and_wishes"])
    cast.other_player.presses("member.leave")

    assert "enjoy? The ball Wishes" in read(cast.storyteller, stars)


def test_a_reissued_seat_cannot_read_the_earlier_reply_and_counts_once(cast):
    stars = open_round(cast)
    reply(cast.player, stars, "The chase")
    reply(cast.other_player, stars, "The ball", agrees_to_show=True)

    taker = reissue(cast.player)

    assert "The chase" not in taker.dialog("safety-round.reply", round=stars).text
    assert get(taker, "own-answers").json()["rounds"] == []
    reply(taker, stars, "The duel", agrees_to_show=True)
    assert "enjoy? The ball The duel Wishes" in publish(cast, stars)


def test_a_session_that_ends_prompts_the_storyteller_and_an_open_round_the_players(cast):
    cast.storyteller.presses("session.start")
    assert cast.storyteller.reads("safety-prompts") == ""
    cast.storyteller.presses("session.end", session=cast.table.sessions.get())
    assert cast.storyteller.reads("safety-prompts").endswith("Ask for stars and wishes")
    assert cast.player.reads("safety-prompts") == ""

    cast.storyteller.presses("safety-round.open", tool="stars_and_wishes")

    assert cast.storyteller.reads("safety-prompts") == ""
    assert "your answers: Stars and wishes for session 1" in cast.player.reads("safety-prompts")
