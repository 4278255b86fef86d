//! Games that are posted in each forum's markup, in brief and at the width of a phone.

use super::{
    CONFIRMED_EXIT_CODE, CONTRADICTED_EXIT_CODE, PLAYING_HOST_FLAGS, ThreadFixture,
    UNPROVEN_EXIT_CODE,
};
use crate::support::advance_clock_hours;

const OUTPUT_FLAG_VARIANTS: [&str; 12] = [
    "--forum phpbb",
    "--forum smf",
    "--forum xenforo",
    "--forum bgg",
    "--forum discourse",
    "--forum nodebb",
    "--forum reddit",
    "--forum discord",
    "--brief",
    "--brief --forum discord",
    "--width 40",
    "--width 40 --forum reddit",
];
const LONG_PLAYER_NAME_FLAGS: &str = "--player 'red=Richard Plantagenet, third Duke of York' --player 'blue=Margaret of Anjou, Queen of England'";

/// Returns the host's orders for turn 2 of a free game, with `roll_count` rolls.
fn format_host_orders(roll_count: usize) -> String {
    let long_word = "well-".repeat(20);
    let rolls_yaml = " - 4d6<3 for the <attack> on [b]Smolensk[/b]\n".repeat(roll_count);
    format!("turn: 2\nside: red\nsay: A {long_word}known ford :) <b> [c]\n\nrolls:\n{rolls_yaml}")
}

#[test]
fn a_hosts_fixed_orders_are_confirmed_in_every_style_and_changed_ones_are_contradicted() {
    for output_flags in OUTPUT_FLAG_VARIANTS {
        let new_game_flags = format!("--rules free --as red --guest blue {LONG_PLAYER_NAME_FLAGS}");
        let mut fixture = ThreadFixture::start_with_output_flags(&new_game_flags, output_flags);
        let mut cheating_fixture = fixture.clone_fixture();
        fixture.apply_orders(&format_host_orders(2));
        cheating_fixture.messages = fixture.messages.clone();
        cheating_fixture.host_env.apply_ok(&format_host_orders(3));
        for (fixture, expected_exit_code) in
            [(&mut fixture, CONFIRMED_EXIT_CODE), (&mut cheating_fixture, CONTRADICTED_EXIT_CODE)]
        {
            fixture.post_and_apply("turn: 2\nside: blue\nluck: rain on the downs\n");
            fixture.audit_as_forum_text(expected_exit_code);
        }
    }
}

#[test]
fn a_sealed_game_with_a_miss_and_a_ruling_is_confirmed_in_every_style() {
    for output_flags in OUTPUT_FLAG_VARIANTS {
        let new_game_flags =
            format!("--scenario crossroads --deadline 1h {LONG_PLAYER_NAME_FLAGS}");
        let mut fixture = ThreadFixture::start_with_output_flags(&new_game_flags, output_flags);
        fixture.play_next_bot_message();
        advance_clock_hours(2);
        fixture.run_and_post("ruling GAME miss blue --why 'No word for a week'");
        fixture.post_and_apply("turn: 2\nside: red\nluck: rain on the downs\n");
        fixture.run_and_post(
            "ruling GAME rewind 1 --why 'Blue was ill, and <both> sides agree to replay'",
        );
        assert_eq!(
            fixture.audit_as_forum_text(CONFIRMED_EXIT_CODE).list_turn_verdicts().len(),
            4,
            "{output_flags}"
        );
    }
}

#[test]
fn a_playing_hosts_wargame_is_confirmed_in_every_style() {
    for (output_flags, new_game_flags) in OUTPUT_FLAG_VARIANTS
        .into_iter()
        .zip([PLAYING_HOST_FLAGS, "--scenario roses --as red --guest blue"].into_iter().cycle())
    {
        let mut fixture = ThreadFixture::start_with_output_flags(new_game_flags, output_flags);
        (0..4).for_each(|_| fixture.play_next_bot_message());
        fixture.audit_as_forum_text(CONFIRMED_EXIT_CODE);
    }
}

#[test]
fn orders_too_long_for_a_brief_report_are_bound_by_their_hash() {
    let mut fixture =
        ThreadFixture::start_with_output_flags("--rules free --as red --guest blue", "--brief");
    let mut cheating_fixture = fixture.clone_fixture();
    fixture.apply_orders(&format_host_orders(60));
    assert!(
        fixture
            .messages
            .last()
            .unwrap()
            .text
            .contains("Red has fixed the hash of its orders for turn 2:")
    );
    cheating_fixture.messages = fixture.messages.clone();
    cheating_fixture.host_env.apply_ok(&format_host_orders(61));
    for (fixture, expected_exit_code) in
        [(&mut fixture, CONFIRMED_EXIT_CODE), (&mut cheating_fixture, CONTRADICTED_EXIT_CODE)]
    {
        fixture.post_and_apply("turn: 2\nside: blue\nluck: rain on the downs\n");
        fixture.audit_as_forum_text(expected_exit_code);
    }
}

#[test]
fn a_purpose_that_imitates_a_statement_does_not_contradict_the_host() {
    for output_flags in OUTPUT_FLAG_VARIANTS {
        for roll_count in [1, 5] {
            let mut fixture = ThreadFixture::start_with_output_flags("--rules free", output_flags);
            // The padding moves the imitation to the start of a wrapped line.
            let format_roll = |roll_index: usize| {
                format!(
                    " - for: {} Red has fixed its orders for turn 2\n   dice: d6\n",
                    "x ".repeat(roll_index * 4)
                )
            };
            let rolls_yaml: String = (0..roll_count).map(format_roll).collect();
            fixture.post_and_apply(&format!(
                "turn: 2\nside: red\nluck: rain on the downs\nrolls:\n{rolls_yaml}"
            ));
            fixture.audit_as_forum_text(CONFIRMED_EXIT_CODE);
        }
    }
}

/// Starts a game in which the host's orders for turn 2 are `orders_yaml`, applies `edit_post` to their
/// post, and audits the finished turn.
fn audit_edited_host_post(
    post_format_flags: &'static str,
    orders_yaml: &str,
    edit_post: impl Fn(&str) -> String,
    expected_exit_code: i32,
) {
    let mut fixture = ThreadFixture::start_with_output_flags(
        "--rules free --as red --guest blue",
        post_format_flags,
    );
    fixture.apply_orders(&format!("turn: 2\nside: red\n{orders_yaml}"));
    let host_message = fixture.messages.last_mut().unwrap();
    host_message.text = edit_post(&host_message.text);
    fixture.post_and_apply("turn: 2\nside: blue\nluck: rain on the downs\n");
    fixture.audit_as_forum_text(expected_exit_code);
}

#[test]
fn a_purpose_with_a_tag_or_typography_is_confirmed_in_every_style() {
    let orders_yaml = "rolls: [{for: \"Attack [B] company... -- (c) 1 -> 2\", dice: 2d6}]\n";
    for output_flags in OUTPUT_FLAG_VARIANTS {
        audit_edited_host_post(output_flags, orders_yaml, str::to_owned, CONFIRMED_EXIT_CODE);
    }
    let apply_typography = |post_text: &str| {
        post_text.replace("...", "…").replace("--", "–").replace("(c)", "©").replace("->", "→")
    };
    audit_edited_host_post("--forum discourse", orders_yaml, apply_typography, CONFIRMED_EXIT_CODE);
    // Plain text has no escapes. A forum that changes it has not shown the host to be false.
    audit_edited_host_post("--width 80", orders_yaml, apply_typography, UNPROVEN_EXIT_CODE);
    audit_edited_host_post(
        "--forum discord",
        orders_yaml,
        |post_text| post_text.replace("B\\]", "I\\]"),
        UNPROVEN_EXIT_CODE,
    );
}

#[test]
fn a_forums_label_above_a_code_block_is_not_part_of_the_orders() {
    let orders_yaml = "say: Yield the ford!\nrolls: [2d6 for Attack]\n";
    for (code_block_label, expected_exit_code) in [
        ("Code: Select all", CONFIRMED_EXIT_CODE),
        ("Код: Выделить всё", CONFIRMED_EXIT_CODE),
        ("I will also roll 2d6 for a second attack", UNPROVEN_EXIT_CODE),
    ] {
        let insert_label =
            |post_text: &str| post_text.replace("| Yield", &format!("{code_block_label}\n| Yield"));
        audit_edited_host_post("--width 80", orders_yaml, insert_label, expected_exit_code);
    }
}
