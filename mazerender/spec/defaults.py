"""The defaults that the help states or that several stages fall back on.

Those that differ from one command to the next are in commands.py.
"""

from typing import Final

SHAPE = "square"
SIZE = (36, 24)
TRAVEL: Final = "drive"
SOLVERS = "all"
EXPLAINED_SOLVER = "astar"
THEME = "dark"
LANGUAGE = "en"
RUNS = 200
ENEMIES = 5
ENEMY_SPEED = 0.8
# In a chase, the hero has this many times the cost of the best route, and the spare moves too.
TIME_LIMIT_FACTOR = 4
SPARE_MOVES = 40
