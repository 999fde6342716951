from tests.examples import EVERYONE, Example
from tests.tabletwin.games.matches.tables import current, move_of, play, set_up, started


def furnish(cast):
    set_up(cast, "tic-tac-toe", cast.storyteller, "easy")


def with_heroes(cast):
    set_up(cast, "last-light", cast.storyteller, cast.player)


def with_a_free_seat(cast):
    set_up(cast, "tic-tac-toe", cast.player, "easy")


def in_play(cast):
    started(cast, "tic-tac-toe", cast.player, cast.storyteller)


def after_a_move(cast):
    in_play(cast)
    play(cast, cast.player, "mark_a_square a1")


def with_one_kept(cast):
    in_play(cast)
    cast.storyteller.presses("match.put-away", match=current(cast), keep="on")


def finished(cast):
    started(cast, "tic-tac-toe", cast.player, cast.player)
    play(cast, cast.player, *(f"mark_a_square {name}" for name in ["a1", "b1", "a2", "b2", "a3"]))


# A move and its undoing belong to whoever has the seat, which here is the player.
EXAMPLES = {
    "match.open": Example(data=lambda cast: {"game": "pig"}),
    "match.option": Example(
        EVERYONE, lambda cast: {"option": "hero", "value": "medium", "seat": 1}, with_heroes
    ),
    "match.seat": Example(
        EVERYONE, lambda cast: {"seat": 1, "holder": cast.player.member}, with_a_free_seat
    ),
    "match.move": Example(("player",), lambda cast: move_of(cast, 0, "mark_a_square a1"), in_play),
    "match.undo": Example(("player",), lambda cast: {"turn": current(cast).turn}, after_a_move),
    "match.pick-up": Example(prepare=with_one_kept),
    "match.discard": Example(prepare=with_one_kept),
    "match.rematch": Example(EVERYONE, prepare=finished),
}
