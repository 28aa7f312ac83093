"""Blocks that also give a page their words as text, or their box as a picture."""

from collections.abc import Callable, Sequence

from mazerender.frames.layout.blocks import Block, Layers
from mazerender.frames.passages import Cutout, TextPassage
from mazerender.frames.scene import Scene
from mazerender.frames.shapes import Box


class ReadOut(Layers):
    """A block that also gives its words as text, for each frame.

    It must not stand inside a `Changing` block, which keeps only the shapes of what it holds.
    """

    def __init__(self, block: Block, passages_in: Callable[[int], Sequence[TextPassage]]) -> None:
        super().__init__(block)
        self._passages_in = passages_in

    def place(self, scene: Scene, box: Box) -> None:
        scene.passages.append(self._passages_in)
        super().place(scene, box)


def read_as(block: Block, *passages: TextPassage) -> Block:
    """Return a block whose words are these passages in every frame."""
    return ReadOut(block, lambda frame: passages)


class ShownApart(Layers):
    """A block that a page also shows by itself, as a picture.

    If it holds a view, only that is cut out, with the names that lie within `names_reach` of it.
    """

    def __init__(self, block: Block, names_reach: int | None = None) -> None:
        super().__init__(block)
        self._names_reach = names_reach

    def place(self, scene: Scene, box: Box) -> None:
        super().place(scene, box)
        if self._names_reach is not None:
            box = scene.views[-1].box.inset(-self._names_reach).overlap(box)
        scene.passages.append(lambda frame: [Cutout(box)])


class ReadBackwards(Layers):
    """A block whose last part comes first as text, as the frontier comes before the tree."""

    def place(self, scene: Scene, box: Box) -> None:
        first = len(scene.passages)
        super().place(scene, box)
        scene.passages[first:] = reversed(scene.passages[first:])
