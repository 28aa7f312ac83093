"""The close-up of one search."""

from itertools import count, pairwise

from by_hand import distance, plain_search
from oracles import scene_of, texts_of
from samples import default_mazes

import mazerender as mr


def test_a_close_up_opens_on_the_head_of_the_frontier():
    maze = mr.generate("random:chance=1", size=(12, 12), seed=2)
    clip = mr.video(maze, "astar", layout="sequence")
    span = next(i for i, chapter in enumerate(clip.chapters) if chapter.title.startswith("A*"))
    scene, plain = scene_of(clip, span), list(plain_search(maze, "astar", "RDLU", "h"))
    frame = next(n for n in count() if scene.views[0].moment(n).step == 3)
    words = " ".join(texts_of(scene, frame))
    _, _, waiting, _ = plain[2]
    for place, cell in enumerate(waiting[:3], 1):
        g, h = distance(cell, maze.start), distance(cell, maze.goals[0])
        assert f"{place} {g + h} {g} {h}" in words


def test_a_close_up_opens_slowly_and_its_marker_glides():
    (view,) = scene_of(mr.video(default_mazes(1)[0], "dfs"), 1).views
    steps = [view.moment(frame).step for frame in range(390)]
    assert 4 <= steps[90] <= 8 and steps[-1] == view.playback.steps

    def ring(frame):
        sprites = view.look.markers(view.moment(frame))
        return next(complex(icon.x, icon.y) for icon in sprites if icon.form == "ring")

    moves = [abs(ring(b) - ring(a)) / view.geometry.pitch for a, b in pairwise(range(30, 60))]
    assert 0 < max(moves) < 0.4 or 0 < sorted(moves)[-2] < 0.4
