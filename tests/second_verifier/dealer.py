"""The interface between the card rules and the two hidden-card protocols."""

from abc import ABC, abstractmethod

from errors import check_condition, check_equal
from game_file import Json, Turn, hash_records

# A slot, or {"card": NAME} for a face-up card.
Reference = str | dict[str, str]


class DealPending(Exception):
    """An open turn is valid so far, and waits for a peer's deal."""


class Dealer(ABC):
    """Checks a game's `deal` records against the requests of the card rules."""

    turn: Turn
    seed: str
    slot_count: int
    # The current turn's unconsumed deals: step -> signer -> deal.
    steps: dict[int, dict[str, Json]]

    def __init__(self, game_id: str) -> None:
        self.game_id = game_id
        # For each secret roll's slot, the seed of its turn in hex.
        self.roll_seeds: dict[str, str] = {}

    def begin_turn(self, turn: Turn, seed: str) -> None:
        """Index the deals of `turn` by step, and check their `after` hashes."""
        self.turn, self.seed, self.slot_count, self.steps = turn, seed, 0, {}
        after = ""
        for index, record in enumerate(turn.records):
            if "deal" not in record["act"]:
                continue
            deal, signer = record["act"]["deal"], record["by"]
            check_condition(turn.is_revealed(), "deal precedes the last reveal")
            if not self.steps or deal["step"] != len(self.steps):
                check_equal(deal["step"], len(self.steps) + 1, "deal step")
                after = hash_records(turn.records[:index])
            check_equal(deal["after"], after, "deal.after")
            step = self.steps.setdefault(deal["step"], {})
            check_condition(signer not in step, f"duplicate deal from {signer}")
            step[signer] = {k: v for k, v in deal.items() if k not in ("step", "after")}

    def pop_step(self) -> dict[str, Json]:
        """Remove and return the next step's deals, or {} if there are no more."""
        return self.steps.pop(min(self.steps, default=0), {})

    def allocate_slots(self, count: int) -> list[str]:
        first = self.slot_count + 1
        self.slot_count += count
        return [f"{self.turn.number}.{first + index}" for index in range(count)]

    def request_roll(self) -> str:
        (slot,) = self.allocate_slots(1)
        self.roll_seeds[slot] = self.seed
        return slot

    @abstractmethod
    def check_card_keys(self) -> None:
        """Check the `card_key` of each reveal of the current turn."""

    @abstractmethod
    def check_card_claim(self, side: str, claim: Json) -> None:
        """Check that the claim's slot contains the claim's card."""

    @abstractmethod
    def check_roll_claim(self, side: str, claim: Json) -> bytes:
        """Check a claim of a secret roll, and return the seed of its dice."""

    @abstractmethod
    def request_shuffle(self, references: list[Reference], side: str) -> list[str]:
        """Return the new slots of a shuffle whose acting side is `side`."""

    @abstractmethod
    def request_copy(self, slots: list[str], owner: str) -> list[str]:
        """Return the new slots of a copy."""

    @abstractmethod
    def request_open(self, slots: list[str]) -> list[str]:
        """Return the cards in `slots`."""

    @abstractmethod
    def request_disclosure(self, slots: list[str], side: str) -> None:
        """Record that `side` must be able to read `slots`."""

    @abstractmethod
    def finish_turn(self) -> None:
        """Check the remaining requests, and reject any deal that answers none."""
