"""The colours of a theme, and every mixture of them that a picture needs."""

from functools import cached_property
from itertools import pairwise

import numpy as np
from msgspec.structs import asdict
from PIL import Image

from mazerender.arrays import Array
from mazerender.frames.logo import colours_of, laid_on
from mazerender.spec.theme import Theme

LEVELS = 8  # of coverage, for smooth edges
UNUSED = 255  # the index left free for formats to mark unchanged pixels
GLOW = (3, 1)  # the coverage of the glow on a cell, as it settles
_GROUND = (0, 1, 2)  # the coverage of the terrain's tint on the floor, for each level of cost
_SHADOW = (0, 2, 4)  # and of the shadow that it casts on explored cells, which keep their hue

_CHANNEL_WEIGHTS = np.array([2, 3, 1, 3], np.float32)
_PAGE = ("background", "panel", "floor")


class Palette:
    """Colours are premultiplied RGBA. `palette["wall"]` is the index of the theme's wall."""

    def __init__(
        self, theme: Theme, transparent: bool = False, logo: Image.Image | None = None
    ) -> None:
        self.transparent, self.logo, self.page = transparent, logo, _rgba(theme.background)[:3]
        self._indices: dict[tuple[int, ...], int] = {}
        self._blends: dict[int, Array] = {}
        named = {k: _rgba(v) for k, v in asdict(theme).items() if k != "about" and v[0] == "#"}
        named |= {name: np.zeros(4) for name in _PAGE if transparent}
        named |= {
            "shadow": _mix(
                _rgba(theme.floor), _rgba("#000000"), 1 if _is_dark(theme.floor) else 0.5
            ),
            "waiting": _mix(_rgba(theme.floor), named["frontier"], 0.22),
            "taken": _mix(
                _rgba(theme.floor), _rgba(theme.explored[len(theme.explored) // 3]), 0.62
            ),
            "track": _mix(named["panel"], named["text"], 0.11),
            "uncarved": _mix(named["floor"], named["wall"], 0.17),
            "faint": _mix(named["floor"], named["wall"], 0.42),
            "active": _rgba(theme.second[len(theme.second) // 2]),
            "reopened": _mix(_rgba(theme.floor), _rgba(theme.second[len(theme.second) // 2]), 0.8),
            "spent": _mix(named["floor"], named["frontier"], 0.62),
            "bar": _mix(_rgba(theme.explored[len(theme.explored) // 2]), named["text"], 0.3),
        }
        self._named = {name: self._add(colour) for name, colour in named.items()}
        explored, second = _ramp(theme.explored, 28), _ramp(theme.second, 10)
        self.explored = np.array([self._add(colour) for colour in explored], np.uint8)
        self.second = np.array([self._add(colour) for colour in second], np.uint8)
        # A logo's colours take the places of the least needed mixtures, and nothing else uses them.
        of_logo = colours_of(logo, named["background"]) if logo else np.empty((0, 4))
        self._add_mixtures(named, [*explored[2::4], *second[2::5]], UNUSED - len(of_logo))
        self._colours = np.array(list(self._indices), np.float32)
        self._with_logo = np.vstack([self._colours, of_logo])

    def __getitem__(self, name: str) -> int:
        return self._named[name]

    @cached_property
    def rgba(self) -> Array:
        """All 256 entries, with straight alpha."""
        table = np.zeros((256, 4))
        table[: len(self._with_logo)] = self._with_logo
        table[:, :3] *= 255 / np.maximum(table[:, 3:], 1)
        return table.round().clip(0, 255).astype(np.uint8)

    @property
    def alphas(self) -> bytes:
        """As a PNG lists them; none for an opaque palette."""
        return self.rgba[:, 3].tobytes() if self.transparent else b""

    def on_the_page(self) -> Array:
        """All 256 entries as RGB, as they look on the theme's background."""
        alpha = self.rgba[:, 3:] / 255
        return np.asarray((self.rgba[:, :3] * alpha + self.page * (1 - alpha)).round(), np.uint8)

    def logo_pixels(self, size: tuple[int, int]) -> Array:
        assert self.logo
        wanted, known = laid_on(self.logo, size, self._colours[self["background"]]), self._with_logo
        closeness = wanted.round() @ (2 * known.T) - (known * known).sum(axis=1)
        return np.asarray(closeness.argmax(axis=2), np.uint8)

    def blend(self, ink: int) -> Array:
        """The table from [coverage, index underneath] to the nearest index with `ink` on top."""
        if ink not in self._blends:
            colours = self._colours
            shares = np.arange(LEVELS + 1, dtype=np.float32)[:, None, None] / LEVELS
            # Whole numbers throughout, so that every platform finds the same nearest colour.
            wanted = np.round(colours + (colours[ink] - colours) * shares) * _CHANNEL_WEIGHTS
            known = colours * _CHANNEL_WEIGHTS
            closeness = wanted.reshape(-1, 4) @ (2 * known.T)
            closeness -= (known * known).sum(axis=1)
            table = np.zeros((LEVELS + 1, 256), np.uint8)
            table[:, : len(colours)] = closeness.argmax(axis=1).reshape(LEVELS + 1, -1)
            self._blends[ink] = table
        return self._blends[ink]

    def shaded(self, ramp: Array, shade: Array) -> Array:
        """The colours of a ramp for shades from 0 to 1."""
        return np.asarray(ramp[(shade * (len(ramp) - 1) + 0.5).astype(int)])

    def rough(self, colours: Array, levels: Array, explored: bool) -> Array:
        """On ground of cost level 0, 1 or 2."""
        ink, coverage = ("shadow", _SHADOW) if explored else ("terrain", _GROUND)
        return np.asarray(self.blend(self[ink])[np.array(coverage)[levels], colours])

    def glowing(self, colours: Array, coverage: Array | int) -> Array:
        return np.asarray(self.blend(self["glow"])[coverage, colours])

    def _add_mixtures(self, named: dict[str, Array], shades: list[Array], room: int) -> None:
        """In order of need, and no more than fit."""
        floor, fine, coarse = [named["floor"]], range(1, LEVELS), (2, 4, 6)
        page, panel = [named["background"]], [named["panel"]]
        mixtures = [
            *((ink, panel, fine) for ink in ("text", "muted", "good", "warning")),
            ("text", [named["waiting"], named["taken"]], coarse),
            ("glow", [*shades, named["active"]], GLOW),
            ("terrain", floor, _GROUND[1:]),
            ("shadow", shades, _SHADOW[1:]),
            ("floor", shades, (4,)),
            *((ink, floor, coarse) for ink in ("wall", "block", "frontier", "route")),
            *((ink, floor, coarse) for ink in ("start", "goal", "enemy")),
            *((ink, shades[1::3], coarse) for ink in ("wall", "route")),
            ("block", shades[::2], (4,)),
            ("muted", page, coarse),
            ("panel", page, (4,)),
            ("bar", [named["track"]], (4,)),
            *((ink, shades[3:4], (3, 6)) for ink in ("frontier", "enemy", "head")),
        ]
        for ink, grounds, levels in mixtures:
            for colour in (_mix(g, named[ink], k / LEVELS) for g in grounds for k in levels):
                if len(self._indices) < room:
                    self._add(colour)

    def _add(self, colour: Array) -> int:
        return self._indices.setdefault(tuple(map(round, colour.tolist())), len(self._indices))


def _rgba(colour: str) -> Array:
    return np.array([*bytes.fromhex(colour[1:]), 255], float)


def _is_dark(colour: str) -> bool:
    return bool(_rgba(colour)[:3].mean() < 128)


def _mix(under: Array, over: Array, share: float) -> Array:
    return np.asarray(under + (over - under) * share)


def _ramp(stops: tuple[str, ...], shades: int) -> list[Array]:
    spans = list(pairwise(map(_rgba, (*stops, stops[-1]))))
    places = np.linspace(0, len(stops) - 1, shades)
    return [_mix(*spans[int(place)], place % 1) for place in places]
