//! A missed turn discards the luck, and makes the other sides' sealed orders final.

use serde_json::json;

use super::{
    ADVANCE_ORDERS, CONFIRMED_EXIT_CODE, CONTRADICTED_EXIT_CODE, REFEREED_FLAGS, SEALED_TURN_FLAGS,
    ThreadFixture, format_roll_orders,
};
use crate::support::{GAME_FILE_NAME, GameRecords};

/// Returns a game in which Red has sealed `2d6`, and Blue has missed the turn.
fn create_fixture_after_missed_turn() -> ThreadFixture {
    let mut fixture = ThreadFixture::new(SEALED_TURN_FLAGS);
    fixture.post_and_apply(&format_roll_orders("red", "bells at noon", "2d6"));
    fixture.run_and_post("ruling GAME miss blue --why silence");
    fixture
}

#[test]
fn a_miss_after_a_legal_post_is_contradicted_with_its_dice() {
    let mut fixture = ThreadFixture::new(REFEREED_FLAGS);
    let dice_if_orders_applied = fixture.preview_dice(ADVANCE_ORDERS);
    fixture.post_orders(ADVANCE_ORDERS);
    fixture.run_and_post("ruling GAME miss red --why 'nothing came'");
    fixture.play_next_bot_message();
    let audit_json = fixture
        .audit_as_forum_text(CONTRADICTED_EXIT_CODE)
        .assert_remarks_equal(&["2 ignored contradicted"]);
    assert_eq!(*audit_json.get_remark_hypothetical_dice(), dice_if_orders_applied);
}

#[test]
fn sealed_orders_may_be_repeated_but_not_replaced_after_a_miss() {
    let mut fixture = create_fixture_after_missed_turn();
    let replacement_orders = format_roll_orders("red", "now that I know", "3d6");
    fixture.post_orders(&replacement_orders);
    fixture
        .host_env
        .assert_apply_refused(&replacement_orders, "Red's sealed orders for turn 2 are final");
    for fresh_message in [
        format_roll_orders("red", "the same again", "2d6"),
        "turn: 2\nside: red\nluck: only luck this time\n".into(),
    ] {
        let mut fixture = fixture.clone_fixture();
        fixture.post_and_apply(&fresh_message);
        let turn_json = fixture.host_env.get_game_status()["turns"][0].take();
        assert_eq!(turn_json["dice"].as_array().unwrap().len(), 2);
        assert_eq!(fixture.host_env.read_game_file().matches(r#""seal":"#).count(), 1);
        fixture.audit_as_forum_text(CONFIRMED_EXIT_CODE).assert_remarks_equal(&["2 refused"]);
    }
}

#[test]
fn a_file_that_replaces_sealed_orders_after_a_miss_opens_and_is_contradicted() {
    let mut fixture = create_fixture_after_missed_turn();
    let replacement_orders = format_roll_orders("red", "now that I know", "3d6");
    fixture.post_orders(&replacement_orders);
    let (master_secret, game_id) = (
        fixture.host_env.export_master_secret(),
        fixture.host_env.get_game_status()["game_id"].take(),
    );
    let orders_json = json!({"play": {"rolls": [{"dice": "3d6", "for": "attack"}]}});
    let seal_hash_preimage = format!(
        "turnseal/1 seal {} 2 red {} {orders_json}",
        game_id.as_str().unwrap(),
        master_secret.derive_salt(2, 3)
    );
    let forged_commit_record_json = json!({"fix": {"luck": "nowthatiknow", "seal": turnseal::Digest::from_text(&seal_hash_preimage), "side": "red"}});
    let game_records = GameRecords::parse(&fixture.host_env.read_game_file()).add_record(
        "referee",
        &master_secret,
        forged_commit_record_json,
    );
    fixture.host_env.write_file(GAME_FILE_NAME, game_records.to_text());
    fixture.apply_orders(&replacement_orders);
    fixture.host_env.run_ok("verify GAME");
    fixture
        .audit_as_forum_text(CONTRADICTED_EXIT_CODE)
        .assert_remarks_contain("were final once a side had missed the turn");
}

#[test]
fn luck_posted_before_a_miss_must_not_count_after_it() {
    let mut fixture = ThreadFixture::new(REFEREED_FLAGS);
    let early_luck_message = "turn: 2\nside: blue\nluck: in case Red is away\n";
    fixture.post_orders(early_luck_message);
    fixture.run_and_post("ruling GAME miss red --why silence");
    fixture.apply_orders(early_luck_message);
    fixture
        .audit_as_forum_text(CONTRADICTED_EXIT_CODE)
        .assert_remarks_contain("its ruling that Red missed the turn");
}

#[test]
fn a_posted_miss_cannot_be_withdrawn() {
    let mut fixture = ThreadFixture::new(REFEREED_FLAGS);
    let earlier_env = fixture.host_env.clone_env();
    fixture.host_env.run_ok("ruling GAME miss red --why silence");
    // This report has turn 1's title, and the ruling of turn 2.
    fixture.run_and_post("show GAME");
    let mut honest_fixture = fixture.clone_fixture();
    honest_fixture.play_next_bot_message();
    honest_fixture.audit_as_forum_text(CONFIRMED_EXIT_CODE);

    fixture.host_env = earlier_env;
    fixture.post_and_apply(ADVANCE_ORDERS);
    fixture
        .audit_as_forum_text(CONTRADICTED_EXIT_CODE)
        .assert_remarks_equal(&["2 difference contradicted"]);
}

#[test]
fn a_ruling_before_all_luck_is_in_is_confirmed() {
    let mut fixture = ThreadFixture::new(SEALED_TURN_FLAGS);
    fixture.post_and_apply(&format_roll_orders("red", "bells at noon", "2d6"));
    fixture.run_and_post("ruling GAME forfeit blue --why vanished");
    fixture.audit_as_forum_text(CONFIRMED_EXIT_CODE).assert_remarks_equal(&[]);
}

#[test]
fn a_ruling_after_every_guest_has_missed_voids_no_dice() {
    let mut fixture = create_fixture_after_missed_turn();
    fixture.run_and_post("ruling GAME miss red --why silence");
    fixture.run_and_post("ruling GAME draw --why 'both have left'");
    fixture.audit_as_forum_text(CONFIRMED_EXIT_CODE).assert_remarks_equal(&[]);
}
