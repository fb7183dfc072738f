"""Placing the names beside the points of a plot, so that none covers another name or a point."""

from collections.abc import Sequence
from dataclasses import dataclass

_LETTER, _LINE, _GAP, _POINT = 6.2, 14, 13, 6


@dataclass(frozen=True)
class _Box:
    left: float
    top: float
    right: float
    bottom: float

    def meets(self, other: "_Box") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )


@dataclass(frozen=True)
class Place:
    """Where a name starts or ends, in pixels from its point."""

    dx: int
    dy: int

    @property
    def align(self) -> str:
        return "left" if self.dx > 0 else "right"


_PLACES = [Place(side * _GAP, dy) for dy in (-10, 10, -25, 25, -40, 40) for side in (1, -1)]


def place_labels(points: Sequence[tuple[float, float, str]], width: float, height: float) -> list[Place | None]:
    """For each (x, y, name), in pixels from the top left, a free place, or None. Earlier names choose first."""
    taken = [_Box(x - _POINT, y - _POINT, x + _POINT, y + _POINT) for x, y, _ in points]
    places: list[Place | None] = []
    for x, y, name in points:
        places.append(None)
        for place in _PLACES:
            left, right = sorted((x + place.dx, x + place.dx + len(name) * _LETTER * (1 if place.dx > 0 else -1)))
            box = _Box(left, y + place.dy - _LINE / 2, right, y + place.dy + _LINE / 2)
            inside = box.left >= 0 and box.top >= 0 and box.right <= width and box.bottom <= height
            if inside and not any(map(box.meets, taken)):
                taken.append(box)
                places[-1] = place
                break
    return places
