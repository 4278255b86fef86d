"""Checks the records of "Hidden cards between peers" in docs/file-format.md."""

from collections import defaultdict
from collections.abc import Sequence

import proofs
from dealer import Dealer, DealPending, Reference
from errors import VerificationError, check_condition, check_equal
from game_file import Json, decode_base64, decode_hex
from proofs import Ciphertext
from ristretto import IDENTITY, G, Point, decode_scalar


class PeerDealer(Dealer):
    """Tracks every slot's ciphertext and published decryption shares."""

    def __init__(self, game_id: str, decks: dict[str, list[str]]) -> None:
        super().__init__(game_id)
        self.card_names = {card for cards in decks.values() for card in cards}
        self.decryption_keys: dict[str, Point] = {}
        self.vrf_keys: dict[str, Point] = {}
        self.joint_key = IDENTITY
        self.released_scalars: dict[str, int] = {}
        self.ciphertexts: dict[str, Ciphertext] = {}
        self.shares: defaultdict[str, dict[str, Point]] = defaultdict(dict)
        self.disclosures: list[tuple[str, str]] = []

    def build_context(self, signer: str, purpose: str) -> str:
        return f"turnseal/1 {self.game_id} {self.turn.number} {signer} {purpose}"

    def encode_card(self, card: str) -> Point:
        return proofs.hash_to_point("plaintext", f"{self.game_id} {card}")

    def list_active_peers(self) -> list[str]:
        return [p for p in self.decryption_keys if p not in self.released_scalars]

    def check_card_keys(self) -> None:
        orders = self.turn.collect_played_orders()
        can_release = bool(self.card_names) and len(self.turn.list_sides_in_play()) > 2
        for peer, reveal in self.turn.list_acts("reveal"):
            card_key = reveal.get("card_key", {})
            name = f"card_key fields of {peer}"
            if self.turn.number == 1:
                check_equal(list(card_key), ["public"], name)
                self.decryption_keys[peer], self.vrf_keys[peer] = proofs.verify_key(
                    self.build_context(peer, "key"),
                    decode_hex(card_key["public"]["key"]),
                    decode_base64(card_key["public"]["proof"]),
                )
            elif can_release and orders.get(peer, {}).get("concede"):
                check_equal(list(card_key), ["released"], name)
                scalar = decode_scalar(decode_hex(card_key["released"]))
                check_condition(
                    scalar * G == self.decryption_keys[peer],
                    f"released scalar does not match the card key of {peer}",
                )
                self.released_scalars[peer] = scalar
            else:
                check_equal(list(card_key), [], name)
        if self.turn.number == 1 and self.turn.is_revealed():
            self.joint_key = sum(self.decryption_keys.values(), IDENTITY)
            check_condition(self.joint_key != IDENTITY, "joint key is the identity")

    def add_share(self, peer: str, slot: str, purpose: str, share: str) -> None:
        self.shares[slot][peer] = proofs.verify_share(
            self.build_context(peer, f"{purpose} {slot}"),
            self.decryption_keys[peer],
            self.ciphertexts[slot],
            decode_base64(share),
        )

    def decrypt_slot(self, slot: str) -> str:
        a, plaintext = self.ciphertexts[slot]
        plaintext -= sum(self.released_scalars.values()) * a
        for peer in self.list_active_peers():
            check_condition(
                peer in self.shares[slot], f"slot {slot} has no share from {peer}"
            )
            plaintext -= self.shares[slot][peer]
        for card in self.card_names:
            if self.encode_card(card) == plaintext:
                return card
        raise VerificationError(f"slot {slot} decrypts to no card of the scenario")

    def check_card_claim(self, side: str, claim: Json) -> None:
        slot = claim["slot"]
        self.add_share(side, slot, "claim", claim["proof"])
        check_equal(claim["card"], self.decrypt_slot(slot), f"plaintext of slot {slot}")

    def check_roll_claim(self, side: str, claim: Json) -> bytes:
        slot = claim["slot"]
        return proofs.verify_vrf(
            self.build_context(side, f"claim {slot}"),
            self.vrf_keys[side],
            f"{slot} {self.roll_seeds[slot]}",
            decode_base64(claim["proof"]),
        )

    def pop_deals(self, kind: str, signers: list[str]) -> dict[str, Json]:
        """Remove the next step, which may only have `kind` deals from `signers`."""
        deals = self.pop_step()
        for signer, deal in deals.items():
            check_equal(list(deal), [kind], f"deal kind from {signer}")
        check_equal(list(deals), [s for s in signers if s in deals], f"{kind} signers")
        return deals

    def check_step_complete(self, deals: dict[str, Json], signers: list[str]) -> None:
        """Raise DealPending for an incomplete step, if it ends an open turn."""
        missing = ", ".join(signer for signer in signers if signer not in deals)
        if missing:
            check_condition(
                self.turn.get_result() is None and not self.steps,
                f"missing deal from {missing}",
            )
            raise DealPending(missing)

    def check_passes(
        self, references: Sequence[Reference], signers: list[str]
    ) -> list[str]:
        """Check one shuffle pass from each of `signers`, and return the new slots."""
        slots = self.allocate_slots(len(references))
        ciphertexts = tuple(
            self.ciphertexts[reference]
            if isinstance(reference, str)
            else (IDENTITY, self.encode_card(reference["card"]))
            for reference in references
        )
        for signer in signers:
            deals = self.pop_deals("shuffle", [signer])
            self.check_step_complete(deals, [signer])
            shuffle = deals[signer]["shuffle"]
            check_equal(shuffle["slot"], slots[0], "shuffle slot")
            ciphertexts = proofs.verify_shuffle(
                self.build_context(signer, f"shuffle {slots[0]}"),
                self.joint_key,
                ciphertexts,
                decode_base64(shuffle["cards"]),
                decode_base64(shuffle["proof"]),
            )
        self.ciphertexts.update(zip(slots, ciphertexts, strict=True))
        return slots

    def check_share_step(self, expected_slots: dict[str, list[str]]) -> None:
        """Check one step in which each peer publishes shares of its listed slots."""
        signers = [peer for peer, slots in expected_slots.items() if slots]
        if not signers:
            return
        deals = self.pop_deals("shares", signers)
        for peer, deal in deals.items():
            slots = [entry["slot"] for entry in deal["shares"]]
            check_equal(slots, expected_slots[peer], f"share slots of {peer}")
            for entry in deal["shares"]:
                self.add_share(peer, entry["slot"], "share", entry["share"])
        self.check_step_complete(deals, signers)

    def request_shuffle(self, references: list[Reference], side: str) -> list[str]:
        peers = list(self.decryption_keys)
        start = peers.index(side) + 1
        rotated = peers[start:] + peers[:start]
        return self.check_passes(
            references, [p for p in rotated if p not in self.released_scalars]
        )

    def request_copy(self, slots: list[str], owner: str) -> list[str]:
        if owner in self.released_scalars:
            return self.request_shuffle(list(slots), owner)
        return self.check_passes(slots, [owner])

    def request_open(self, slots: list[str]) -> list[str]:
        self.check_share_step(dict.fromkeys(self.list_active_peers(), slots))
        return [self.decrypt_slot(slot) for slot in slots]

    def request_disclosure(self, slots: list[str], side: str) -> None:
        self.disclosures += [(slot, side) for slot in slots]

    def finish_turn(self) -> None:
        self.check_share_step(
            {
                peer: [slot for slot, side in self.disclosures if side != peer]
                for peer in self.list_active_peers()
            }
        )
        self.disclosures.clear()
        check_equal(list(self.steps), [], "unrequested deal steps")
