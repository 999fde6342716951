from chronicles.sheets.books import V5
from chronicles.sheets.rules import Sheet
from initiative.models import Run
from initiative.rules import initiative_rating, ranked
from tests.chronicles.sheets.examples import furnish as make_characters


def names(cast):
    return [str(entry) for entry in cast.table.entries.all()]


def turn(cast):
    return Run.objects.get(table=cast.table).turn


def running(cast, *entries):
    for name in entries:
        cast.storyteller.presses("order.add-custom", name=name)
    cast.storyteller.presses("order.start")


def filled(cast):
    make_characters(cast)
    cast.storyteller.presses("order.add-custom", name="Fire")
    cast.storyteller.presses(
        "order.add-from-session", characters=list(cast.table.characters.filter(in_cast=True))
    )
    cast.storyteller.presses("order.fill", rule="initiative-rating")


def test_ties_go_to_player_characters_then_composure_then_as_they_stood():
    def rating(composure, awareness, is_npc=False):
        return initiative_rating(
            Sheet(
                name="",
                book=V5,
                traits={"Composure": composure, "Awareness": awareness},
                is_npc=is_npc,
            )
        )

    scores = {
        "no sheet": initiative_rating(None),
        "npc": rating(5, 0, is_npc=True),
        "first": rating(2, 3),
        "second": rating(2, 3),
        "composed": rating(3, 2),
        "quick": rating(1, 5, is_npc=True),
    }

    assert ranked(scores) == ["quick", "composed", "first", "second", "npc", "no sheet"]


def test_filling_sorts_by_composure_plus_awareness_and_shows_the_working(cast):
    filled(cast)

    assert names(cast) == ["Sheriff", "Mara", "Dominik", "Fire"]
    assert "5 Mara Composure 3 + Awareness 2" in cast.storyteller.reads("turn-order")


def test_players_are_not_sent_an_npcs_number_or_anybodys_dots(cast):
    filled(cast)

    assert cast.player.reads("turn-order") == "Not started Sheriff 5 Mara 3 Dominik Fire"


def test_an_npc_joins_the_order_only_from_the_cast_and_leaves_with_it(cast):
    filled(cast)
    sheriff, unknown = cast.table.characters.filter(is_npc=True)

    assert not cast.storyteller.tries("order.add-from-session", characters=[unknown]).ok
    cast.storyteller.presses("cast.send-out", character=sheriff)
    assert "Sheriff" not in names(cast)


def test_players_get_the_button_once_someone_is_in_the_order(cast):
    assert (cast.storyteller.reads("initiative"), cast.player.reads("initiative")) == (
        "Initiative",
        "",
    )

    cast.storyteller.presses("order.add-custom", name="A")

    assert cast.player.reads("initiative") == "Initiative"


def test_turns_go_round_and_end_keeps_the_order(cast):
    running(cast, "A", "B")
    assert cast.player.reads("turn-strip") == "Round 1 Now A Up next B Hide"

    cast.storyteller.presses("order.next", turn=turn(cast))
    assert cast.player.reads("initiative") == "Up: B"
    cast.storyteller.presses("order.next", turn=turn(cast))
    assert cast.player.reads("turn-order") == "Round 2 A Now B Up next"

    cast.storyteller.presses("order.end")
    assert (cast.player.reads("turn-strip"), names(cast)) == ("", ["A", "B"])


def test_a_stale_next_turn_skips_nobody(cast):
    running(cast, "A", "B", "C")
    seen = turn(cast)

    cast.storyteller.presses("order.next", turn=seen)

    assert (
        cast.storyteller.tries("order.next", turn=seen).message == "The turn had already moved on."
    )
    assert cast.player.reads("initiative") == "Up: B"


def test_removing_whoever_is_up_passes_the_turn(cast):
    running(cast, "A", "B")
    cast.storyteller.presses("order.next", turn=turn(cast))

    cast.storyteller.presses("order.remove", entry=cast.table.entries.last())
    assert cast.player.reads("turn-order") == "Round 2 A Now"
    cast.storyteller.presses("order.remove", entry=cast.table.entries.get())
    assert not Run.objects.exists()


def test_an_empty_order_says_what_it_needs(cast):
    assert "Add someone first" in cast.storyteller.tries("order.start").message
