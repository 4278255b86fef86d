"""The card state of a free-play position, and its JSON form."""

import copy
from dataclasses import dataclass, field

from dealer import Reference
from game_file import Json


def omit_empty(fields: Json) -> Json:
    return {key: value for key, value in fields.items() if value}


@dataclass
class HiddenState:
    """A deck's `hidden` object."""

    draw_pile: list[Reference]
    shuffled: bool = False
    hands: dict[str, list[str]] = field(default_factory=dict)
    face_down_discards: list[str] = field(default_factory=list)

    def extend_pile(self, references: list[Reference]) -> None:
        self.draw_pile += references
        if references:
            self.shuffled = False

    def encode_json(self) -> Json:
        optional = omit_empty(vars(self) | {"hands": omit_empty(self.hands)})
        return optional | {"draw_pile": self.draw_pile}


@dataclass
class Deck:
    """A deck's state, without the derived `draw_count`."""

    discards: list[str]
    removed: list[str]
    merged_into: str | None
    hidden: HiddenState | None

    def drop_unused_hidden_state(self) -> None:
        hidden = self.hidden
        if hidden and not any(hidden.hands.values()) and not hidden.face_down_discards:
            self.hidden = None


class Position:
    """The `decks`, `shown` and `secret_rolls` of a position."""

    def __init__(self, definitions: dict[str, list[str]], stored: Json) -> None:
        stored = copy.deepcopy(stored)
        self.definitions = definitions
        self.shown: list[Json] = stored.get("shown", [])
        self.secret_rolls: list[Json] = stored.get("secret_rolls", [])
        self.decks = {
            name: Deck(
                deck["discards"],
                deck.get("removed", []),
                deck.get("merged_into"),
                HiddenState(**deck["hidden"]) if "hidden" in deck else None,
            )
            for name, deck in stored.get("decks", {}).items()
        }

    def list_cards(self, name: str) -> list[str]:
        """Return the cards of deck `name` and of the decks merged into it."""
        sources = sorted(n for n, d in self.decks.items() if d.merged_into == name)
        return [card for n in (name, *sources) for card in self.definitions[n]]

    def list_public_pile(self, name: str) -> list[str]:
        """Return the cards of deck `name` that are neither discarded nor removed."""
        deck = self.decks[name]
        if deck.merged_into:
            return []
        cards = self.list_cards(name)
        for card in deck.discards + deck.removed:
            cards.remove(card)
        return cards

    def count_draw_pile(self, name: str) -> int:
        hidden = self.decks[name].hidden
        return len(hidden.draw_pile if hidden else self.list_public_pile(name))

    def ensure_hidden_state(self, name: str) -> HiddenState:
        deck = self.decks[name]
        if deck.hidden is None:
            deck.hidden = HiddenState(
                [{"card": c} for c in self.list_public_pile(name)]
            )
        return deck.hidden

    def get_hand(self, name: str, side: str) -> list[str]:
        """Return the mutable hand, or an empty list if `side` has none."""
        hidden = self.decks[name].hidden
        return hidden.hands.get(side, []) if hidden else []

    def find_secret_roll(self, side: str, purpose: str) -> Json | None:
        rolls = self.secret_rolls
        return next(
            (r for r in rolls if (r["side"], r["for"]) == (side, purpose)), None
        )

    def discard_hands(self, side: str) -> None:
        for deck in self.decks.values():
            if deck.hidden:
                deck.hidden.face_down_discards += deck.hidden.hands.pop(side, [])

    def clear_shuffled_flags(self) -> None:
        for deck in self.decks.values():
            if deck.hidden:
                deck.hidden.shuffled = False

    def encode_hidden_json(self) -> Json:
        """Return only the state that refers to slots."""
        decks = {n: d.hidden.encode_json() for n, d in self.decks.items() if d.hidden}
        return omit_empty(
            {"decks": decks, "shown": self.shown, "secret_rolls": self.secret_rolls}
        )

    def list_concealed_cards(self) -> dict[str, list[str]]:
        """Return the sorted cards that are not face up, for each hidden deck."""
        names = [name for name, deck in self.decks.items() if deck.hidden]
        return {name: sorted(self.list_public_pile(name)) for name in names}

    def encode_json(self) -> Json:
        decks = {}
        for name, deck in self.decks.items():
            hidden = deck.hidden.encode_json() if deck.hidden else None
            decks[name] = omit_empty(vars(deck) | {"hidden": hidden}) | {
                "discards": deck.discards,
                "draw_count": self.count_draw_pile(name),
            }
        return self.encode_hidden_json() | omit_empty({"decks": decks})
