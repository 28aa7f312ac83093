"""The colours of a theme, and every mixture of them that a picture needs.

A pixel is an index into the palette, and so is an ink, the colour that something is drawn in.
Coverage says how much of a pixel an ink covers, from 0 (none) to LEVELS (all of it).
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import product

import numpy as np
from msgspec.structs import asdict
from PIL import Image

from mazerender.arrays import Array
from mazerender.frames.colours import gradient, is_dark, mix, rgba_of
from mazerender.frames.logo import colours_of, laid_on
from mazerender.frames.street_colours import StreetColours
from mazerender.spec.theme import Theme

ENTRIES = 256  # in a palette, since each pixel is one byte
LEVELS = 8  # of coverage, for smooth edges
UNUSED = 255  # the index left free for formats to mark unchanged pixels
GLOW = (3, 1)  # the coverage of the glow on a cell, as it settles
_TERRAIN_COVERAGES = (0, 1, 2)  # of the terrain's tint on the floor, for each level of cost
_SHADOW_COVERAGES = (0, 2, 4)  # of its shadow on explored cells, which keep their hue

_CHANNEL_WEIGHTS = np.array([2, 3, 1, 3], np.float32)
_CLEAR_WHEN_TRANSPARENT = ("background", "panel", "floor")
_EXPLORED_SHADES = 28
_SECOND_SHADES = 10
_DISTINCT_DISTANCE = 48  # the distance in RGB at which two colours are easily told apart


class Palette:
    """A table of up to 256 colours. `palette["wall"]` is the index of the theme's wall.

    Inside, colours are premultiplied RGBA: red, green and blue are already scaled by alpha / 255.
    """

    def __init__(
        self,
        theme: Theme,
        transparent: bool = False,
        logo: Image.Image | None = None,
        has_streets: bool = False,
    ) -> None:
        """With `has_streets`, their colours take the places of a maze's less needed mixtures."""
        self.transparent = transparent
        self.logo = logo
        self.page = rgba_of(theme.background)[:3]
        self._indices: dict[tuple[int, ...], int] = {}
        self._blends: dict[int, Array] = {}

        named = _named_colours(theme, transparent)
        explored = gradient(theme.explored, _EXPLORED_SHADES)
        second = gradient(theme.second, _SECOND_SHADES)
        self._named = {name: self._add(colour) for name, colour in named.items()}
        self.explored = self._add_all(np.array(explored))
        self.second = self._add_all(np.array(second))

        # A logo's colours take the places of the least needed mixtures, and nothing else uses them.
        logo_colours = colours_of(logo, named["background"]) if logo else np.empty((0, 4))
        some_shades = explored[2::4] + second[2::5]
        room = UNUSED - len(logo_colours) - 1  # one more is kept for the colour "traced"
        self._add_up_to(room, _mixtures_for_text(named))
        if has_streets:
            street_colours = StreetColours.of(theme, named["floor"])
            self.streets = StreetColours(*map(self._add_all, street_colours))
            self._add_up_to(room, street_colours.edges(named["route"]))
        self._add_up_to(room, _mixtures_for_mazes(named, some_shades))

        # The route of a slide comes last. No smooth edge takes its colour, or marks would get rims.
        self._edge_colour_count = len(self._indices)
        self._named["traced"] = self._add(_traced(theme, named["taken"]))
        self._colours = np.array(list(self._indices), np.float32)
        self._colours_with_logo = np.vstack([self._colours, logo_colours])

    def __getitem__(self, name: str) -> int:
        return self._named[name]

    @cached_property
    def rgba(self) -> Array:
        """This is the palette as image files want it: 256 rows of red, green, blue and alpha.

        Files want colours that are not scaled by their alpha, so that scaling is undone here.
        Unused rows are all 0.
        """
        table = np.zeros((ENTRIES, 4))
        used_rows = len(self._colours_with_logo)
        table[:used_rows] = self._colours_with_logo
        alpha = np.maximum(table[:, 3:], 1)  # at least 1, so that a clear colour can be divided
        table[:, :3] *= 255 / alpha
        return table.round().clip(0, 255).astype(np.uint8)

    @property
    def alphas(self) -> bytes:
        """These are the entries' alphas as a PNG lists them. An opaque palette has none."""
        return self.rgba[:, 3].tobytes() if self.transparent else b""

    def on_the_page(self) -> Array:
        """Return all 256 entries as RGB, as they look on the theme's background."""
        alpha = self.rgba[:, 3:] / 255
        mixed = self.rgba[:, :3] * alpha + self.page * (1 - alpha)
        return np.asarray(mixed.round(), np.uint8)

    def logo_pixels(self, size: tuple[int, int]) -> Array:
        """Return the logo at a size and on the background, as palette indices by [y, x]."""
        assert self.logo
        wanted = laid_on(self.logo, size, self._colours[self["background"]])
        return _nearest(wanted.round(), self._colours_with_logo)

    def blend(self, ink: int) -> Array:
        """Return a table from [coverage, index underneath] to the index with `ink` on top."""
        if ink not in self._blends:
            self._blends[ink] = self._blend_table(ink)
        return self._blends[ink]

    def hex_of(self, ink: int) -> str:
        """Return a colour as in CSS, such as "#0a0d14", without its opacity."""
        return "#" + self.rgba[ink, :3].tobytes().hex()

    def are_alike(self, first: str, second: str) -> bool:
        """Tell whether two named colours are hard to tell apart, as they may be in greys."""
        difference = self._colours[self[first]] - self._colours[self[second]]
        return bool(np.linalg.norm(difference) < _DISTINCT_DISTANCE / 1.5)

    def shaded(self, ramp: Array, shade: Array) -> Array:
        """Return the colours of a ramp for shades from 0 to 1."""
        nearest = (shade * (len(ramp) - 1) + 0.5).astype(int)
        return np.asarray(ramp[nearest])

    def shaded_by_side(self, shade: Array, from_goal: Array | None) -> Array:
        """Return the colours of explored cells, from the second ramp if reached from the goal."""
        colours = self.shaded(self.explored, shade)
        if from_goal is None:
            return colours
        return np.where(from_goal, self.shaded(self.second, shade), colours)

    def rough(self, colours: Array, levels: Array, explored: bool) -> Array:
        """Return the colours as they look on ground of cost level 0, 1 or 2."""
        ink = self["shadow" if explored else "terrain"]
        coverages = np.array(_SHADOW_COVERAGES if explored else _TERRAIN_COVERAGES)
        return np.asarray(self.blend(ink)[coverages[levels], colours])

    def glowing(self, colours: Array, coverage: Array | int) -> Array:
        """Return the colours with so much of the glow on them."""
        return np.asarray(self.blend(self["glow"])[coverage, colours])

    def _blend_table(self, ink: int) -> Array:
        """Return a table of what each colour turns into when `ink` partly covers it.

        `table[coverage, index underneath]` is the palette index that is nearest to the mixture.
        """
        colours = self._colours  # a row of RGBA for each index
        # Only the first colours may stand for a mixture. The rest are kept out of smooth edges.
        candidates = colours[: self._edge_colour_count] * _CHANNEL_WEIGHTS
        table = np.zeros((LEVELS + 1, ENTRIES), np.uint8)
        table[0] = np.arange(ENTRIES)  # not covered: each colour stays
        table[LEVELS] = ink  # fully covered: each becomes the ink
        for coverage in range(1, LEVELS):
            # Whole numbers throughout, so that every platform finds the same nearest colour.
            mixtures = mix(colours, colours[ink], coverage / LEVELS).round()
            table[coverage, : len(colours)] = _nearest(mixtures * _CHANNEL_WEIGHTS, candidates)
        return table

    def _add_up_to(self, most: int, colours: Iterator[Array]) -> None:
        """Add these colours until the palette has `most` in all."""
        for colour in colours:
            if len(self._indices) >= most:
                return
            self._add(colour)

    def _add_all(self, colours: Array) -> Array:
        """Return the indices of an array of colours, whose last axis is RGBA."""
        indices = [self._add(colour) for colour in colours.reshape(-1, 4)]
        return np.array(indices, np.uint8).reshape(colours.shape[:-1])

    def _add(self, colour: Array) -> int:
        """Return a colour's index, giving it the next free one if it has none."""
        rounded = tuple(map(round, colour.tolist()))
        return self._indices.setdefault(rounded, len(self._indices))


def _named_colours(theme: Theme, transparent: bool) -> dict[str, Array]:
    """Return the theme's single colours, and those that are mixed from them, by name."""
    named = {
        name: rgba_of(value)
        for name, value in asdict(theme).items()
        if name != "about" and isinstance(value, str)
    }
    if transparent:
        for name in _CLEAR_WHEN_TRANSPARENT:
            named[name] = np.zeros(4)
    opaque_floor = rgba_of(theme.floor)
    early_explored = rgba_of(theme.explored[len(theme.explored) // 3])
    middle_explored = rgba_of(theme.explored[len(theme.explored) // 2])
    middle_second = rgba_of(theme.second[len(theme.second) // 2])
    return named | {
        "shadow": mix(opaque_floor, rgba_of("#000000"), 1 if is_dark(theme.floor) else 0.5),
        "waiting": mix(opaque_floor, named["frontier"], 0.22),
        "taken": mix(opaque_floor, early_explored, 0.62),
        "track": mix(named["panel"], named["text"], 0.11),
        "uncarved": mix(named["floor"], named["wall"], 0.17),
        "faint": mix(named["floor"], named["wall"], 0.42),
        "active": middle_second,
        "reopened": mix(opaque_floor, middle_second, 0.8),
        "spent": mix(named["floor"], named["frontier"], 0.62),
        "bar": mix(middle_explored, named["text"], 0.3),
    }


def _traced(theme: Theme, taken: Array) -> Array:
    """Return the colour of the route on a worked example's slide.

    It is a pale form of the route's colour, so that numbers can be read on it. It is made stronger
    only until it stands out from `taken`, the colour of the cells beneath it.
    """
    route = rgba_of(theme.route)
    for strength in 0.36, 0.5, 0.65, 0.8:
        paler_route = mix(rgba_of(theme.floor), route, strength)
        if np.linalg.norm(paler_route - taken) >= _DISTINCT_DISTANCE:
            return paler_route
    return route


def _mixtures_for_text(named: dict[str, Array]) -> Iterator[Array]:
    for ink, level in product(["text", "muted", "good", "warning"], range(1, LEVELS)):
        yield mix(named["panel"], named[ink], level / LEVELS)


def _mixtures_for_mazes(named: dict[str, Array], shades: list[Array]) -> Iterator[Array]:
    """Yield the mixtures that smooth edges and tints need, the most needed first."""
    coarse, half = (2, 4, 6), (4,)
    on_floor = ["wall", "block", "frontier", "route", "start", "goal", "enemy"]
    # Each row has some inks, the grounds that they are laid on, and their levels of coverage.
    recipes = [
        (["text"], [named["waiting"], named["taken"]], coarse),
        (["glow"], [*shades, named["active"]], GLOW),
        (["terrain"], [named["floor"]], _TERRAIN_COVERAGES[1:]),
        (["shadow"], shades, _SHADOW_COVERAGES[1:]),
        (["floor"], shades, half),
        (on_floor, [named["floor"]], coarse),
        (["wall", "route"], shades[1::3], coarse),
        (["block"], shades[::2], half),
        (["muted"], [named["background"]], coarse),
        (["panel"], [named["background"]], half),
        (["bar"], [named["track"]], half),
        (["frontier", "enemy", "head"], [shades[3]], (3, 6)),
    ]
    for inks, grounds, levels in recipes:
        for ink, ground, level in product(inks, grounds, levels):
            yield mix(ground, named[ink], level / LEVELS)


def _nearest(wanted: Array, candidates: Array) -> Array:
    """Return for each wanted colour the index of the nearest candidate.

    The last axis of both arrays is RGBA. The result has the other axes of `wanted`.

    In dot products, the squared distance from a wanted colour w to a candidate c is
    w.w - 2 w.c + c.c. The first term is the same for every candidate, so the nearest has the
    greatest 2 w.c - c.c, and one product of matrices ranks them all.
    """
    closeness = wanted.reshape(-1, 4) @ (2 * candidates.T)  # by [wanted colour, candidate]
    closeness -= (candidates * candidates).sum(axis=1)
    nearest = np.asarray(closeness.argmax(axis=1), np.uint8)
    return nearest.reshape(wanted.shape[:-1])
