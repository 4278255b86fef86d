"""Plays games through the binary in TURNSEAL, and verifies them and their forgeries."""

import copy
import subprocess
import sys
import tempfile
import unittest
from functools import cache
from pathlib import Path

import proofs
from errors import UnsupportedError, VerificationError
from forgery import Forgery, prove_card_key, prove_shuffle
from game_driver import COMMAND_TIMEOUT_SECONDS, DECKS, GameDriver
from game_file import Json, decode_base64, encode_base64, encode_json, read_records
from proofs import Ciphertext
from referee_dealer import hash_fields
from ristretto import IDENTITY, G, Point, decode_point
from verify import verify_game

AUDIT_TURN = 10


@cache
def get_temporary_directory() -> Path:
    return Path(unittest.enterModuleContext(tempfile.TemporaryDirectory()))


def play_every_action(game: GameDriver) -> None:
    """Play turns 2 to 7 of a two-side game. Turn 7 is sealed."""
    game.play_turn(
        "north",
        "roll 2d6+1 secretly for Ambush",
        "roll 2d6 for Weather",
        "if Weather is 2-12 then deal 4 from events",
    )
    hand = game.read_hand("south")
    game.play_turn("south", f"play {hand[0]}", f"return {hand[1]} from hand")
    hand = game.read_hand("north")
    game.play_turn(
        "north",
        "draw 1 from events",
        "open Ambush",
        f"discard {hand[0]}",
        f"remove {hand[1]} from hand",
    )
    hand = game.read_hand("south")
    game.play_turn(
        "south",
        f"show {hand[0]} to north",
        f"give {hand[1]} to north",
        "deal 1 from events to south",
        "reveal 1 from events",
        "show hand to north in events",
    )
    game.play_turn(
        "north",
        f"discard {game.read_hand('north')[0]} face down",
        "discard 1 at random in events",
        "reshuffle events",
        "merge late into events",
        next="everyone",
    )
    # Exactly one of the two steals is played, whatever the die shows.
    game.submit_orders(
        "north",
        "roll 1d6 for Raid",
        "if Raid is 1-3 then steal 1 from south in events",
        "if Raid is 4-6 then steal 1 from south in events",
        "draw 1 from events",
    )
    game.play_turn("south", f"play {game.read_hand('south')[0]}", "draw 1 from events")


@cache
def play_two_peer_game() -> list[Json]:
    game = GameDriver(get_temporary_directory() / "two", ["north", "south"])
    play_every_action(game)
    game.play_turn("south", propose="rewind 4")
    game.submit_orders("north", agree=True)
    game.play_turn("south", agree=True)
    game.play_turn("south", f"play {game.read_hand('south')[0]}", "draw 1 from events")
    return read_records(game.path)


@cache
def play_three_peer_game() -> list[Json]:
    game = GameDriver(get_temporary_directory() / "three", ["north", "south", "west"])
    game.play_turn("north", "deal 2 from events")
    game.play_turn("south", concede=True)
    game.play_turn(
        "west",
        f"play {game.read_hand('west')[0]}",
        "reshuffle events",
        "reveal 1 from events",
        "steal 1 from north in events",
    )
    game.play_turn("north", "roll 4d6kh3 for Morale", "draw 1 from events")
    return read_records(game.path)


@cache
def play_refereed_game() -> list[Json]:
    directory = get_temporary_directory() / "refereed"
    game = GameDriver(directory, ["north", "south"], has_referee=True)
    play_every_action(game)
    game.make_ruling("rewind", "4")
    game.play_turn("south", "draw 1 from events", "reveal 1 from events")
    game.make_ruling("draw")
    return read_records(game.path)


def list_decryption_keys(forgery: Forgery) -> list[Point]:
    return [
        decode_point(bytes.fromhex(reveal["card_key"]["public"]["key"])[:32])
        for reveal in forgery.list_acts(1, "reveal")
    ]


class AcceptanceTest(unittest.TestCase):
    def test_accepts_two_peers_with_sealed_turn_and_rewind(self) -> None:
        self.assertEqual(verify_game(play_two_peer_game()), "valid")

    def test_accepts_three_peers_with_concession(self) -> None:
        self.assertEqual(verify_game(play_three_peer_game()), "valid")

    def test_accepts_refereed_game_after_audit(self) -> None:
        self.assertEqual(verify_game(play_refereed_game()), "valid")

    def test_accepts_refereed_game_before_audit(self) -> None:
        records = Forgery(play_refereed_game(), AUDIT_TURN - 1).records
        self.assertIn("not yet published", verify_game(records))

    def test_accepts_every_open_turn_that_waits_for_deal(self) -> None:
        records = play_two_peer_game()
        indices = [i for i, r in enumerate(records) if "deal" in r.get("act", {})]
        self.assertTrue(indices)
        for index in indices:
            turn, signer = records[index]["turn"], records[index]["by"]
            with self.subTest(index=index):
                self.assertRegex(
                    verify_game(records[:index]),
                    f"turn {turn} waits for a deal from {signer}",
                )

    def test_reports_unsupported_roll_in_open_turn(self) -> None:
        with self.assertRaisesRegex(UnsupportedError, "4d6kh3"):
            verify_game(play_three_peer_game()[:-2])

    def test_command_sets_exit_status(self) -> None:
        records = Forgery(play_two_peer_game(), 2).records
        path = get_temporary_directory() / "command.turnseal"
        for contents, status, output in (
            (records, 0, "^valid\n$"),
            (records[:-1], 1, "^fault: turn 2: file is truncated"),
            (records[:0], 1, "^fault: malformed file"),
        ):
            path.write_text("\r\n".join(encode_json({"record": r}) for r in contents))
            process = subprocess.run(
                [sys.executable, Path(__file__).with_name("verify.py"), path],
                capture_output=True,
                text=True,
                timeout=COMMAND_TIMEOUT_SECONDS,
                check=False,
            )
            self.assertEqual(process.returncode, status)
            self.assertRegex(process.stdout, output)


class ForgeryTestCase(unittest.TestCase):
    def assert_rejected(self, forgery: Forgery, pattern: str) -> None:
        with self.assertRaisesRegex(VerificationError, pattern):
            verify_game(forgery.rehash_records())


class PeerShuffleTest(ForgeryTestCase):
    """Replaces the first pass of turn 2 with the output of the test prover."""

    def setUp(self) -> None:
        self.forgery = Forgery(play_two_peer_game(), 2)
        self.deal = self.forgery.list_acts(2, "deal")[0]
        self.forgery.truncate_after(self.deal)
        self.inputs = [self.encode_face_up(card) for card in DECKS["events"]]

    def encode_face_up(self, card: str) -> Ciphertext:
        label = f"{self.forgery.game_id} {card}"
        return IDENTITY, proofs.hash_to_point("plaintext", label)

    def replace_pass(self, sources: list[Ciphertext], context: str = "") -> None:
        self.deal["shuffle"] |= prove_shuffle(
            context or f"turnseal/1 {self.forgery.game_id} 2 south shuffle 2.2",
            sum(list_decryption_keys(self.forgery), IDENTITY),
            self.inputs[: len(sources)],
            sources,
        )

    def test_accepts_correct_pass_from_test_prover(self) -> None:
        self.replace_pass(self.inputs)
        self.assertIn("deal from north", verify_game(self.forgery.rehash_records()))

    def test_rejects_swapped_card(self) -> None:
        self.replace_pass([self.encode_face_up("X"), *self.inputs[1:]])
        self.assert_rejected(self.forgery, "turn 2: invalid shuffle proof")

    def test_rejects_copied_card(self) -> None:
        self.replace_pass([self.inputs[1], *self.inputs[1:]])
        self.assert_rejected(self.forgery, "turn 2: invalid shuffle proof")

    def test_rejects_dropped_card(self) -> None:
        self.replace_pass(self.inputs[:-1])
        self.assert_rejected(self.forgery, "turn 2: shuffle output length")

    def test_rejects_proof_for_other_context(self) -> None:
        game_id = self.forgery.game_id
        for name, context in {
            "game": f"{'0' * 64} 2 south shuffle 2.2",
            "turn": f"{game_id} 3 south shuffle 2.2",
            "signer": f"{game_id} 2 north shuffle 2.2",
            "purpose": f"{game_id} 2 south shuffle 2.1",
        }.items():
            with self.subTest(name):
                self.replace_pass(self.inputs, f"turnseal/1 {context}")
                self.assert_rejected(self.forgery, "turn 2: invalid shuffle proof")


class PeerKeyTest(ForgeryTestCase):
    """Replaces the card key of the last peer in the set-up turn."""

    def setUp(self) -> None:
        self.forgery = Forgery(play_two_peer_game(), 1)
        self.card_key = self.forgery.list_acts(1, "reveal")[1]["card_key"]
        self.context = f"turnseal/1 {self.forgery.game_id} 1 south key"

    def test_accepts_correct_key_from_test_prover(self) -> None:
        self.card_key["public"] = prove_card_key(self.context, 7 * G, 7)
        self.assertEqual(verify_game(self.forgery.rehash_records()), "valid")

    def test_rejects_rogue_key(self) -> None:
        rogue_key = 7 * G - list_decryption_keys(self.forgery)[0]
        self.card_key["public"] = prove_card_key(self.context, rogue_key, 7)
        self.assert_rejected(self.forgery, "invalid possession proof .* south key")

    def test_rejects_identity_key(self) -> None:
        self.card_key["public"] = prove_card_key(self.context, IDENTITY, 0)
        self.assert_rejected(self.forgery, "card key contains the identity")

    def test_rejects_key_replayed_from_other_game(self) -> None:
        other_reveal = Forgery(play_three_peer_game(), 1).list_acts(1, "reveal")[1]
        self.card_key.update(other_reveal["card_key"])
        self.assert_rejected(self.forgery, "invalid possession proof .* south key")


class PeerPlayTest(ForgeryTestCase):
    def test_rejects_false_share(self) -> None:
        forgery = Forgery(play_two_peer_game(), 2)
        entry = forgery.list_acts(2, "deal", "shares")[0]["shares"][0]
        data = decode_base64(entry["share"])
        false_share = decode_point(data[:32]) + G
        entry["share"] = encode_base64(false_share.encoding + data[32:])
        self.assert_rejected(forgery, "invalid share proof .* 2 north share")

    def test_rejects_claim_replayed_from_other_turn(self) -> None:
        # Turn 4 of the forgery repeats turn 3, whose orders are replaced by a pass.
        forgery = Forgery(play_two_peer_game(), 3)
        repeated = copy.deepcopy([r for r in forgery.records if r.get("turn") == 3])
        forgery.list_acts(3, "fix")[0]["orders"] = {}
        del forgery.list_acts(3, "reveal", "claims")[0]["claims"]
        (previous,) = forgery.list_acts(2, "result")
        forgery.list_acts(3, "result")[0].update(events=[], status=previous["status"])
        forgery.records += [record | {"turn": 4} for record in repeated]
        self.assert_rejected(forgery, "invalid share proof .* 4 south claim")

    def test_rejects_false_card_in_held_slot(self) -> None:
        forgery = Forgery(play_two_peer_game(), 3)
        forgery.list_acts(3, "fix")[0]["orders"]["play"]["actions"][0]["card"] = "X"
        forgery.list_acts(3, "reveal", "claims")[0]["claims"][0]["card"] = "X"
        self.assert_rejected(forgery, "turn 3: plaintext of slot .* got 'X'")

    def test_rejects_false_secret_roll_proof(self) -> None:
        forgery = Forgery(play_two_peer_game(), 4)
        claim = forgery.list_acts(4, "reveal", "claims")[0]["claims"][0]
        claim["proof"] = encode_base64(G.encoding + decode_base64(claim["proof"])[32:])
        self.assert_rejected(forgery, "turn 4: invalid vrf proof")

    def test_rejects_draw_of_returned_card_without_shuffle(self) -> None:
        forgery = Forgery(play_two_peer_game(), 4)
        for deal in forgery.list_acts(4, "deal", "shuffle"):
            forgery.remove_record(deal)
        (deal,) = forgery.list_acts(4, "deal")
        deal["step"] = 1
        deal["shares"][0]["slot"] = forgery.get_hidden_state(3)["draw_pile"][-1]
        self.assert_rejected(forgery, r"turn 4: deal kind .* expected \['shuffle'\]")

    def test_rejects_missing_deal(self) -> None:
        forgery = Forgery(play_two_peer_game(), 2)
        forgery.remove_record(forgery.list_acts(2, "deal")[-1])
        self.assert_rejected(forgery, "turn 2: missing deal from south")

    def test_rejects_unrequested_deal(self) -> None:
        forgery = Forgery(play_two_peer_game(), 2)
        record = copy.deepcopy(forgery.records[-2])
        record["act"]["deal"]["step"] += 1
        forgery.records.insert(-1, record)
        self.assert_rejected(forgery, "turn 2: unrequested deal steps")

    def test_rejects_share_of_other_slot_in_open_turn(self) -> None:
        forgery = Forgery(play_two_peer_game(), 2)
        deal = forgery.list_acts(2, "deal", "shares")[0]
        deal["shares"][0]["slot"] = forgery.get_hidden_state(2)["draw_pile"][0]
        forgery.truncate_after(deal)
        self.assert_rejected(forgery, "turn 2: share slots of north")

    def test_rejects_false_released_key(self) -> None:
        forgery = Forgery(play_three_peer_game(), 3)
        (reveal,) = forgery.list_acts(3, "reveal", "card_key")
        reveal["card_key"]["released"] = "01" + "00" * 31
        self.assert_rejected(forgery, "turn 3: released scalar does not match")

    def test_rejects_concession_without_released_key(self) -> None:
        forgery = Forgery(play_three_peer_game(), 3)
        del forgery.list_acts(3, "reveal", "card_key")[0]["card_key"]
        self.assert_rejected(forgery, "turn 3: card_key fields of south")


class CommonRulesTest(ForgeryTestCase):
    """Applies each forgery to a peer game and to a refereed game."""

    def create_forgeries(self, last_turn: int) -> list[Forgery]:
        games = (play_two_peer_game(), play_refereed_game())
        return [Forgery(records, last_turn) for records in games]

    def test_rejects_claim_of_opponent_slot(self) -> None:
        for forgery in self.create_forgeries(3):
            claim = forgery.list_acts(3, "reveal", "claims")[0]["claims"][0]
            claim["slot"] = forgery.get_hidden_state(2)["hands"]["north"][0]
            self.assert_rejected(forgery, "turn 3: .* is not in the hand of south")

    def test_rejects_play_without_claim(self) -> None:
        for forgery in self.create_forgeries(3):
            del forgery.list_acts(3, "reveal", "claims")[0]["claims"]
            self.assert_rejected(forgery, "turn 3: claim count")

    def test_rejects_shuffled_flag_after_return(self) -> None:
        for forgery in self.create_forgeries(3):
            forgery.get_hidden_state(3)["shuffled"] = True
            self.assert_rejected(forgery, "turn 3: position.decks")

    def test_rejects_false_secret_roll_total(self) -> None:
        for forgery in self.create_forgeries(4):
            forgery.list_acts(4, "result")[0]["events"][1]["total"] += 1
            self.assert_rejected(forgery, "turn 4: event.total")

    def test_rejects_die_that_differs_from_seed(self) -> None:
        for forgery in self.create_forgeries(2):
            die = forgery.list_acts(2, "result")[0]["dice"][-1]
            die["face"] = die["face"] % die["sides"] + 1
            self.assert_rejected(forgery, "turn 2: dice")


class RefereeTest(ForgeryTestCase):
    def setUp(self) -> None:
        self.forgery = Forgery(play_refereed_game(), AUDIT_TURN)

    def get_deal(self, turn: int) -> Json:
        deal: Json = self.forgery.list_acts(turn, "deal")[0]["referee"]
        return deal

    def assert_rejected_only_by_audit(self, pattern: str) -> None:
        records = Forgery(self.forgery.rehash_records(), AUDIT_TURN - 1).records
        self.assertIn("not yet published", verify_game(records))
        self.assert_rejected(self.forgery, f"turn {AUDIT_TURN}: {pattern}")

    def test_rejects_card_swapped_in_claim(self) -> None:
        (fix,) = self.forgery.list_acts(3, "fix")
        fix["orders"]["play"]["actions"][0]["card"] = "X"
        self.forgery.list_acts(3, "reveal")[0]["claims"][0]["card"] = "X"
        self.assert_rejected(self.forgery, "turn 3: hash .* does not match the claim")

    def test_rejects_card_swapped_in_opening(self) -> None:
        self.get_deal(9)["opened"][0]["card"] = "X"
        for turn in (9, AUDIT_TURN):
            (result,) = self.forgery.list_acts(turn, "result")
            result["status"]["position"]["decks"]["events"]["discards"][-1] = "X"
        self.forgery.list_acts(9, "result")[0]["events"][1]["cards"] = ["X"]
        self.assert_rejected_only_by_audit("opened card of slot")

    def test_rejects_draw_stacked_by_hash_of_other_card(self) -> None:
        deal = self.get_deal(9)
        entry, other_card = deal["hashes"][0], deal["opened"][0]["card"]
        slot = entry["slot"]
        salt = hash_fields("card-salt", slot, self.get_deal(AUDIT_TURN)["secret"])
        game_id = self.forgery.game_id
        entry["hash"] = hash_fields("slot", game_id, slot, salt, other_card)
        self.assert_rejected_only_by_audit("hash .* does not match the deck secret")

    def test_rejects_draw_stacked_by_choice_of_slot(self) -> None:
        slot = self.forgery.get_hidden_state(2)["draw_pile"][0]
        self.get_deal(2)["hashes"][-1]["slot"] = slot
        self.assert_rejected(self.forgery, "turn 2: hashes slots")

    def test_rejects_draw_of_returned_card_without_shuffle(self) -> None:
        deal = self.get_deal(4)
        del deal["shuffles"]
        deal["hashes"][0]["slot"] = self.forgery.get_hidden_state(3)["draw_pile"][-1]
        self.assert_rejected(self.forgery, "turn 4: shuffles")

    def test_rejects_false_deck_secret(self) -> None:
        self.get_deal(AUDIT_TURN)["secret"] = "0" * 64
        self.assert_rejected_only_by_audit("hash of the deck secret")

    def test_rejects_ending_without_deck_secret(self) -> None:
        self.forgery.remove_record(self.forgery.list_acts(AUDIT_TURN, "deal")[0])
        self.assert_rejected_only_by_audit("deck secret is present")


if __name__ == "__main__":
    unittest.main()
