"""Replays a turn's actions in order, and compares them with its dice and events."""

import re

from card_rules import ActionSkipped, CardRules, skip_unless
from claims import VerifiedClaims, list_actions
from dealer import Dealer
from dice import DiceStream
from errors import UnsupportedError, check_condition, check_equal
from game_file import Json
from position import Position

MAX_SECRET_ROLLS = 100
CARD_EVENT_TYPES = ("hand", "secret", "opened", "revealed", "moved")


def is_card_action(action: Json) -> bool:
    return any(key in action for key in ("deck", "secret", "open"))


def is_card_event(event: Json) -> bool:
    return event["type"] in CARD_EVENT_TYPES or is_card_action(event.get("action", {}))


def is_in_range(total: int, stored_range: str) -> bool:
    match = re.fullmatch(r"(-?\d+)(?: to (-?\d+)| or (more|less))?", stored_range)
    if match is None:
        raise UnsupportedError(f"condition result {stored_range!r}")
    if match[3]:
        return total >= int(match[1]) if match[3] == "more" else total <= int(match[1])
    return int(match[1]) <= total <= int(match[2] or match[1])


def list_rolls_and_actions(orders: dict[str, Json]) -> list[tuple[str, Json]]:
    return [
        (side, action)
        for side, entry in orders.items()
        for action in entry.get("play", {}).get("rolls", []) + list_actions(entry)
    ]


class TurnReplay:
    """Derives a turn's requests. The result supplies only non-card information."""

    def __init__(
        self, position: Position, dealer: Dealer, claims: VerifiedClaims
    ) -> None:
        self.position = position
        self.dealer = dealer
        self.claims = claims
        self.dice = DiceStream(bytes.fromhex(dealer.seed))
        self.rules = CardRules(position, dealer, self.dice, claims.cards)
        self.result = dealer.turn.get_result()
        self.events = list(filter(is_card_event, (self.result or {}).get("events", [])))
        # (side, purpose) -> the cards of a reveal, or in an open turn a roll's total.
        self.outcomes: dict[tuple[str, str], list[str] | int] = {}
        # In an open turn, the first non-card action whose dice are unknown.
        self.unsupported_action: Json | None = None

    def replay_orders(self, orders: dict[str, Json]) -> None:
        self.position.shown = [e for e in self.position.shown if e["to"] not in orders]
        deferred_steals: list[tuple[str, Json]] = []
        for side, action in list_rolls_and_actions(orders):
            if len(orders) > 1 and self.is_unskipped_steal(side, action):
                unconditional = {k: v for k, v in action.items() if k != "if"}
                deferred_steals.append((side, unconditional))
            elif is_card_action(action):
                self.replay_card_action(side, action)
            elif self.result is None:
                self.replay_public_roll(side, action)
            else:
                self.outcomes.pop((side, action.get("for", "")), None)
        for side, action in deferred_steals:
            self.replay_card_action(side, action)

    def is_unskipped_steal(self, side: str, action: Json) -> bool:
        """Return whether `action` is a steal whose condition, if any, is met now."""
        if action.get("do") != "steal":
            return False
        event: Json | None = None
        if self.result:
            is_next = bool(self.events) and self.events[0].get("action") == action
            event = self.events[0] if is_next else {}
        return self.evaluate_condition(side, action, event)

    def check_result(self) -> None:
        """Check that the result has no other card events, and the derived dice."""
        check_equal(self.events, [], "card events without an action")
        if self.result:
            stored = [(die["sides"], die["face"]) for die in self.result["dice"]]
            self.advance_dice(len(stored))
            check_equal(stored, self.dice.history, "dice as (sides, face)")

    def advance_dice(self, die_count: int) -> None:
        """Roll the result's non-card dice until `die_count` dice have been rolled."""
        stored = (self.result or {}).get("dice", [])
        for die in stored[len(self.dice.history) : die_count]:
            check_condition(2 <= die["sides"] <= 10**6, f"invalid die {die}")
            self.dice.roll_die(die["sides"])

    def replay_public_roll(self, side: str, action: Json) -> None:
        """Consume the dice of a non-card action in a turn that has no result."""
        if "counter" in action or self.unsupported_action:
            return
        key = (side, action.get("for", ""))
        if not self.evaluate_condition(side, action, None):
            self.outcomes[key] = []
        elif roll := self.dice.roll_plain_expression(action.get("dice", "")):
            self.outcomes[key] = roll[1]
        else:
            self.unsupported_action = action

    def evaluate_condition(self, side: str, action: Json, event: Json | None) -> bool:
        if "if" not in action:
            return True
        condition = action["if"]
        outcome = self.outcomes.get((side, condition["for"]))
        if isinstance(outcome, list):
            return any(card in outcome for card in condition["is"])
        if outcome is not None:
            return any(is_in_range(outcome, entry) for entry in condition["is"])
        if event is None:
            raise UnsupportedError(f"condition {condition}")
        return event.get("reason") != "condition-not-met"

    def replay_card_action(self, side: str, action: Json) -> None:
        if self.unsupported_action:
            raise UnsupportedError(f"action {self.unsupported_action}")
        event = None
        if self.result:
            check_condition(bool(self.events), f"no event for action {action}")
            event = self.events.pop(0)
            if "dice" in event:
                self.advance_dice(max(event["dice"][0] - 1, 0))
        first_die = len(self.dice.history) + 1
        try:
            skip_unless(self.evaluate_condition(side, action, event))
            expected = self.apply_action(side, action)
        except ActionSkipped:
            expected = {"type": "skipped"}
        if action.get("do") == "reveal":
            purpose = str(action.get("for", action["deck"]))
            self.outcomes[side, purpose] = expected.get("cards") or []
        if event:
            die_numbers = list(range(first_die, len(self.dice.history) + 1))
            expected |= {"side": side, "dice": die_numbers or None}
            for key, value in expected.items():
                check_equal(event.get(key), value, f"event.{key} of action {action}")

    def apply_action(self, side: str, action: Json) -> Json:
        """Apply a card action, and return fields that its event must have."""
        if "secret" in action:
            return self.create_secret_roll(side, action)
        if "open" in action:
            return self.open_secret_roll(side, action["open"])
        cards = self.rules.apply_action(side, action)
        if action["do"] == "reveal":
            return {"type": "revealed", "cards": cards}
        return {"action": action, "reason": None, "cards": cards or None}

    def create_secret_roll(self, side: str, action: Json) -> Json:
        rolls = self.position.secret_rolls
        skip_unless(self.position.find_secret_roll(side, action["for"]) is None)
        skip_unless(sum(roll["side"] == side for roll in rolls) < MAX_SECRET_ROLLS)
        slot = self.dealer.request_roll()
        roll = {"slot": slot, "side": side, "for": action["for"]}
        rolls.append(roll | {"expression": action["secret"]})
        return {"type": "secret", "slot": slot}

    def open_secret_roll(self, side: str, purpose: str) -> Json:
        roll = self.position.find_secret_roll(side, purpose)
        if roll is None or roll["slot"] not in self.claims.roll_seeds:
            raise ActionSkipped
        self.position.secret_rolls.remove(roll)
        expected = roll | {"type": "opened"}
        dice = DiceStream(self.claims.roll_seeds[roll["slot"]])
        if outcome := dice.roll_plain_expression(roll["expression"]):
            faces, total = outcome
            expected |= {"faces": " ".join(map(str, faces)), "total": total}
        return expected
