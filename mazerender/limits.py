"""Every limit on input. docs/commands.md lists them for users."""

from mazerender.errors import InputError

CELLS = 5_000_000
WALK_CELLS = 1_000_000  # Aldous-Broder's walk takes about n log² n moves
WALK_SIDE = 2_500  # a random walk takes about n² moves to cross n cells
CHASE_CELLS = 40_000
LABEL_CELLS = 7_000  # more would not fit in a picture
SVG_CELLS = 1_000_000  # in its mazes
VECTOR_CELLS = 50_000  # over all panels; more are drawn as pixels
GRAPH_NODES = 100_000
GRAPH_EDGES = 1_000_000
GENERATED_NODES = 10_000
JUNCTIONS = 2_000_000
MAP_POINTS = 20_000_000  # of all streets, bends included
MAP_REACH_KM = 1500  # from a map's middle; up to there, a flat picture is true within 3%
TOWN_JUNCTIONS = 500_000
NODE_NAME = 60  # characters
EXPLAINED_NODES = 60
PANELS = 12
MOMENTS = 12
PAGES = 500
STUDENTS = 500
MAZES = 30
SEGMENTS = 200
OUTPUTS = 100
ENEMIES = 20
GOALS = 1000
GOAL_CELLS = 100_000_000  # goals times cells: the estimate looks at every pair
WORKBOOK_TAGS = 8_000_000
WORKBOOK_TAGS_AT_ONCE = 400_000
WORKBOOK_CONTENT = 30_000_000
LINES = 200_000
COST = 1e9
FRAMES = 500_000
FPS = 120
SMALLEST_SIDE = 120
FRAME_SIDE = 4096
FRAME_PIXELS = 4096 * 2304  # the most that common H.264 players decode
PICTURE_PIXELS = 64_000_000  # a still that is written, or a picture that is read
FILE_BYTES = 64_000_000
MAP_BYTES = 500_000_000
MAP_XML_BYTES = 4_000_000_000
TOML_BYTES = 1_000_000
SUBTITLE_BYTES = 1_000_000
NOTES = 500  # in a segment
TEXT_CHARACTERS = 400
GENERATION_TRIES = 1000
GENERATION_CELLS = 20_000_000  # over all tries
EXPLAINED_CELLS = 400
RUNS = 100_000
COMPARED_CELLS = 2_000_000_000
SEARCH_STEPS = 5_000_000  # only a search that takes cells again can get there
OWN_STEPS = 1_000_000
OWN_STEPS_PER_CELL = 50
OWN_SECONDS = 10
OWN_CELLS_A_SECOND = 1000  # for so many cells, it gets a second more
OWN_STOPS = 3
OWN_PRINTED_BYTES = 100_000

_SMALLER_MAP = "cut out a smaller area, as with `osmium extract`"


def check(amount: float, limit: float, what: str, remedy: str) -> None:
    """Refuse an amount that is past its limit."""
    if amount > limit:
        raise InputError(f"{amount:,.0f} {what} is over the limit of {limit:,.0f}; {remedy}")


def check_cells(columns: int, rows: int) -> None:
    check(columns * rows, CELLS, "cells", "use a smaller maze")


def check_goals(goals: int, cells: int, remedy: str) -> None:
    """Refuse too many goals. The more cells a maze has, the fewer goals it may have."""
    most_goals = min(GOALS, GOAL_CELLS // cells)
    check(goals, most_goals, "goals", remedy)


def check_map(amount: float, limit: float, what: str) -> None:
    check(amount, limit, what, _SMALLER_MAP)


def check_chase(cells: int) -> None:
    check(cells, CHASE_CELLS, "cells in a chase", "use a smaller maze")


def check_svg(cells: int) -> None:
    check(cells, SVG_CELLS, "cells in an SVG", "write a PNG")


def check_frames(frames: float) -> None:
    check(frames, FRAMES, "frames", "shorten the film or raise its pace")
