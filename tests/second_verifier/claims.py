"""Matches the `claims` of a turn's reveals to its orders, and checks their proofs."""

from dataclasses import dataclass, field

from dealer import Dealer
from errors import check_condition, check_equal
from game_file import Json, Turn
from position import Position

CLAIMING_VERBS = ("play", "discard-held", "remove-held")
TRANSFER_VERBS = ("give", "return-held", "discard-face-down")


@dataclass
class VerifiedClaims:
    """The card, or the seed of the secret roll, in each claimed slot."""

    cards: dict[str, str] = field(default_factory=dict)
    roll_seeds: dict[str, bytes] = field(default_factory=dict)


def list_actions(orders: Json) -> list[Json]:
    return list(orders.get("play", {}).get("actions", []))


def check_claims(turn: Turn, position: Position, dealer: Dealer) -> VerifiedClaims:
    """Check every claim of `turn` against `position`, the state before the turn."""
    verified = VerifiedClaims()
    for signer, reveal in turn.list_acts("reveal"):
        claiming_actions = [
            (side, list_actions(orders), index)
            for side, orders in turn.collect_played_orders().items()
            if signer in (side, "referee")
            for index, action in enumerate(list_actions(orders))
            if action.get("do") in CLAIMING_VERBS or "open" in action
        ]
        claims = reveal.get("claims", [])
        check_equal(len(claims), len(claiming_actions), f"claim count of {signer}")
        for claim, (side, actions, index) in zip(claims, claiming_actions, strict=True):
            action, slot = actions[index], claim["slot"]
            check_condition(
                slot not in verified.cards and slot not in verified.roll_seeds,
                f"slot {slot} is claimed twice",
            )
            check_equal(claim.get("card"), action.get("card"), "claimed card")
            if "open" in action:
                roll = position.find_secret_roll(side, action["open"]) or {}
                check_equal(slot, roll.get("slot"), "slot of the secret roll")
                verified.roll_seeds[slot] = dealer.check_roll_claim(side, claim)
                continue
            check_condition(
                slot in position.get_hand(action["deck"], side),
                f"claimed slot {slot} is not in the hand of {side}",
            )
            for other_index, other in enumerate(actions):
                is_shown_later = other.get("do") == "show" and other_index > index
                if other.get("do") in TRANSFER_VERBS or is_shown_later:
                    check_condition(
                        other["slot"] != slot,
                        f"claimed slot {slot} is also used by {other['do']}",
                    )
            dealer.check_card_claim(side, claim)
            verified.cards[slot] = claim["card"]
    return verified
