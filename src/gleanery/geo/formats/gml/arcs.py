"""Circular arcs as lines."""

from math import atan2, ceil, cos, hypot, radians, sin, tau

from gleanery.geo.features import GeometryError, Position

_STEP = radians(4)  # a chord then strays from its arc by 0.06 % of the radius
_FLAT = 1e-9  # the sine of the angle below which three points are in a line


def arc_string(points: list[Position]) -> list[Position]:
    """Arcs through each three points, the last of one being the first of the next."""
    if len(points) < 3 or len(points) % 2 == 0:
        raise GeometryError(f"an arc has {len(points)} positions, not 3, 5, 7, ...")
    path = points[:1]
    for at in range(0, len(points) - 2, 2):
        path += _through(points[at], points[at + 1], points[at + 2], is_closed=False)[1:]
    return path


def circle(points: list[Position]) -> list[Position]:
    if len(points) < 3:
        raise GeometryError(f"a circle has {len(points)} positions, not 3")
    return _through(points[0], points[1], points[2], is_closed=True)


def angles(start: float, sweep: float) -> list[float]:
    """Steps along an arc, in radians, with both its ends."""
    steps = max(1, ceil(abs(sweep) / _STEP))
    return [start + sweep * step / steps for step in range(steps + 1)]


def _through(a: Position, b: Position, c: Position, *, is_closed: bool) -> list[Position]:
    # Counted from `a`, since squares of national grid coordinates would swamp a small arc.
    bx, by, cx, cy = b[0] - a[0], b[1] - a[1], c[0] - a[0], c[1] - a[1]
    turn = bx * cy - by * cx
    if a[:2] == c[:2]:  # a whole circle, with `b` opposite
        x, y, turn = bx / 2, by / 2, 1.0
    elif not abs(turn) > _FLAT * hypot(bx, by) * hypot(cx, cy):
        return [a, b, c]
    else:
        far_b, far_c = bx * bx + by * by, cx * cx + cy * cy
        x, y = (cy * far_b - by * far_c) / (2 * turn), (bx * far_c - cx * far_b) / (2 * turn)
    radius, path = hypot(x, y), [a]
    if radius - radius != 0:
        raise GeometryError("a coordinate is not a finite number")
    for end in (b, c, a) if is_closed else (b, c):
        start = atan2(path[-1][1] - a[1] - y, path[-1][0] - a[0] - x)
        sweep = atan2(end[1] - a[1] - y, end[0] - a[0] - x) - start
        for angle in angles(start, sweep % tau if turn > 0 else -(-sweep % tau))[1:-1]:
            path.append([a[0] + x + radius * cos(angle), a[1] + y + radius * sin(angle), *end[2:]])
        path.append(end)
    return path
