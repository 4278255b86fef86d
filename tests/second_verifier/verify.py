"""Verifies the hidden-card records of a Turnseal game. Usage: verify.py GAME

This is a second implementation, written only from docs/file-format.md,
docs/cryptography.md and the output of the binary. It shares no code with Turnseal.

It derives every request from the orders, the seed and the previous position, and
requires the deals to answer exactly those. Between peers it checks card keys,
shuffle passes, shares, claims, secret rolls and released keys. With a referee it
checks claims against slot hashes, and all deals against the published deck secret.

It does not check Ed25519 signatures, seals, turn promises, unknown fields or
non-card rules. It takes these from the result: the set-up position, who is due or
out, voided orders, vote outcomes, the number and sides of non-card dice, and whether
a non-card condition was met. It checks the proof of every opened secret roll, but
the faces and total only if the expression has the form NdS+K. An open turn has no
result, so its orders are assumed to be legal: sealed orders that the result will
void can cause a false fault until then.

Exit status: 0 if the game is valid; 1 on the first fault; 2 on a usage error, or if
an open turn has a card action that follows a non-card roll of another form than
NdS+K, or whose condition depends on neither such a roll nor a reveal.
"""

import argparse
import sys
from pathlib import Path

from claims import VerifiedClaims, check_claims
from dealer import Dealer, DealPending
from errors import UnsupportedError, VerificationError, check_condition, check_equal
from game_file import Json, Turn, hash_records, hash_text, read_records, split_turns
from peer_dealer import PeerDealer
from position import Position, omit_empty
from referee_dealer import RefereeDealer
from turn_replay import TurnReplay

MALFORMED_INPUT_ERRORS = (LookupError, TypeError, ValueError, AttributeError)


def find_ruling(turn: Turn) -> Json:
    """Return the ruling that `turn` applies, or {} for none or for a draw."""
    rulings = [rule["ruling"] for _, rule in turn.list_acts("rule")]
    for mark in (turn.get_result() or {}).get("marks", []):
        if "voted" in mark and not mark["voted"]["against"]:
            rulings.append(turn.previous_status["vote"]["ruling"])
    return next((ruling for ruling in rulings if isinstance(ruling, dict)), {})


class GameVerifier:
    """Verifies turns in order, and stores the position after each."""

    def __init__(self, decks: dict[str, list[str]], dealer: Dealer) -> None:
        self.decks = decks
        self.dealer = dealer
        self.positions: dict[int, Json] = {}

    def verify_turn(self, turn: Turn) -> None:
        result = turn.get_result()
        seed_text = turn.build_seed_text(self.dealer.game_id)
        self.dealer.begin_turn(turn, hash_text(seed_text))
        self.dealer.check_card_keys()
        position = Position(self.decks, turn.previous_status.get("position", {}))
        claims = check_claims(turn, position, self.dealer)
        if not turn.is_revealed():
            check_condition(result is None, "result precedes the last reveal")
            return
        self.replay_turn(turn, position, claims)
        if result is None:
            raise VerificationError("file is truncated: no result and no pending deal")
        if not turn.list_acts("rule"):
            check_equal(result["seed_text"], seed_text, "seed_text")
        self.check_position(turn, position, result["status"])

    def replay_turn(
        self, turn: Turn, position: Position, claims: VerifiedClaims
    ) -> None:
        orders = turn.collect_played_orders()
        remaining_roles = [
            seat["role"]
            for seat in turn.previous_status["seats"]
            if seat["name"] in turn.list_sides_in_play()
            and not orders.get(seat["name"], {}).get("concede")
        ]
        is_over = len(remaining_roles) < 2 or set(remaining_roles) == {"bot"}
        replay = TurnReplay(position, self.dealer, claims)
        if not (is_over or turn.list_acts("rule") or "vote" in turn.previous_status):
            replay.replay_orders(orders)
        self.dealer.finish_turn()
        replay.check_result()

    def check_position(self, turn: Turn, position: Position, status: Json) -> None:
        """Apply rulings and departures to `position`, and compare it with `status`."""
        stored = status.get("position", {})
        ruling = find_ruling(turn)
        if "position" not in turn.previous_status:
            position = Position(self.decks, stored)
            check_equal(position.encode_hidden_json(), {}, "hidden state at set-up")
        elif "rewind" in ruling:
            position = Position(self.decks, self.positions[ruling["rewind"]["to"]])
            position.clear_shuffled_flags()
        elif "edit" in ruling:
            edited = Position(self.decks, ruling["edit"]["position"])
            check_condition(
                edited.encode_hidden_json() == position.encode_hidden_json()
                and edited.list_concealed_cards() == position.list_concealed_cards(),
                "edit changes a hidden card",
            )
            position = edited
        for seat in status["seats"]:
            if seat.get("out"):
                position.discard_hands(seat["name"])
        expected = position.encode_json()
        actual = omit_empty(stored)
        for key in ("decks", "shown", "secret_rolls"):
            check_equal(actual.get(key), expected.get(key), f"position.{key}")
        self.positions[turn.number] = expected


def verify_game(records: list[Json]) -> str:
    """Return a one-line summary, or raise VerificationError for the first fault."""
    header = records[0]
    check_equal(header["format"], 1, "format")
    turns = split_turns(records)
    has_referee = header["seats"][-1]["name"] == "referee"
    is_peer_game = header["kind"] == "peer"
    has_hidden_cards = header["rules"] == "free" and header["revision"] >= 2
    if not (has_hidden_cards and (is_peer_game or has_referee)):
        for turn in turns:
            reveals = [reveal for _, reveal in turn.list_acts("reveal")]
            check_condition(
                not turn.list_acts("deal")
                and not any("card_key" in r or "claims" in r for r in reveals),
                f"turn {turn.number}: hidden-card record in a game that allows none",
            )
        return "valid: this kind of game has no hidden cards"
    game_id = hash_records([header])
    decks = header["scenario"].get("decks", {})
    dealer = PeerDealer(game_id, decks) if is_peer_game else RefereeDealer(game_id)
    verifier = GameVerifier(decks, dealer)
    for turn in turns:
        try:
            verifier.verify_turn(turn)
        except DealPending as pending:
            return f"valid: turn {turn.number} waits for a deal from {pending}"
        except VerificationError as error:
            raise VerificationError(f"turn {turn.number}: {error}") from error
        except MALFORMED_INPUT_ERRORS as error:
            message = f"turn {turn.number}: malformed record: {error!r}"
            raise VerificationError(message) from error
    if isinstance(dealer, RefereeDealer) and dealer.has_dealt and not dealer.is_audited:
        return "valid: the deck secret is not yet published"
    return "valid"


def main() -> int:
    parser = argparse.ArgumentParser(description="Verifies a game's hidden cards.")
    parser.add_argument("game", type=Path, help="the game file")
    try:
        print(verify_game(read_records(parser.parse_args().game)))
    except VerificationError as error:
        print(f"fault: {error}")
        return 1
    except MALFORMED_INPUT_ERRORS as error:
        print(f"fault: malformed file: {error!r}")
        return 1
    except UnsupportedError as error:
        print(f"cannot derive the open turn's deals: unsupported {error}")
        return 2
    except OSError as error:
        parser.error(str(error))
    return 0


if __name__ == "__main__":
    sys.exit(main())
