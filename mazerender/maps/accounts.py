"""What the summary says of how a map was read."""

from collections.abc import Iterator

from mazerender import words
from mazerender.maps.lines import MapData
from mazerender.maps.street_map import StreetMap

_NOTICEABLE_SCALE = 0.99  # of the estimate


def accounts_of(city: StreetMap, data: MapData) -> Iterator[str]:
    """Yield a line on the source, and one on each thing that a user may not expect."""
    yield f"{data.account}, to {city.travel} on" if city.travel else data.account
    if city.junctions_cut_off:
        cut_off = words.count(city.junctions_cut_off, "more junction")
        yield f"{cut_off} cannot be used, for lack of a way there or back"
    if city.junctions_cut_off > city.count:
        yield "that is most of the map; streets join only where they share the very same point"
    if city.cost_of_distance < _NOTICEABLE_SCALE:
        tail, head = map(city.name, city.most_shortened_move)
        yield (
            f"the stored length from {tail} to {head} is below the straight line, "
            f"so h is only {city.cost_of_distance:.0%} of the distance to the goal"
        )
