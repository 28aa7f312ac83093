"""The colours of a theme, and every mixture of them that a picture needs."""

from collections.abc import Iterator
from functools import cached_property
from itertools import product

import numpy as np
from msgspec.structs import asdict
from PIL import Image

from mazerender.arrays import Array
from mazerender.frames.logo import colours_of, laid_on
from mazerender.spec.theme import Theme

ENTRIES = 256  # in a palette, since each pixel is one byte
LEVELS = 8  # of coverage, for smooth edges
UNUSED = 255  # the index left free for formats to mark unchanged pixels
GLOW = (3, 1)  # the coverage of the glow on a cell, as it settles
_GROUND = (0, 1, 2)  # the coverage of the terrain's tint on the floor, for each level of cost
_SHADOW = (0, 2, 4)  # and of the shadow that it casts on explored cells, which keep their hue

_CHANNEL_WEIGHTS = np.array([2, 3, 1, 3], np.float32)
_PAGE = ("background", "panel", "floor")
_EXPLORED_SHADES = 28
_SECOND_SHADES = 10
_DISTINCT = 48  # the distance in RGB at which two colours are easily told apart


class Palette:
    """Colours are premultiplied RGBA. `palette["wall"]` is the index of the theme's wall."""

    def __init__(
        self, theme: Theme, transparent: bool = False, logo: Image.Image | None = None
    ) -> None:
        self.transparent = transparent
        self.logo = logo
        self.page = _rgba(theme.background)[:3]
        self._indices: dict[tuple[int, ...], int] = {}
        self._blends: dict[int, Array] = {}

        named = _named_colours(theme, transparent)
        explored = _ramp(theme.explored, _EXPLORED_SHADES)
        second = _ramp(theme.second, _SECOND_SHADES)
        self._named = {name: self._add(colour) for name, colour in named.items()}
        self.explored = np.array([self._add(colour) for colour in explored], np.uint8)
        self.second = np.array([self._add(colour) for colour in second], np.uint8)

        # A logo's colours take the places of the least needed mixtures, and nothing else uses them.
        of_logo = colours_of(logo, named["background"]) if logo else np.empty((0, 4))
        some_shades = explored[2::4] + second[2::5]
        self._add_up_to(UNUSED - len(of_logo) - 1, _mixtures(named, some_shades))

        # The route of a slide comes last. No smooth edge takes its colour, or marks would get rims.
        self._for_edges = len(self._indices)
        self._named["traced"] = self._add(_traced(theme, named["taken"]))
        self._colours = np.array(list(self._indices), np.float32)
        self._with_logo = np.vstack([self._colours, of_logo])

    def __getitem__(self, name: str) -> int:
        return self._named[name]

    @cached_property
    def rgba(self) -> Array:
        """This table has all 256 entries, with straight alpha."""
        table = np.zeros((ENTRIES, 4))
        table[: len(self._with_logo)] = self._with_logo
        table[:, :3] *= 255 / np.maximum(table[:, 3:], 1)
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
        """Return the logo at a size, as indices."""
        assert self.logo
        wanted = laid_on(self.logo, size, self._colours[self["background"]])
        return _nearest(wanted.round(), self._with_logo)

    def blend(self, ink: int) -> Array:
        """Return a table from [coverage, index underneath] to the index with `ink` on top."""
        if ink not in self._blends:
            self._blends[ink] = self._blend_table(ink)
        return self._blends[ink]

    def shaded(self, ramp: Array, shade: Array) -> Array:
        """Return the colours of a ramp for shades from 0 to 1."""
        nearest = (shade * (len(ramp) - 1) + 0.5).astype(int)
        return np.asarray(ramp[nearest])

    def rough(self, colours: Array, levels: Array, explored: bool) -> Array:
        """Return the colours as they look on ground of cost level 0, 1 or 2."""
        ink = self["shadow" if explored else "terrain"]
        coverages = np.array(_SHADOW if explored else _GROUND)
        return np.asarray(self.blend(ink)[coverages[levels], colours])

    def glowing(self, colours: Array, coverage: Array | int) -> Array:
        """Return the colours with so much of the glow on them."""
        return np.asarray(self.blend(self["glow"])[coverage, colours])

    def _blend_table(self, ink: int) -> Array:
        colours = self._colours
        weighted = colours[: self._for_edges] * _CHANNEL_WEIGHTS
        table = np.zeros((LEVELS + 1, ENTRIES), np.uint8)
        table[0] = np.arange(ENTRIES)
        table[LEVELS] = ink
        for level in range(1, LEVELS):
            # Whole numbers throughout, so that every platform finds the same nearest colour.
            wanted = _mix(colours, colours[ink], level / LEVELS).round()
            table[level, : len(colours)] = _nearest(wanted * _CHANNEL_WEIGHTS, weighted)
        return table

    def _add_up_to(self, most: int, colours: Iterator[Array]) -> None:
        """Add these colours until the palette has `most` in all."""
        for colour in colours:
            if len(self._indices) >= most:
                return
            self._add(colour)

    def _add(self, colour: Array) -> int:
        """Return a colour's index, giving it the next free one if it has none."""
        rounded = tuple(map(round, colour.tolist()))
        return self._indices.setdefault(rounded, len(self._indices))


def _named_colours(theme: Theme, transparent: bool) -> dict[str, Array]:
    """Return the theme's single colours, and those that are mixed from them, by name."""
    named = {
        name: _rgba(value)
        for name, value in asdict(theme).items()
        if name != "about" and isinstance(value, str)
    }
    if transparent:
        for name in _PAGE:
            named[name] = np.zeros(4)
    opaque_floor = _rgba(theme.floor)
    early_explored = _rgba(theme.explored[len(theme.explored) // 3])
    middle_explored = _rgba(theme.explored[len(theme.explored) // 2])
    middle_second = _rgba(theme.second[len(theme.second) // 2])
    return named | {
        "shadow": _mix(opaque_floor, _rgba("#000000"), 1 if _is_dark(theme.floor) else 0.5),
        "waiting": _mix(opaque_floor, named["frontier"], 0.22),
        "taken": _mix(opaque_floor, early_explored, 0.62),
        "track": _mix(named["panel"], named["text"], 0.11),
        "uncarved": _mix(named["floor"], named["wall"], 0.17),
        "faint": _mix(named["floor"], named["wall"], 0.42),
        "active": middle_second,
        "reopened": _mix(opaque_floor, middle_second, 0.8),
        "spent": _mix(named["floor"], named["frontier"], 0.62),
        "bar": _mix(middle_explored, named["text"], 0.3),
    }


def _traced(theme: Theme, taken: Array) -> Array:
    """Return the colour of a slide's route, which lies on taken cells and under their numbers."""
    pale_route = _mix(_rgba(theme.floor), _rgba(theme.route), 0.36)
    if np.linalg.norm(pale_route - taken) >= _DISTINCT:
        return pale_route
    return _mix(taken, _rgba(theme.text), 0.25)


def _mixtures(named: dict[str, Array], shades: list[Array]) -> Iterator[Array]:
    """Yield the mixtures that smooth edges and tints need, the most needed first."""
    fine, coarse, half = range(1, LEVELS), (2, 4, 6), (4,)
    on_floor = ["wall", "block", "frontier", "route", "start", "goal", "enemy"]
    # Each row has some inks, the grounds that they are laid on, and their levels of coverage.
    recipes = [
        (["text", "muted", "good", "warning"], [named["panel"]], fine),
        (["text"], [named["waiting"], named["taken"]], coarse),
        (["glow"], [*shades, named["active"]], GLOW),
        (["terrain"], [named["floor"]], _GROUND[1:]),
        (["shadow"], shades, _SHADOW[1:]),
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
            yield _mix(ground, named[ink], level / LEVELS)


def _nearest(wanted: Array, known: Array) -> Array:
    """Return for each wanted colour the index of the nearest known one.

    The squared distance is w.w - 2 w.k + k.k. Its first term is the same for every k, so one
    product of matrices ranks them all.
    """
    closeness = wanted.reshape(-1, 4) @ (2 * known.T)
    closeness -= (known * known).sum(axis=1)
    return np.asarray(closeness.argmax(axis=1), np.uint8).reshape(wanted.shape[:-1])


def _rgba(colour: str) -> Array:
    """Return a colour like "#1d5fc4" as four numbers."""
    return np.array([*bytes.fromhex(colour[1:]), 255], float)


def _is_dark(colour: str) -> bool:
    return bool(_rgba(colour)[:3].mean() < 128)


def _mix(under: Array, over: Array, share: Array | float) -> Array:
    return np.asarray(under + (over - under) * share)


def _ramp(stops: tuple[str, ...], shades: int) -> list[Array]:
    """Return so many shades, evenly spaced from the first stop through the others to the last."""
    colours = [_rgba(stop) for stop in stops]
    last = len(stops) - 1
    ramp = []
    for place in np.linspace(0, last, shades):
        before = int(place)
        after = min(before + 1, last)
        ramp.append(_mix(colours[before], colours[after], place - before))
    return ramp
