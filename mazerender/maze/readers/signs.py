"""The characters and words that by convention are walls, floor, the start and the goal."""

WALL_SYMBOLS = "#%Xx@█▓▒■⬛"
DOTS = ".·░□⬜"

START_MARKS = "SAPsap"
GOAL_MARKS = "EGBFegbf"
MARKS = START_MARKS + GOAL_MARKS

START_WORDS = ["start", "Start", "START"]
GOAL_WORDS = [
    spelling
    for word in ("goal", "end", "finish", "exit")
    for spelling in (word, word.title(), word.upper())
]

START_SIGNS = {*START_MARKS, *START_WORDS}
GOAL_SIGNS = {*GOAL_MARKS, *GOAL_WORDS}
