"""The ristretto255 group of RFC 9496. Variable-time: use it on public data only."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from errors import check_condition, check_equal

P = 2**255 - 19
ORDER = 2**252 + 27742317777372353535851937790883648493
D = -121665 * pow(121666, -1, P) % P
SQRT_M1 = pow(2, (P - 1) // 4, P)
SQRT_AD_MINUS_ONE = (
    25063068953384623474111414158702152701244531502492656460079210482610430750235
)
INVSQRT_A_MINUS_D = (
    54469307008909316920995813868745141605393597292927456921205312896311721017578
)
WINDOW_BITS = 4

Coordinates = tuple[int, int, int, int]


def is_negative(value: int) -> bool:
    return value % P % 2 == 1


def compute_absolute(value: int) -> int:
    return (-value if is_negative(value) else value) % P


def compute_sqrt_ratio(u: int, v: int) -> tuple[bool, int]:
    """Return SQRT_RATIO_M1(u, v) of section 4.2."""
    root = u * v**3 * pow(u * v**7, (P - 5) // 8, P) % P
    check = v * root * root % P
    if check in (-u % P, -u * SQRT_M1 % P):
        root *= SQRT_M1
    return check in (u % P, -u % P), compute_absolute(root)


def add_coordinates(left: Coordinates, right: Coordinates) -> Coordinates:
    """Add two extended Edwards points. The formula is complete, so it also doubles."""
    x1, y1, z1, t1 = left
    x2, y2, z2, t2 = right
    a = (y1 - x1) * (y2 - x2) % P
    b = (y1 + x1) * (y2 + x2) % P
    c = 2 * D * (t1 * t2 % P) % P
    d = 2 * z1 * z2 % P
    e, f, g, h = b - a, d - c, d + c, b + a
    return e * f % P, g * h % P, f * g % P, e * h % P


@dataclass(frozen=True, eq=False)
class Point:
    """A group element. Two points are equal if their encodings are equal."""

    coordinates: Coordinates

    def __add__(self, other: "Point") -> "Point":
        return Point(add_coordinates(self.coordinates, other.coordinates))

    def __sub__(self, other: "Point") -> "Point":
        x, y, z, t = other.coordinates
        return self + Point((-x % P, y, z, -t % P))

    def __rmul__(self, scalar: int) -> "Point":
        return sum_products([(scalar, self)])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Point) and self.encoding == other.encoding

    def __hash__(self) -> int:
        return hash(self.encoding)

    @cached_property
    def encoding(self) -> bytes:
        """The 32-byte encoding of section 4.3.2."""
        x, y, z, t = self.coordinates
        u1 = (z + y) * (z - y) % P
        u2 = x * y % P
        _, inverse_root = compute_sqrt_ratio(1, u1 * u2 * u2 % P)
        den1, den2 = inverse_root * u1, inverse_root * u2
        z_inverse = den1 * den2 * t % P
        if is_negative(t * z_inverse):
            x, y, den2 = y * SQRT_M1, x * SQRT_M1, den1 * INVSQRT_A_MINUS_D
        if is_negative(x * z_inverse):
            y = -y
        return compute_absolute(den2 * (z - y)).to_bytes(32, "little")

    @cached_property
    def multiples(self) -> list[Coordinates]:
        """The window table: entry `i` is `i` times this point."""
        table = [IDENTITY.coordinates]
        while len(table) < 2**WINDOW_BITS:
            table.append(add_coordinates(table[-1], self.coordinates))
        return table


IDENTITY = Point((0, 1, 1, 0))


def sum_products(terms: Iterable[tuple[int, Point]]) -> Point:
    """Return the sum of scalar * point over `terms`, by Straus's algorithm."""
    tables = [(scalar % ORDER, point.multiples) for scalar, point in terms]
    total = IDENTITY.coordinates
    for shift in reversed(range(0, 256, WINDOW_BITS)):
        for _ in range(WINDOW_BITS):
            total = add_coordinates(total, total)
        for scalar, table in tables:
            if digit := (scalar >> shift) % 2**WINDOW_BITS:
                total = add_coordinates(total, table[digit])
    return Point(total)


def decode_point(data: bytes) -> Point:
    """Decode a canonical point, as in section 4.3.1."""
    check_equal(len(data), 32, "point length")
    s = int.from_bytes(data, "little")
    check_condition(s < P and not is_negative(s), f"non-canonical point {data.hex()}")
    u1, u2 = 1 - s * s, 1 + s * s
    v = (-D * u1 * u1 - u2 * u2) % P
    was_square, inverse_root = compute_sqrt_ratio(1, v * u2 * u2 % P)
    den_x = inverse_root * u2
    x = compute_absolute(2 * s * den_x)
    y = u1 * inverse_root * den_x * v % P
    t = x * y % P
    check_condition(
        was_square and not is_negative(t) and y != 0, f"invalid point {data.hex()}"
    )
    return Point((x, y, 1, t))


def decode_scalar(data: bytes) -> int:
    """Decode 32 little-endian bytes whose value is below ORDER."""
    check_equal(len(data), 32, "scalar length")
    scalar = int.from_bytes(data, "little")
    check_condition(scalar < ORDER, f"non-canonical scalar {data.hex()}")
    return scalar


def map_to_point(data: bytes) -> Point:
    """Apply MAP of section 4.3.4 to 32 bytes."""
    t = int.from_bytes(data, "little") % 2**255 % P
    r = SQRT_M1 * t * t % P
    u = (r + 1) * (1 - D * D) % P
    v = (-1 - r * D) * (r + D) % P
    was_square, s = compute_sqrt_ratio(u, v)
    c = -1
    if not was_square:
        s, c = -compute_absolute(s * t), r
    n = c * (r - 1) * (D - 1) ** 2 - v
    w0, w1, w2, w3 = 2 * s * v, n * SQRT_AD_MINUS_ONE, 1 - s * s, 1 + s * s
    return Point((w0 * w3 % P, w2 * w1 % P, w1 * w3 % P, w0 * w2 % P))


def derive_point(digest: bytes) -> Point:
    """Apply the element derivation of section 4.3.4 to a 64-byte `digest`."""
    return map_to_point(digest[:32]) + map_to_point(digest[32:])


G = decode_point(
    bytes.fromhex("e2f2ae0a6abc4e71a884a961c500515f58e30b6aa582dd8db6a65945e08d2d76")
)
