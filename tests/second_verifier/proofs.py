"""The four proofs of docs/cryptography.md, whose symbols are used in lower case."""

import hashlib
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from errors import check_condition, check_equal
from ristretto import (
    IDENTITY,
    ORDER,
    G,
    Point,
    decode_point,
    decode_scalar,
    derive_point,
    sum_products,
)

Ciphertext = tuple[Point, Point]
# The left side L, and a (witness index, P) pair for each term of the right side.
Equation = tuple[Point, list[tuple[int, Point]]]


@dataclass(frozen=True)
class Statement:
    """The public input of a Schnorr proof."""

    kind: str
    context: str
    points: list[Point]
    witness_count: int
    equations: list[Equation]


def encode_u64(value: int) -> bytes:
    return value.to_bytes(8, "little")


def encode_points(points: Iterable[Point]) -> bytes:
    return b"".join(point.encoding for point in points)


def split_elements(data: bytes) -> list[bytes]:
    """Split `data` into 32-byte point or scalar encodings."""
    return [data[offset : offset + 32] for offset in range(0, len(data), 32)]


def decode_points(data: bytes) -> list[Point]:
    return [decode_point(element) for element in split_elements(data)]


def hash_fields(*fields: bytes | str) -> bytes:
    digest = hashlib.sha512()
    for field in ("turnseal/1 mixnet", *fields):
        data = field.encode() if isinstance(field, str) else field
        digest.update(encode_u64(len(data)) + data)
    return digest.digest()


def hash_to_scalar(*fields: bytes | str) -> int:
    return int.from_bytes(hash_fields(*fields), "little") % ORDER


@cache
def hash_to_point(*fields: bytes | str) -> Point:
    return derive_point(hash_fields(*fields))


def get_generator(index: int) -> Point:
    """Return F for `index` 0, and otherwise H[index - 1]."""
    return hash_to_point("generator", encode_u64(index))


def compute_challenge(statement: Statement, commitments: Iterable[Point]) -> int:
    return hash_to_scalar(
        "challenge",
        statement.kind,
        statement.context,
        encode_points(statement.points),
        encode_points(commitments),
    )


def verify_schnorr(statement: Statement, proof: bytes) -> None:
    name = f"{statement.kind} proof"
    check_equal(len(proof), 32 * (1 + statement.witness_count), f"{name} length")
    challenge, *responses = map(decode_scalar, split_elements(proof))
    commitments = (
        sum_products([(-challenge, left), *((responses[k], p) for k, p in terms)])
        for left, terms in statement.equations
    )
    check_condition(
        challenge == compute_challenge(statement, commitments),
        f"invalid {name} for context {statement.context!r}",
    )


def build_possession_statement(context: str, x: Point, v: Point) -> Statement:
    return Statement(
        "possession", context, [G, x, v], 2, [(x, [(0, G)]), (v, [(1, G)])]
    )


def verify_key(context: str, key: bytes, proof: bytes) -> tuple[Point, Point]:
    """Verify a proof of possession, and return the public keys X and V."""
    check_equal(len(key), 64, "card key length")
    x, v = decode_points(key)
    check_condition(IDENTITY not in (x, v), "card key contains the identity")
    verify_schnorr(build_possession_statement(context, x, v), proof)
    return x, v


@cache
def verify_share(context: str, x: Point, ciphertext: Ciphertext, data: bytes) -> Point:
    """Verify a decryption share under the public key `x`, and return D."""
    a, b = ciphertext
    d = decode_point(data[:32])
    equations = [(x, [(0, G)]), (d, [(0, a)])]
    verify_schnorr(
        Statement("share", context, [G, x, a, d, b], 1, equations), data[32:]
    )
    return d


def verify_vrf(context: str, v: Point, vrf_input: str, data: bytes) -> bytes:
    """Verify a VRF proof under the public key `v`, and return the output."""
    i = hash_to_point("vrf-input", v.encoding, vrf_input)
    o = decode_point(data[:32])
    equations = [(v, [(0, G)]), (o, [(0, i)])]
    verify_schnorr(Statement("vrf", context, [G, v, i, o], 1, equations), data[32:])
    return hash_fields("vrf-output", o.encoding)[:32]


@dataclass(frozen=True)
class Shuffle:
    """One shuffle pass, with its permutation commitments C."""

    context: str
    joint_key: Point
    inputs: Sequence[Ciphertext]
    outputs: Sequence[Ciphertext]
    commitments: Sequence[Point]

    def list_points(self) -> list[Point]:
        """Return the list S."""
        points = [G, self.joint_key, *map(get_generator, range(len(self.inputs) + 1))]
        for ciphertexts in (self.inputs, self.outputs):
            points += [a for a, _ in ciphertexts] + [b for _, b in ciphertexts]
        return [*points, *self.commitments]

    def compute_weights(self) -> list[int]:
        """Return the list u."""
        encoded = encode_points(self.list_points())
        return [
            hash_to_scalar("weight", "shuffle", self.context, encoded, encode_u64(j))
            for j in range(len(self.inputs))
        ]

    def build_statement(self, chain: list[Point]) -> Statement:
        """Return the Schnorr statement for the commitment chain K."""
        n = len(self.inputs)
        f, *h = map(get_generator, range(n + 1))
        u = self.compute_weights()

        def build_weighted_equation(
            left: Iterable[Point], blinding: tuple[int, Point], right: Iterable[Point]
        ) -> Equation:
            weighted_sum = sum_products(zip(u, left, strict=True))
            return weighted_sum, [blinding, *enumerate(right, 4)]

        a, b = zip(*self.inputs, strict=True)
        output_a, output_b = zip(*self.outputs, strict=True)
        k = [f, *chain]
        equations: list[Equation] = [
            (sum(self.commitments, IDENTITY) - sum(h, IDENTITY), [(0, G)]),
            build_weighted_equation(self.commitments, (2, G), h),
            build_weighted_equation(a, (3, G), output_a),
            build_weighted_equation(b, (3, self.joint_key), output_b),
            *((k[i + 1], [(4 + n + i, G), (4 + i, k[i])]) for i in range(n)),
            (k[n] - math.prod(u) * f, [(1, G)]),
        ]
        points = self.list_points() + chain
        return Statement("shuffle", self.context, points, 4 + 2 * n, equations)


@cache
def verify_shuffle(
    context: str,
    joint_key: Point,
    inputs: tuple[Ciphertext, ...],
    cards: bytes,
    proof: bytes,
) -> tuple[Ciphertext, ...]:
    """Verify that `cards` re-encrypts a permutation of `inputs`, and decode it."""
    n = len(inputs)
    check_equal(len(cards), 64 * n, "shuffle output length")
    check_equal(len(proof), 128 * n + 160, "shuffle proof length")
    points = decode_points(cards)
    outputs = tuple(zip(points[::2], points[1::2], strict=True))
    commitments = decode_points(proof[: 32 * n])
    chain = decode_points(proof[32 * n : 64 * n])
    shuffle = Shuffle(context, joint_key, inputs, outputs, commitments)
    verify_schnorr(shuffle.build_statement(chain), proof[64 * n :])
    return outputs
