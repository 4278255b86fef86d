"""Parses a game file into turns, and derives each turn's seed and orders."""

import base64
import hashlib
import itertools
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from errors import check_condition, check_equal

Json = dict[str, Any]


def hash_text(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def encode_json(value: Json) -> str:
    """Return RFC 8785 JSON, given that keys are ASCII and numbers are integers."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), sort_keys=True)


def hash_records(records: list[Json]) -> str:
    return hash_text("\n".join(map(encode_json, records)))


def encode_base64(data: bytes) -> str:
    return base64.b64encode(data).decode().rstrip("=")


def decode_base64(text: str) -> bytes:
    data = base64.b64decode(text + "=" * (-len(text) % 4), validate=True)
    check_condition(encode_base64(data) == text, f"non-canonical base64 {text!r}")
    return data


def decode_hex(text: str) -> bytes:
    data = bytes.fromhex(text)
    check_condition(data.hex() == text, f"non-canonical hex {text!r}")
    return data


def read_records(path: Path) -> list[Json]:
    """Return the BODY of each line of the file at `path`."""
    records: list[Json] = []
    for raw_line in path.read_text(encoding="utf-8-sig").lstrip().split("\n"):
        if line := raw_line.strip(" \t"):
            envelope = json.loads(line)
            check_condition(
                encode_json(envelope) == line,
                f"record {len(records) + 1} is not canonical JSON",
            )
            records.append(envelope["record"])
    return records


@dataclass(frozen=True)
class Turn:
    """The records of one turn, and the status in the previous result."""

    number: int
    records: list[Json]
    previous_status: Json

    def list_acts(self, kind: str) -> list[tuple[str, Json]]:
        """Return (signer, act) for each record of `kind`, in file order."""
        return [
            (record.get("by", ""), record["act"][kind])
            for record in self.records
            if kind in record["act"]
        ]

    def get_result(self) -> Json | None:
        """Return the result, or None if the turn is open."""
        return next((act for _, act in self.list_acts("result")), None)

    def list_sides_in_play(self) -> list[str]:
        return [
            seat["name"]
            for seat in self.previous_status["seats"]
            if seat["name"] != "referee" and not seat.get("out")
        ]

    def list_keyholders(self) -> list[str]:
        return [
            seat["name"]
            for seat in self.previous_status["seats"]
            if seat["role"] == "host"
            or (seat["role"] == "peer" and not seat.get("out"))
        ]

    def is_revealed(self) -> bool:
        """Return whether every keyholder has revealed, or the referee has ruled."""
        signers = [signer for signer, _ in self.list_acts("reveal")]
        return signers == self.list_keyholders() or bool(self.list_acts("rule"))

    def build_seed_text(self, game_id: str) -> str:
        contributions: dict[str, str] = {}
        for record in self.records:
            act = record["act"]
            if "miss" in act:
                contributions.clear()
            elif "luck" in act.get("fix", {}):
                contributions[act["fix"]["side"]] = act["fix"]["luck"]
            elif "reveal" in act:
                contributions[record["by"]] = act["reveal"]["secret"]
        names = [seat["name"] for seat in self.previous_status["seats"]]
        pairs = [f"{n}={contributions[n]}" for n in names if n in contributions]
        return " ".join(["turnseal/1", game_id, str(self.number), *pairs])

    def collect_submitted_orders(self) -> dict[str, Json]:
        """Return each side's last open or opened orders, in seat order."""
        orders = {
            fix["side"]: fix["orders"]
            for _, fix in self.list_acts("fix")
            if "orders" in fix
        }
        for _, reveal in self.list_acts("reveal"):
            orders |= {o["side"]: o["orders"] for o in reveal.get("opens", [])}
        for _, miss in self.list_acts("miss"):
            if miss["side"] in self.previous_status["due"]:
                orders.setdefault(miss["side"], {})
        for mark in (self.get_result() or {}).get("marks", []):
            if "voided" in mark:
                orders[mark["voided"]["side"]] = {}
        return {s: orders[s] for s in self.list_sides_in_play() if s in orders}

    def collect_played_orders(self) -> dict[str, Json]:
        """Return the submitted orders, without those that lose a first-come turn."""
        orders = self.collect_submitted_orders()
        status = self.previous_status
        if status.get("any") and "vote" not in status:
            return {s: orders[s] for s in [s for s in status["due"] if s in orders][:1]}
        return orders


def split_turns(records: list[Json]) -> list[Turn]:
    """Group `records` by turn, and check the hash chain and the order of acts."""
    game_id = previous_hash = hash_records(records[:1])
    status: Json = {"seats": records[0]["seats"], "due": []}
    turns: list[Turn] = []
    for number, group in itertools.groupby(records[1:], lambda record: record["turn"]):
        check_equal(number, len(turns) + 1, "turn number")
        check_condition(
            not turns or turns[-1].get_result() is not None,
            f"turn {number - 1} has no result",
        )
        turn = Turn(number, list(group), status)
        ranks = []
        for record in turn.records:
            check_equal(record["game"], game_id, f"turn {number}: game")
            check_equal(record["prev"], previous_hash, f"turn {number}: prev")
            (kind,) = record["act"]
            ranks.append({"reveal": 1, "rule": 1, "deal": 2, "result": 3}.get(kind, 0))
        check_condition(
            ranks == sorted(ranks) and ranks.count(3) <= 1,
            f"turn {number}: records are out of order",
        )
        if result := turn.get_result():
            status = result["status"]
        previous_hash = hash_records(turn.records)
        turns.append(turn)
    return turns
