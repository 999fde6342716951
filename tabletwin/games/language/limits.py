"""How much a model may ask for. Models come from strangers."""

FORMAT = 1

BYTES = 256 * 1024
NESTING = 48
ENTRIES = 20_000
TEXT = 2_000
ERRORS = 20
EXPRESSION_LENGTH = 500
EXPRESSION_DEPTH = 20
NUMBER = 10**9

PLAYERS = 12
COMPONENTS = 200
CARDS = 1_000
DICE = 20
SIDES = 1_000
BOARD_SIDE = 20
PIECE_KINDS = 20
SQUARES = 1_000
PLACES = 200
LINKS = 1_000
LINES = 200
FIGURES = 200
SPOTS = 4_000  # Components, counting each that is `per` something once for each.
PARAMETERS = 8
SCENARIOS = 50
LASTING = 200
TRACK = 200
VALUES = 2_000
LIST = 1_000
PICKS = 4
CHOICES = 2_000

# Subflows, reactions, effects and terms are written out wherever they are used.
PROGRAM_SIZE = 20_000
PROGRAM_DEPTH = 60

# Roughly the operations allowed between one decision and the next.
FUEL = 1_000_000
SETUP_DECISIONS = 500
MOVES = 20_000
EVENTS = 200_000
