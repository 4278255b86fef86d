"""Builds modified game files and their proofs for the tests. Nothing is re-signed."""

import copy
import random
from collections.abc import Sequence

import proofs
from game_file import Json, encode_base64, hash_records
from proofs import Ciphertext
from ristretto import ORDER, G, Point, sum_products


def generate_scalars(count: int) -> list[int]:
    return [random.SystemRandom().randrange(ORDER) for _ in range(count)]


def prove_statement(statement: proofs.Statement, witnesses: list[int]) -> bytes:
    """Run the Schnorr prover, whether or not `witnesses` satisfy `statement`."""
    nonces = generate_scalars(len(witnesses))
    commitments = (
        sum_products((nonces[k], point) for k, point in terms)
        for _, terms in statement.equations
    )
    challenge = proofs.compute_challenge(statement, commitments)
    responses = [n + challenge * w for n, w in zip(nonces, witnesses, strict=True)]
    return b"".join((s % ORDER).to_bytes(32, "little") for s in [challenge, *responses])


def prove_shuffle(
    context: str,
    joint_key: Point,
    inputs: Sequence[Ciphertext],
    sources: Sequence[Ciphertext],
) -> Json:
    """Re-encrypt `sources`, and run the prover as if they were `inputs` in order.

    The returned `cards` and `proof` are valid only if `sources` equals `inputs`.
    """
    r, a, b = (generate_scalars(len(inputs)) for _ in range(3))
    outputs = [
        (first + r[i] * G, second + r[i] * joint_key)
        for i, (first, second) in enumerate(sources)
    ]
    commitments = [a[i] * G + proofs.get_generator(i + 1) for i in range(len(inputs))]
    shuffle = proofs.Shuffle(context, joint_key, inputs, outputs, commitments)
    u = shuffle.compute_weights()
    chain = [proofs.get_generator(0)]
    w1 = w2 = w3 = 0
    for i, weight in enumerate(u):
        chain.append(b[i] * G + weight * chain[-1])
        w1, w2, w3 = w1 * weight + b[i], w2 + weight * a[i], w3 - weight * r[i]
    statement = shuffle.build_statement(chain[1:])
    proof = prove_statement(statement, [sum(a), w1, w2, w3, *u, *b])
    return {
        "cards": encode_base64(b"".join(map(proofs.encode_points, outputs))),
        "proof": encode_base64(proofs.encode_points(commitments + chain[1:]) + proof),
    }


def prove_card_key(context: str, x: Point, witness: int) -> Json:
    """Return a `card_key.public` for `x`, valid only if `x` is `witness` times G."""
    (v,) = generate_scalars(1)
    statement = proofs.build_possession_statement(context, x, v * G)
    return {
        "key": proofs.encode_points([x, v * G]).hex(),
        "proof": encode_base64(prove_statement(statement, [witness, v])),
    }


class Forgery:
    """A mutable copy of a game's records, up to the end of `last_turn`."""

    def __init__(self, records: list[Json], last_turn: int) -> None:
        self.records = copy.deepcopy(
            [record for record in records if record.get("turn", 0) <= last_turn]
        )
        self.game_id = hash_records(records[:1])

    def list_acts(self, turn: int, kind: str, key: str | None = None) -> list[Json]:
        """Return the acts of `kind` in `turn`; with `key`, only those that have it."""
        acts = [
            r["act"][kind]
            for r in self.records[1:]
            if r["turn"] == turn and kind in r["act"]
        ]
        return [act for act in acts if key is None or key in act]

    def get_hidden_state(self, turn: int) -> Json:
        (result,) = self.list_acts(turn, "result")
        state: Json = result["status"]["position"]["decks"]["events"]["hidden"]
        return state

    def find_record_index(self, act: Json) -> int:
        return next(
            index
            for index, record in enumerate(self.records)
            if any(value is act for value in record.get("act", {}).values())
        )

    def truncate_after(self, act: Json) -> None:
        del self.records[self.find_record_index(act) + 1 :]

    def remove_record(self, act: Json) -> None:
        del self.records[self.find_record_index(act)]

    def rehash_records(self) -> list[Json]:
        """Recompute every `prev` and `after`, so that only the card fault remains."""
        previous_hash, after, step = self.game_id, "", 0
        turn_records: list[Json] = []
        for record in self.records[1:]:
            record["prev"] = previous_hash
            if deal := record["act"].get("deal"):
                if deal["step"] != step:
                    after, step = hash_records(turn_records), deal["step"]
                deal["after"] = after
            turn_records.append(record)
            if "result" in record["act"]:
                previous_hash, step, turn_records = hash_records(turn_records), 0, []
        return self.records
