"""Applies deck actions to a position, and makes the requests that they require."""

from typing import TypeVar

from claims import CLAIMING_VERBS
from dealer import Dealer, Reference
from dice import DiceStream
from errors import VerificationError
from game_file import Json
from position import Position

MAX_DECK_SIZE = 1000
PUBLIC_VERBS = ("reveal", "discard", "remove", "return", "reshuffle", "merge")

Item = TypeVar("Item")


class ActionSkipped(Exception):
    """An action is impossible, and changes nothing."""


def skip_unless(condition: bool) -> None:
    if not condition:
        raise ActionSkipped


def remove_last_copy(cards: list[str], card: str) -> None:
    del cards[len(cards) - 1 - cards[::-1].index(card)]


class CardRules:
    """The deck actions of one turn."""

    def __init__(
        self,
        position: Position,
        dealer: Dealer,
        dice: DiceStream,
        claimed_cards: dict[str, str],
    ) -> None:
        self.position = position
        self.dealer = dealer
        self.dice = dice
        self.claimed_cards = claimed_cards

    def apply_action(self, side: str, action: Json) -> list[str]:
        """Apply `action`, and return the cards that its event must list."""
        name, verb = action["deck"], action["do"]
        deck = self.position.decks[name]
        skip_unless(deck.merged_into is None)
        if verb not in PUBLIC_VERBS:
            return self.apply_hand_action(side, action)
        hidden = deck.hidden
        deck.drop_unused_hidden_state()
        try:
            return self.apply_public_action(side, action)
        except ActionSkipped:
            deck.hidden = hidden
            raise

    def pick_items(self, items: list[Item], count: int) -> list[Item]:
        return [items.pop(self.dice.roll_die(len(items)) - 1) for _ in range(count)]

    def draw_slots(self, name: str, side: str, count: int) -> list[str]:
        skip_unless(count <= self.position.count_draw_pile(name))
        hidden = self.position.ensure_hidden_state(name)
        if not hidden.shuffled:
            hidden.draw_pile = [*self.dealer.request_shuffle(hidden.draw_pile, side)]
            hidden.shuffled = True
        return [str(slot) for slot in self.pick_items(hidden.draw_pile, count)]

    def add_to_hand(self, name: str, side: str, slots: list[str]) -> None:
        self.dealer.request_disclosure(slots, side)
        self.position.ensure_hidden_state(name).hands.setdefault(side, []).extend(slots)

    def apply_public_action(self, side: str, action: Json) -> list[str]:
        name, verb, card = action["deck"], action["do"], action.get("card", "")
        deck = self.position.decks[name]
        if verb == "reveal":
            if deck.hidden:
                slots = self.draw_slots(name, side, action["count"])
                cards = self.dealer.request_open(slots)
            else:
                pile = self.position.list_public_pile(name)
                skip_unless(action["count"] <= len(pile))
                cards = self.pick_items(pile, action["count"])
            deck.discards += cards
            return cards
        if verb == "merge":
            self.merge_decks(name, action["into"])
        elif verb == "reshuffle":
            if deck.hidden:
                face_up: list[Reference] = [{"card": c} for c in deck.discards]
                deck.hidden.extend_pile([*face_up, *deck.hidden.face_down_discards])
                deck.hidden.face_down_discards = []
            deck.discards = []
        elif verb == "return":
            source = deck.discards if card in deck.discards else deck.removed
            skip_unless(card in source)
            remove_last_copy(source, card)
            if deck.hidden:
                deck.hidden.extend_pile([{"card": card}])
        elif verb == "remove" and card in deck.discards:
            remove_last_copy(deck.discards, card)
            deck.removed.append(card)
        else:
            skip_unless(
                not deck.hidden and card in self.position.list_public_pile(name)
            )
            (deck.removed if verb == "remove" else deck.discards).append(card)
        return []

    def merge_decks(self, source_name: str, target_name: str) -> None:
        position = self.position
        source, target = position.decks[source_name], position.decks[target_name]
        skip_unless(target.merged_into is None)
        cards = position.list_cards(source_name) + position.list_cards(target_name)
        skip_unless(len(cards) <= MAX_DECK_SIZE)
        if source.hidden or target.hidden:
            source_state = position.ensure_hidden_state(source_name)
            target_state = position.ensure_hidden_state(target_name)
            target_state.extend_pile(source_state.draw_pile)
            target_state.face_down_discards += source_state.face_down_discards
            for side, hand in source_state.hands.items():
                target_state.hands.setdefault(side, []).extend(hand)
        target.discards += source.discards
        target.removed += source.removed
        source.discards, source.removed, source.hidden = [], [], None
        for deck in position.decks.values():
            if deck is source or deck.merged_into == source_name:
                deck.merged_into = target_name

    def apply_hand_action(self, side: str, action: Json) -> list[str]:
        name, verb = action["deck"], action["do"]
        deck, hand = self.position.decks[name], self.position.get_hand(name, side)
        if verb in ("draw", "deal"):
            self.deal_cards(side, action)
        elif verb in ("discard-random", "steal"):
            return self.take_random_cards(side, action)
        elif verb in CLAIMING_VERBS:
            card = action["card"]
            slots = [slot for slot in hand if self.claimed_cards.get(slot) == card]
            skip_unless(bool(slots))
            hand.remove(slots[0])
            (deck.removed if verb == "remove-held" else deck.discards).append(card)
        elif verb in ("show", "show-hand"):
            skip_unless(action["slot"] in hand if verb == "show" else bool(hand))
            slots = [action["slot"]] if verb == "show" else hand
            copies = self.dealer.request_copy(slots, side)
            self.dealer.request_disclosure(copies, action["to"])
            self.position.shown += [
                {"slot": slot, "by": side, "to": action["to"]} for slot in copies
            ]
        elif verb in ("give", "return-held", "discard-face-down"):
            slot = action["slot"]
            skip_unless(slot in hand)
            hand.remove(slot)
            hidden = self.position.ensure_hidden_state(name)
            if verb == "give":
                copies = self.dealer.request_copy([slot], side)
                self.add_to_hand(name, action["to"], copies)
            elif verb == "return-held":
                hidden.extend_pile([slot])
            else:
                hidden.face_down_discards.append(slot)
        else:
            raise VerificationError(f"unknown deck action {verb!r}")
        return []

    def deal_cards(self, side: str, action: Json) -> None:
        name, count = action["deck"], action["count"]
        recipients = [action.get("to", side)]
        if action["do"] == "deal" and "to" not in action:
            recipients = self.dealer.turn.list_sides_in_play()
        slots = self.draw_slots(name, side, count * len(recipients))
        for index, recipient in enumerate(recipients):
            self.add_to_hand(
                name, recipient, slots[index * count : (index + 1) * count]
            )

    def take_random_cards(self, side: str, action: Json) -> list[str]:
        name, owner = action["deck"], action.get("from", side)
        hand = self.position.get_hand(name, owner)
        skip_unless(action["count"] <= len(hand))
        slots = self.dealer.request_shuffle([*hand], side)
        picked = self.pick_items(slots, action["count"])
        hand.clear()
        self.add_to_hand(name, owner, slots)
        if action["do"] == "steal":
            self.add_to_hand(name, side, picked)
            return []
        cards = self.dealer.request_open(picked)
        self.position.decks[name].discards += cards
        return cards
