"""The functions that an expression may call: what they take, give and say in words."""

from dataclasses import dataclass

from tabletwin.games.language.expressions import ITEM_OF, LIST_OF, Type


@dataclass(frozen=True)
class Function:
    name: str
    takes: tuple[Type, ...]
    gives: Type
    words: str  # The arguments go in as {0}, {1}…


N, T, P, S = Type.NUMBER, Type.TRUTH, Type.PLAYER, Type.SQUARE
MANY, FIGURES = Type.SQUARES, Type.FIGURES

FUNCTIONS = (
    *(Function("count", (many,), N, "the number of {0}") for many in ITEM_OF),
    *(Function("is_empty", (many,), T, "{0} is empty") for many in ITEM_OF),
    *(Function("first", (many,), one, "the first of {0}") for many, one in ITEM_OF.items()),
    *(Function("last", (many,), one, "the last of {0}") for many, one in ITEM_OF.items()),
    Function("any", (Type.TRUTHS,), T, "at least one of these holds: {0}"),
    Function("all", (Type.TRUTHS,), T, "all of these hold: {0}"),
    Function("sum", (Type.NUMBERS,), N, "the sum of {0}"),
    Function("max", (Type.NUMBERS,), N, "the highest of {0}"),
    Function("min", (Type.NUMBERS,), N, "the lowest of {0}"),
    Function("max", (N, N), N, "the higher of {0} and {1}"),
    Function("min", (N, N), N, "the lower of {0} and {1}"),
    # Written with one argument, as in “with_highest(p.score for p in players)”.
    *(
        Function(f"with_{end}", (Type.NUMBERS, LIST_OF[one]), one, f"the one with the {end} {{0}}")
        for end in ("highest", "lowest")
        for one in (P, Type.CARD, S, Type.FIGURE, N)
    ),
    Function("abs", (N,), N, "{0} without its sign"),
    Function("numbers", (N, N), Type.NUMBERS, "the numbers from {0} to {1}"),
    Function("left_of", (P,), P, "the player to the left of {0}"),
    Function("right_of", (P,), P, "the player to the right of {0}"),
    Function("player", (N,), P, "player {0}"),
    Function("top", (Type.CARDS,), Type.CARD, "the top card of {0}"),
    Function("rank", (Type.CARDS,), N, "the highest rank in {0}"),
    Function("poker_hand", (Type.CARDS,), N, "the best poker hand from {0}"),
    Function("poker_name", (Type.CARDS,), Type.TEXT, "the name of the best poker hand from {0}"),
    Function("showing", (Type.NUMBERS, N), N, "the number of {0} showing {1}"),
    Function("sum_of", (Type.NUMBERS, N), N, "the sum of {0} that show {1}"),
    Function("alike", (Type.NUMBERS, N), T, "at least {1} of {0} are alike"),
    Function("straight", (Type.NUMBERS, N), T, "{0} show {1} numbers in a row"),
    Function("full_house", (Type.NUMBERS,), T, "{0} show three of one number and two of another"),
    Function("squares", (Type.BOARD,), Type.SQUARES, "the squares of {0}"),
    Function("squares", (Type.BOARD, P), Type.SQUARES, "the squares of {0} held by {1}"),
    Function("empty", (Type.BOARD,), Type.SQUARES, "the empty squares of {0}"),
    Function(
        "drops", (Type.BOARD,), Type.SQUARES, "the lowest empty squares of the columns of {0}"
    ),
    Function("square", (Type.BOARD, N, N), S, "column {1}, row {2} of {0}"),
    Function("neighbours", (S,), Type.SQUARES, "the squares next to {0}"),
    Function("neighbours", (S, N), Type.SQUARES, "the squares {1} away from {0}, across or up"),
    Function("diagonals", (S,), Type.SQUARES, "the squares diagonally next to {0}"),
    Function("diagonals", (S, N), Type.SQUARES, "the squares {1} away from {0} on a diagonal"),
    Function("between", (S, S), Type.SQUARES, "the squares between {0} and {1}"),
    Function("distance", (S, S), N, "the distance from {0} to {1}"),
    Function("flanked", (S, P), Type.SQUARES, "the squares flanked by {1} from {0}"),
    Function("around", (S,), Type.SQUARES, "the squares around {0}"),
    Function("is_full", (Type.BOARD,), T, "{0} is full"),
    Function("has_line", (Type.BOARD, N), T, "somebody has {1} in a line on {0}"),
    Function("has_line", (Type.BOARD, N, P), T, "{1} in a line on {0} belong to {2}"),
    Function("has_line", (Type.BOARD,), T, "somebody holds a whole line of {0}"),
    Function("has_line", (Type.BOARD, P), T, "a whole line of {0} belongs to {1}"),
    Function("in_line", (S,), T, "the piece on {0} is part of a whole line"),
    Function("square", (Type.BOARD, N), S, "the square of {0} whose number is {1}"),
    Function("next", (S,), S, "the square after {0}"),
    Function("next", (S, N), S, "the square that lies {1} on from {0}"),
    Function("ahead", (S, N), MANY, "the squares after {0}, as many as {1}"),
    Function("ahead", (S, N, S), MANY, "the squares after {0}, as many as {1}, skipping {2}"),
    Function("facing", (S,), S, "the square facing {0}"),
    Function("steps", (S, S), N, "the number of steps from {0} to {1}"),
    Function("within", (S, N), MANY, "the squares no more steps from {0} than {1}"),
    Function("step_towards", (S, S), S, "the next square on the way from {0} to {1}"),
    Function(
        "step_towards", (S, S, MANY), S, "the next square on the way from {0} to {1}, avoiding {2}"
    ),
    Function("group", (S,), MANY, "the squares in the group of {0}"),
    Function("group", (S, MANY), MANY, "the squares joined to {0} by way of {1}"),
    Function("connects", (P, MANY, MANY), T, "an unbroken chain held by {0} joins {1} to {2}"),
    Function("figures", (Type.BOARD,), FIGURES, "the figures on {0}"),
    Function("figures", (S,), FIGURES, "the figures at {0}"),
    Function("at", (FIGURES, S), FIGURES, "those of {0} that stand at {1}"),
    Function("empty", (Type.SHEET,), Type.BOXES, "the empty boxes of {0}"),
    Function("total", (Type.SHEET,), N, "the total of {0}"),
)

BY_NAME = {
    name: [function for function in FUNCTIONS if function.name == name]
    for name in dict.fromkeys(function.name for function in FUNCTIONS)
}
BY_NAME |= {"spaces": BY_NAME["squares"], "space": BY_NAME["square"]}
