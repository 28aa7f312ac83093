"""A trial counts the lines of the code that it tries, and no others."""

import gc

from mazerender.trace.own.running.watching import counting_lines


class Forgotten:
    def __init__(self):
        self.itself = self  # so that only the garbage collector frees it

    def __del__(self):
        self.itself = None


def busy():
    return list(map(list, zip(range(50_000))))


def test_the_clean_up_of_other_objects_is_not_counted():
    Forgotten()
    with counting_lines(100) as reached:
        busy()
    assert len(reached) == 1 and gc.isenabled()
