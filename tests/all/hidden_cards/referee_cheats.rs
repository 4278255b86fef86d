//! A referee who swaps a card or stacks a draw fails the audit.

use serde_json::{Value, json};
use turnseal::Digest;

use super::{CardGame, DealerKind, assert_audit_fails};
use crate::support::{GAME_FILE_NAME, GameRecords, TestEnv};

fn read_records(env: &TestEnv) -> GameRecords {
    GameRecords::parse(&env.read_game_file())
}

/// Ends `game` by a ruling, and appends the same records to `earlier_records` after `edit_deal`.
fn forge_game_end_records(
    game: &CardGame,
    earlier_records: GameRecords,
    edit_deal: impl FnOnce(&mut Value),
) -> String {
    let (env, master_secret) =
        (game.keyholder_envs[0].clone_env(), game.keyholder_envs[0].export_master_secret());
    env.run_ok("ruling GAME draw --why over");
    let honest_records = read_records(&env).0;
    let [ruling_record_json, mut deal_record_body, result_record_body] = honest_records
        .last_chunk()
        .unwrap()
        .clone()
        .map(|mut signed_record_json| signed_record_json["record"]["act"].take());
    let game_records = earlier_records.add_record("referee", &master_secret, ruling_record_json);
    deal_record_body["deal"]["after"] = json!(game_records.hash_open_turn());
    edit_deal(&mut deal_record_body["deal"]["referee"]);
    game_records
        .add_record("referee", &master_secret, deal_record_body)
        .add_record("referee", &master_secret, result_record_body)
        .to_text()
}

#[test]
fn audit_says_what_is_unaudited_until_the_game_ends() {
    let game = CardGame::start_with_dealt_hands(DealerKind::Referee);
    let blue_hand = game.get_hand(1);
    game.assert_verified()
        .assert_contains("Not yet audited: that 6 hidden cards and rolls were dealt fairly");
    let keyless_env = TestEnv::new();
    keyless_env.write_file(
        GAME_FILE_NAME,
        forge_game_end_records(&game, read_records(&game.keyholder_envs[0]), |_| {}),
    );
    keyless_env
        .run_ok("verify GAME")
        .assert_contains("6 hidden cards and rolls against the deck secret");
    assert_eq!(
        keyless_env.run_ok("show GAME --side blue --format json").parse_json()["hand"]["events"],
        json!(blue_hand)
    );
    game.play_orders(0, "concede: true\n");
    game.keyholder_envs[0]
        .assert_refused("ruling GAME rewind 2 --why again", "its deck secret is published");
}

#[test]
fn game_cannot_end_without_the_promised_deck_secret() {
    let game = CardGame::start_with_dealt_hands(DealerKind::Referee);
    for forged_deal in [json!({}), json!({"secret": Digest::from_text("another secret")})] {
        let game_text = forge_game_end_records(
            &game,
            read_records(&game.keyholder_envs[0]),
            |referee_deal_json| *referee_deal_json = forged_deal,
        );
        assert_audit_fails(&game_text, "ends the game without the deck secret that it promised");
    }
}

#[test]
fn stacked_draw_fails_when_the_secret_is_published() {
    let game = CardGame::start_with_dealt_hands(DealerKind::Referee);
    let (red_view, chosen_card) = (game.get_private_view(0), game.get_hand(1).remove(0));
    let slot_id_text = red_view["slots"]["events"][0].as_str().unwrap();
    let compute_slot_hash = |card_name: &str| {
        let [game_id, slot_salt] = [&red_view["game_id"], &red_view["salts"][slot_id_text]]
            .map(|string_json| string_json.as_str().unwrap());
        json!(Digest::from_text(&format!(
            "turnseal/1 slot {game_id} {slot_id_text} {slot_salt} {card_name}"
        )))
    };
    let forged_deal_records = read_records(&game.keyholder_envs[0]).edit_last_record_of_kind(
        "deal",
        Some(&game.keyholder_envs[0].export_master_secret()),
        |deal_json| {
            let slot_hash_json = &mut deal_json["referee"]["hashes"][0]["hash"];
            assert_eq!(
                *slot_hash_json,
                compute_slot_hash(red_view["hand"]["events"][0].as_str().unwrap())
            );
            *slot_hash_json = compute_slot_hash(&chosen_card);
        },
    );
    TestEnv::new()
        .write_file(GAME_FILE_NAME, forged_deal_records.to_text())
        .run_ok("verify GAME")
        .assert_contains("Not yet audited");
    assert_audit_fails(
        &forge_game_end_records(&game, forged_deal_records, |_| {}),
        &format!("dealt another value in slot {slot_id_text}"),
    );
}

#[test]
fn swapped_card_or_another_sides_slot_fails_at_once() {
    let game = CardGame::start_with_dealt_hands(DealerKind::Referee);
    let (red_view, blue_view, master_secret) = (
        game.get_private_view(0),
        game.get_private_view(1),
        game.keyholder_envs[0].export_master_secret(),
    );
    let blue_card = &blue_view["hand"]["events"][0];
    let forged_orders_record_json = json!({"fix": {"side": "red", "luck": "rainonthedowns", "orders": {"play": {"actions": [{"deck": "events", "do": "play", "card": blue_card}]}}}});
    let game_records = read_records(&game.keyholder_envs[0])
        .add_record("referee", &master_secret, forged_orders_record_json)
        .add_reveal("referee", &master_secret, None);
    assert_audit_fails(&game_records.to_text(), "does not open one held slot");
    for (private_view_json, expected_error) in [
        (&red_view, "to another value than was dealt"),
        (&blue_view, "does not open one held slot"),
    ] {
        use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};
        let slot_id_text = private_view_json["slots"]["events"][0].as_str().unwrap();
        let slot_salt: Digest =
            private_view_json["salts"][slot_id_text].as_str().unwrap().parse().unwrap();
        let forged_slot_claims_json = json!([{"card": blue_card, "slot": slot_id_text, "proof": BASE64_STANDARD_NO_PAD.encode(slot_salt.0)}]);
        let forged_records =
            game_records.edit_last_record_of_kind("reveal", Some(&master_secret), |reveal_json| {
                reveal_json["claims"] = forged_slot_claims_json
            });
        assert_audit_fails(&forged_records.to_text(), expected_error);
    }
}

#[test]
fn deal_that_differs_from_the_turns_requests_fails() {
    let game = CardGame::start_with_dealt_hands(DealerKind::Referee);
    let (game_records, master_secret) =
        (read_records(&game.keyholder_envs[0]), game.keyholder_envs[0].export_master_secret());
    let deal_edits: [fn(&mut Value); 3] = [
        |deal_json| deal_json["referee"]["shuffles"][0]["cards"][0]["card"] = json!("Herald"),
        |deal_json| deal_json["referee"]["hashes"][0]["slot"] = json!("2.99"),
        |deal_json| deal_json["step"] = json!(2),
    ];
    for edit_deal in deal_edits {
        let game_text = game_records
            .edit_last_record_of_kind("deal", Some(&master_secret), edit_deal)
            .to_text();
        TestEnv::new()
            .write_file(GAME_FILE_NAME, game_text)
            .assert_refused("verify GAME", "turn 2");
    }
}
