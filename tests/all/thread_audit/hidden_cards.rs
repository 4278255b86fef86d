//! A post that names a hidden card is unproven until the deck secret is published.

use super::{CONFIRMED_EXIT_CODE, CONTRADICTED_EXIT_CODE, ThreadFixture, UNPROVEN_EXIT_CODE};
use crate::support::TestEnv;

fn format_red_action_orders(card_action: &str) -> String {
    format!("turn: 3\nside: red\nluck: frost on the field\nactions: [{card_action}]\n")
}

/// Returns a game that waits for Red's turn 3, and Red's two cards followed by the undealt one.
fn start_dealt_game() -> (ThreadFixture, Vec<String>) {
    let mut fixture =
        ThreadFixture { host_env: TestEnv::new(), output_flags: "", messages: Vec::new() };
    fixture
        .host_env
        .write_file("scenario.yaml", "rules: free\ndecks: {events: [Abbey, Baron, Castle]}\n");
    fixture.run_and_post("new GAME --scenario scenario.yaml");
    (0..2).for_each(|_| fixture.play_next_bot_message());
    fixture.post_and_apply(
        "turn: 2\nside: red\nluck: rain on the downs\nnext: red\nactions: [draw 2]\n",
    );
    let red_hand_json = fixture.host_env.run_ok("show GAME --side red --format json").parse_json()
        ["hand"]["events"]
        .take();
    let mut card_names = Vec::from(["Abbey", "Baron", "Castle"].map(String::from));
    card_names.sort_by_key(|card_name| {
        !red_hand_json.as_array().unwrap().contains(&card_name.as_str().into())
    });
    (fixture, card_names)
}

#[track_caller]
fn assert_audit_exit_codes(
    mut fixture: ThreadFixture,
    exit_code_during_play: i32,
    exit_code_after_end: i32,
) {
    fixture.audit_as_forum_text(exit_code_during_play);
    fixture.run_and_post("ruling GAME draw --why agreed");
    fixture.audit_as_forum_text(exit_code_after_end);
}

#[test]
fn audit_confirms_a_played_card_before_the_game_ends() {
    let (mut fixture, card_names) = start_dealt_game();
    fixture.post_and_apply(&format_red_action_orders(&format!("play {}", card_names[0])));
    assert_audit_exit_codes(fixture, CONFIRMED_EXIT_CODE, CONFIRMED_EXIT_CODE);
}

#[test]
fn face_down_card_is_judged_when_the_game_ends() {
    for (applied_card_index, exit_code_after_end) in
        [(0, CONFIRMED_EXIT_CODE), (1, CONTRADICTED_EXIT_CODE)]
    {
        let (mut fixture, card_names) = start_dealt_game();
        fixture.post_orders(&format_red_action_orders(&format!(
            "discard {} face down",
            card_names[0]
        )));
        fixture.apply_orders(&format_red_action_orders(&format!(
            "discard {} face down",
            card_names[applied_card_index]
        )));
        assert_audit_exit_codes(fixture, UNPROVEN_EXIT_CODE, exit_code_after_end);
    }
}

#[test]
fn rejected_card_play_is_judged_when_the_game_ends() {
    for (posted_card_index, exit_code_after_end) in
        [(2, CONFIRMED_EXIT_CODE), (0, CONTRADICTED_EXIT_CODE)]
    {
        let (mut fixture, card_names) = start_dealt_game();
        fixture.post_orders(&format_red_action_orders(&format!(
            "play {}",
            card_names[posted_card_index]
        )));
        fixture.run_and_post("ruling GAME miss red --why late");
        fixture.play_next_bot_message();
        assert_audit_exit_codes(fixture, UNPROVEN_EXIT_CODE, exit_code_after_end);
    }
}
