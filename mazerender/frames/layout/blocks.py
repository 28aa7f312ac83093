"""What a block is, and the blocks that hold one other or choose among a few.

A layout has two steps. `measure` says how much of a room a block needs, and draws nothing. `place`
then puts it into a scene, in the box that it was given. Wherever blocks are listed, None stands for
one that is left out.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Generic, Literal, TypeVar

from mazerender.frames.scene import Scene
from mazerender.frames.shapes import Box, Extent, Rectangle, Shape
from mazerender.frames.style import Style

Key = TypeVar("Key", bound=Hashable)

NOTHING = Extent(0, 0)
ENDLESS = 1_000_000  # pixels: a room so large that it limits no block

Claim = Literal["first", "later", "rest"]
"""When a block is given its room in a row or a column."""


class Block(ABC):
    """A part of a layout, which can measure itself and place itself in a scene."""

    claim: Claim = "first"

    @abstractmethod
    def measure(self, room: Extent) -> Extent:
        """Return the size that the block needs, which exceeds the room if it does not fit."""

    @abstractmethod
    def place(self, scene: Scene, box: Box) -> None:
        """Add the block's shapes and views to the scene, inside the box."""

    def fits(self, room: Extent) -> bool:
        return room.holds(self.measure(room))

    def scene(self, box: Box) -> Scene:
        """Return a scene of this block alone."""
        scene = Scene()
        self.place(scene, box)
        return scene


class Blank(Block):
    """Empty space of a given size."""

    def __init__(self, width: int = 0, height: int = 0) -> None:
        self._size = Extent(width, height)

    def measure(self, room: Extent) -> Extent:
        return self._size

    def place(self, scene: Scene, box: Box) -> None:
        pass


class Drawn(Block):
    """A block whose shapes are made by a function of its box. It asks for no room."""

    def __init__(self, shapes: Callable[[Box], list[Shape]]) -> None:
        self._shapes = shapes

    def measure(self, room: Extent) -> Extent:
        return NOTHING

    def place(self, scene: Scene, box: Box) -> None:
        scene.fixed += self._shapes(box)


def plate(ink: int, radius: int = 0) -> Block:
    """Return a block that fills its box with one colour."""
    return Drawn(lambda box: [Rectangle(box, ink, radius)])


class Padded(Block):
    """A block with margins: `across` on each side, `top` above and `bottom` below.

    `bottom` is the same as `top` unless given. A negative margin lets the block reach outside.
    """

    def __init__(self, block: Block, across: int = 0, top: int = 0, bottom: int | None = None):
        self._block = block
        self._across = across
        self._top = top
        self._bottom = top if bottom is None else bottom

    def within(self, room: Extent) -> Extent:
        """Return the room that is left inside the margins."""
        return Extent(room.width - 2 * self._across, room.height - self._top - self._bottom)

    def measure(self, room: Extent) -> Extent:
        width, height = self._block.measure(self.within(room))
        return Extent(width + 2 * self._across, height + self._top + self._bottom)

    def place(self, scene: Scene, box: Box) -> None:
        inner = Box(box.x + self._across, box.y + self._top, *self.within(box.extent))
        self._block.place(scene, inner)


class Sized(Block):
    """A block that asks for a given width, or height, or both."""

    def __init__(self, block: Block, width: int | None = None, height: int | None = None) -> None:
        self._block = block
        self._width = width
        self._height = height

    def measure(self, room: Extent) -> Extent:
        if self._width is not None and self._height is not None:
            return Extent(self._width, self._height)
        needed = self._block.measure(self._overridden(room))
        return self._overridden(needed)

    def place(self, scene: Scene, box: Box) -> None:
        self._block.place(scene, box)

    def _overridden(self, size: Extent) -> Extent:
        """Return the size with its width and height replaced by any that were given."""
        width = size.width if self._width is None else self._width
        height = size.height if self._height is None else self._height
        return Extent(width, height)


class Layers(Block):
    """Blocks in one box, from the bottom up."""

    def __init__(self, *blocks: Block | None) -> None:
        self._blocks = [block for block in blocks if block]

    def measure(self, room: Extent) -> Extent:
        return largest([block.measure(room) for block in self._blocks])

    def place(self, scene: Scene, box: Box) -> None:
        for block in self._blocks:
            block.place(scene, box)


class Unseen(Layers):
    """A block that keeps its room, and shows nothing."""

    def place(self, scene: Scene, box: Box) -> None:
        pass


def card(style: Style, block: Block, across: int = 0, down: int = 0) -> Block:
    """Return the block on a rounded card, with margins `across` and `down`."""
    return Layers(plate(style.palette["panel"], style.px(12)), Padded(block, across, down))


def highlight(style: Style, ink: str, radius: int) -> Block:
    """Return a patch of colour to go behind a line of text. It reaches out on both sides."""
    return Padded(plate(style.palette[ink], radius), across=-style.px(8))


class _Chosen(Block):
    """A block that stands for another, which it picks once it knows its room."""

    @abstractmethod
    def choice(self, room: Extent) -> Block:
        """Return the block to show in this room."""

    def measure(self, room: Extent) -> Extent:
        return self.choice(room).measure(room)

    def place(self, scene: Scene, box: Box) -> None:
        self.choice(box.extent).place(scene, box)


class FirstThatFits(_Chosen):
    """The first of some blocks that fits, or else the last."""

    def __init__(self, *blocks: Block) -> None:
        self._blocks = blocks

    def choice(self, room: Extent) -> Block:
        for block in self._blocks[:-1]:
            if block.fits(room):
                return block
        return self._blocks[-1]


class Responsive(_Chosen):
    """A block that is built for the room that it gets."""

    def __init__(self, build: Callable[[Extent], Block]) -> None:
        self._build = lru_cache(maxsize=2)(build)

    def choice(self, room: Extent) -> Block:
        return self._build(room)


class ByWidth(_Chosen):
    """A block that is built for the width that it gets, as wrapped text is."""

    def __init__(self, build: Callable[[int], Block]) -> None:
        self._build = lru_cache(maxsize=2)(build)

    def choice(self, room: Extent) -> Block:
        return self._build(room.width)


class Changing(Block, Generic[Key]):
    """A block that differs from frame to frame. It is built again only when its key changes.

    `key_at` gives the key of a frame, and `build` gives the block for a key. It asks for no room,
    so it usually stands in a `Sized`.
    """

    def __init__(self, key_at: Callable[[int], Key], build: Callable[[Key], Block | None]) -> None:
        self._key_at = key_at
        self._build = build

    def measure(self, room: Extent) -> Extent:
        return NOTHING

    def place(self, scene: Scene, box: Box) -> None:
        """Add to the scene a function that gives each frame's shapes, from that frame's key."""

        @lru_cache(maxsize=1)
        def scene_for(key: Key) -> Scene:
            block = self._build(key) or Blank()
            return block.scene(box)

        def shapes_in(frame: int) -> list[Shape]:
            return scene_for(self._key_at(frame)).shapes(frame)

        scene.live.append(shapes_in)


class Steady(Layers):
    """A block with changing parts, which are asked for their shapes only when a key changes.

    That saves time where many parts depend on one thing, such as the step of a search.
    """

    def __init__(self, key_at: Callable[[int], object], block: Block) -> None:
        super().__init__(block)
        self._key_at = key_at

    def place(self, scene: Scene, box: Box) -> None:
        inner = Scene()
        super().place(inner, box)
        latest_key: object = None
        latest_shapes: list[Shape] = []

        def shapes_in(frame: int) -> list[Shape]:
            nonlocal latest_key, latest_shapes
            key = self._key_at(frame)
            if key != latest_key:
                latest_key, latest_shapes = key, inner.shapes(frame)
            return latest_shapes

        scene.live.append(shapes_in)


def either(test: Callable[[int], bool], if_true: Block, if_false: Block | None) -> Block:
    """Return a block that shows one of two others, as the test of each frame's number decides."""
    return Changing(test, lambda is_true: if_true if is_true else if_false)


def only_when(is_shown_in: Callable[[int], bool], block: Block) -> Block:
    """Return a block that is seen only in the frames for which `is_shown_in` is true."""
    return either(is_shown_in, block, None)


def largest(sizes: list[Extent]) -> Extent:
    """Return the least size that holds each of these."""
    width = max((size.width for size in sizes), default=0)
    height = max((size.height for size in sizes), default=0)
    return Extent(width, height)
