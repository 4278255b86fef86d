"""The ChaCha20 dice stream of docs/file-format.md, and plain NdS+K expressions."""

import itertools
import re
import struct
from collections.abc import Iterator

WORD_MASK = 2**32 - 1
QUARTER_ROUNDS = (
    (0, 4, 8, 12),
    (1, 5, 9, 13),
    (2, 6, 10, 14),
    (3, 7, 11, 15),
    (0, 5, 10, 15),
    (1, 6, 11, 12),
    (2, 7, 8, 13),
    (3, 4, 9, 14),
)
PLAIN_EXPRESSION = re.compile(r"(\d*)d(\d+)([+-]\d+)?")


def generate_keystream(key: bytes) -> Iterator[int]:
    """Yield the RFC 8439 keystream as 32-bit words, with a zero nonce and counter."""
    prefix = struct.unpack("<12I", b"expand 32-byte k" + key)
    for counter in itertools.count():
        initial = [*prefix, counter, 0, 0, 0]
        state = initial.copy()
        for a, b, c, d in QUARTER_ROUNDS * 10:
            for x, y, z, bits in (
                (a, b, d, 16),
                (c, d, b, 12),
                (a, b, d, 8),
                (c, d, b, 7),
            ):
                state[x] = (state[x] + state[y]) & WORD_MASK
                word = state[z] ^ state[x]
                state[z] = (word << bits | word >> (32 - bits)) & WORD_MASK
        yield from ((x + y) & WORD_MASK for x, y in zip(state, initial, strict=True))


class DiceStream:
    """The dice of one seed. `history` has a (side count, face) pair for each."""

    def __init__(self, seed: bytes) -> None:
        self.words = generate_keystream(seed)
        self.history: list[tuple[int, int]] = []

    def roll_die(self, side_count: int) -> int:
        """Return a face from 1 to `side_count`. One side consumes no keystream."""
        if side_count == 1:
            return 1
        limit = 2**32 - 2**32 % side_count
        face = next(word for word in self.words if word < limit) % side_count + 1
        self.history.append((side_count, face))
        return face

    def shuffle_items(self, items: list[str]) -> None:
        for index in range(len(items) - 1, 0, -1):
            other = self.roll_die(index + 1) - 1
            items[index], items[other] = items[other], items[index]

    def roll_plain_expression(self, expression: str) -> tuple[list[int], int] | None:
        """Return the faces and total, or None if `expression` is not NdS+K."""
        match = PLAIN_EXPRESSION.fullmatch(expression)
        if match is None:
            return None
        faces = [self.roll_die(int(match[2])) for _ in range(int(match[1] or 1))]
        return faces, sum(faces) + int(match[3] or 0)
