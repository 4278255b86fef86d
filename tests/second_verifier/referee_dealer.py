"""Checks the records of "Hidden cards with a referee" in docs/file-format.md."""

from collections.abc import Sequence

from dealer import Dealer, Reference
from dice import DiceStream
from errors import check_condition, check_equal
from game_file import Json, Turn, decode_base64, decode_hex, hash_text


def hash_fields(*fields: str) -> str:
    """Return H(TEXT), where TEXT is `fields` joined by spaces."""
    return hash_text(" ".join(("turnseal/1", *fields)))


class RefereeDealer(Dealer):
    """Records the referee's commitments, and audits them against the deck secret."""

    def __init__(self, game_id: str) -> None:
        super().__init__(game_id)
        self.promise = ""
        self.has_dealt = False
        self.is_audited = False
        self.shuffles: list[tuple[list[str], list[Reference]]] = []
        self.opened_cards: list[tuple[str, str]] = []
        self.slot_hashes: dict[str, str] = {}
        # The current turn's deal, and the entries that its requests require.
        self.deal: Json = {}
        self.expected_shuffles: list[Json] = []
        self.expected_opened: list[str] = []
        self.expected_hashes: list[str] = []

    def begin_turn(self, turn: Turn, seed: str) -> None:
        check_condition(not self.is_audited, "turn follows the published deck secret")
        super().begin_turn(turn, seed)
        self.expected_shuffles, self.expected_opened, self.expected_hashes = [], [], []
        self.deal = {}
        if deals := self.pop_step():
            check_equal(list(deals), ["referee"], "deal signers")
            check_equal(list(deals["referee"]), ["referee"], "deal kind")
            self.deal = deals["referee"]["referee"]
            check_condition(bool(self.deal), "referee's deal is empty")
            self.has_dealt = True

    def check_card_keys(self) -> None:
        is_setup = "position" not in self.turn.previous_status
        for _, reveal in self.turn.list_acts("reveal"):
            card_key = reveal.get("card_key", {})
            check_equal(
                list(card_key), ["promise"] if is_setup else [], "card_key fields"
            )
            self.promise = card_key.get("promise", self.promise)

    def check_slot_hash(self, slot: str, salt: str, card: str, source: str) -> None:
        check_condition(
            self.slot_hashes[slot]
            == hash_fields("slot", self.game_id, slot, salt, card),
            f"hash of slot {slot} does not match {source}",
        )

    def check_card_claim(self, side: str, claim: Json) -> None:
        salt = decode_base64(claim["proof"])
        check_equal(len(salt), 32, "salt length")
        card = claim.get("card", "")
        self.check_slot_hash(claim["slot"], salt.hex(), card, "the claim")

    def check_roll_claim(self, side: str, claim: Json) -> bytes:
        self.check_card_claim(side, claim)
        return decode_base64(claim["proof"])

    def record_shuffle(self, references: Sequence[Reference]) -> list[str]:
        slots = self.allocate_slots(len(references))
        self.shuffles.append((slots.copy(), list(references)))
        self.expected_shuffles.append({"slot": slots[0], "cards": list(references)})
        return slots

    def request_shuffle(self, references: list[Reference], side: str) -> list[str]:
        return self.record_shuffle(references)

    def request_copy(self, slots: list[str], owner: str) -> list[str]:
        return self.record_shuffle(slots)

    def request_open(self, slots: list[str]) -> list[str]:
        entries = self.deal.get("opened", [])[len(self.expected_opened) :][: len(slots)]
        check_equal([entry["slot"] for entry in entries], slots, "opened slots")
        self.expected_opened += slots
        self.opened_cards += [(entry["slot"], entry["card"]) for entry in entries]
        return [entry["card"] for entry in entries]

    def request_disclosure(self, slots: list[str], side: str) -> None:
        self.expected_hashes += slots

    def request_roll(self) -> str:
        slot = super().request_roll()
        self.expected_hashes.append(slot)
        return slot

    def finish_turn(self) -> None:
        check_equal(list(self.steps), [], "unrequested deal steps")
        check_equal(self.deal.get("shuffles", []), self.expected_shuffles, "shuffles")
        for key, expected in (
            ("opened", self.expected_opened),
            ("hashes", self.expected_hashes),
        ):
            slots = [entry["slot"] for entry in self.deal.get(key, [])]
            check_equal(slots, expected, f"{key} slots")
        for entry in self.deal.get("hashes", []):
            first_hash = self.slot_hashes.setdefault(entry["slot"], entry["hash"])
            check_equal(entry["hash"], first_hash, f"hash of slot {entry['slot']}")
        is_over = "outcome" in (self.turn.get_result() or {}).get("status", {})
        check_equal(
            "secret" in self.deal, is_over and self.has_dealt, "deck secret is present"
        )
        if "secret" in self.deal:
            self.audit_deals(self.deal["secret"])

    def audit_deals(self, secret: str) -> None:
        """Recompute every opened card and slot hash from the deck secret."""
        check_equal(len(decode_hex(secret)), 32, "deck secret length")
        check_equal(hash_text(secret), self.promise, "hash of the deck secret")
        cards: dict[str, str] = {}
        for slots, references in self.shuffles:
            names = [cards[r] if isinstance(r, str) else r["card"] for r in references]
            names.sort(key=str.encode)
            seed = bytes.fromhex(hash_fields("shuffle", slots[0], secret))
            DiceStream(seed).shuffle_items(names)
            cards.update(zip(slots, names, strict=True))
        for slot, card in self.opened_cards:
            check_equal(card, cards[slot], f"opened card of slot {slot}")
        for slot in self.slot_hashes:
            if slot in self.roll_seeds:
                salt = hash_fields("secret-roll", slot, self.roll_seeds[slot], secret)
            else:
                salt = hash_fields("card-salt", slot, secret)
            self.check_slot_hash(slot, salt, cards.get(slot, ""), "the deck secret")
        self.is_audited = True
