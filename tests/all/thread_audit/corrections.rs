//! `apply --corrected` may repair a typing error, and nothing else.

use super::{
    ADVANCE_ORDERS, CONFIRMED_EXIT_CODE, CONTRADICTED_EXIT_CODE, PLAYING_HOST_FLAGS,
    REFEREED_FLAGS, ThreadFixture, UNPROVEN_EXIT_CODE,
};

#[test]
fn a_correction_is_judged_by_what_it_changes() {
    let replace_in_advance_orders = |old_text, new_text| ADVANCE_ORDERS.replace(old_text, new_text);
    let mistyped_orders = replace_in_advance_orders("c3-c4", "c3-c44");
    for (posted_orders, applied_orders, expected_exit_code, expected_remarks) in [
        (&*mistyped_orders, ADVANCE_ORDERS, CONFIRMED_EXIT_CODE, &["2 corrected"][..]),
        (
            &mistyped_orders,
            &replace_in_advance_orders("c3-c4, ", ""),
            UNPROVEN_EXIT_CODE,
            &["2 corrected unproven"],
        ),
        (
            &replace_in_advance_orders("d3-d4]", "d3-d4"),
            ADVANCE_ORDERS,
            CONFIRMED_EXIT_CODE,
            &["2 corrected"],
        ),
        (
            &replace_in_advance_orders("moves:", "mvoes:"),
            ADVANCE_ORDERS,
            CONFIRMED_EXIT_CODE,
            &["2 corrected"],
        ),
        (
            &replace_in_advance_orders("c3-c4, d3-d4", "c3-c44, d3-d44"),
            ADVANCE_ORDERS,
            CONFIRMED_EXIT_CODE,
            &["2 corrected"],
        ),
        (
            &replace_in_advance_orders("moves: [c3-c4, d3-d4]", "moves c3-c4, d3-d4"),
            ADVANCE_ORDERS,
            CONFIRMED_EXIT_CODE,
            &["2 corrected"],
        ),
        (
            &replace_in_advance_orders("turn: 2", "turn: 1"),
            ADVANCE_ORDERS,
            CONFIRMED_EXIT_CODE,
            &["1 late", "2 corrected"],
        ),
        (
            &replace_in_advance_orders("turn: 2", "turn: 22"),
            ADVANCE_ORDERS,
            CONFIRMED_EXIT_CODE,
            &["2 corrected"],
        ),
        (
            &replace_in_advance_orders("side: red\n", ""),
            ADVANCE_ORDERS,
            CONFIRMED_EXIT_CODE,
            &["2 corrected"],
        ),
        (
            &replace_in_advance_orders("turn:", "trun:"),
            ADVANCE_ORDERS,
            CONFIRMED_EXIT_CODE,
            &["2 corrected"],
        ),
        (
            &replace_in_advance_orders("luck:", "lcuk:"),
            ADVANCE_ORDERS,
            CONFIRMED_EXIT_CODE,
            &["2 corrected"],
        ),
        (
            &replace_in_advance_orders("luck:", "luck"),
            ADVANCE_ORDERS,
            CONFIRMED_EXIT_CODE,
            &["2 corrected"],
        ),
        (
            &(replace_in_advance_orders("luck: rain on the downs\n", "")
                + "\nMy luck is rain on the downs.\n"),
            ADVANCE_ORDERS,
            UNPROVEN_EXIT_CODE,
            &["2 difference unproven"],
        ),
        (ADVANCE_ORDERS, ADVANCE_ORDERS, CONFIRMED_EXIT_CODE, &[]),
        (
            &mistyped_orders,
            &replace_in_advance_orders("c3-c4", "e3-e4"),
            UNPROVEN_EXIT_CODE,
            &["2 corrected unproven"],
        ),
        (
            &mistyped_orders,
            &replace_in_advance_orders(", d3-d4", ""),
            UNPROVEN_EXIT_CODE,
            &["2 corrected unproven"],
        ),
        (
            &mistyped_orders,
            &replace_in_advance_orders("d3-d4", "d3-d4, e3-e4"),
            UNPROVEN_EXIT_CODE,
            &["2 corrected unproven"],
        ),
        (
            &mistyped_orders,
            &replace_in_advance_orders("rain", "snow"),
            CONTRADICTED_EXIT_CODE,
            &["2 difference contradicted"],
        ),
        (
            ADVANCE_ORDERS,
            &replace_in_advance_orders("d3-d4", "e3-e4"),
            CONTRADICTED_EXIT_CODE,
            &["2 corrected contradicted"],
        ),
        (
            &replace_in_advance_orders("turn: 2", "turn: 22"),
            &replace_in_advance_orders("d3-d4", "e3-e4"),
            CONTRADICTED_EXIT_CODE,
            &["2 corrected contradicted"],
        ),
    ] {
        let mut fixture = ThreadFixture::new(REFEREED_FLAGS);
        fixture.post_orders(posted_orders);
        fixture.apply_with_flags(applied_orders, "--corrected 'a slip'");
        fixture.audit_as_forum_text(expected_exit_code).assert_remarks_equal(expected_remarks);
    }
}

#[test]
fn an_undeclared_correction_is_contradicted() {
    let mut fixture = ThreadFixture::new(REFEREED_FLAGS);
    fixture.post_orders(&ADVANCE_ORDERS.replace("c3-c4", "c3-c7"));
    fixture.apply_orders(ADVANCE_ORDERS);
    fixture
        .audit_as_forum_text(CONTRADICTED_EXIT_CODE)
        .assert_remarks_equal(&["2 difference contradicted"]);
}

#[test]
fn a_vote_cannot_be_corrected() {
    let mut fixture = ThreadFixture::new(PLAYING_HOST_FLAGS);
    fixture.apply_orders("turn: 2\nside: red\npropose: rewind to 1\n");
    fixture.play_next_bot_message();
    fixture.apply_orders("turn: 3\nside: red\nagree: true\n");
    let vote_message_text = "turn: 3\nside: blue\nluck: not on your life\nagree: false\n";
    // A forum may put its own text directly below a post.
    for text_below in ["", "Top\n"] {
        let mut fixture = fixture.clone_fixture();
        fixture.post_reply_to_host("blue", format!("{vote_message_text}{text_below}"));
        fixture.apply_with_flags(
            &vote_message_text.replace("false", "true"),
            "--corrected 'meant yes'",
        );
        fixture
            .audit_as_forum_text(CONTRADICTED_EXIT_CODE)
            .assert_remarks_contain("were legal as posted")
            .assert_remarks_contain("`agree: true`");
    }
}

#[test]
fn a_corrected_turn_number_does_not_make_early_luck_count() {
    let mut fixture = ThreadFixture::new(REFEREED_FLAGS);
    let early_orders = "turn: 3\nside: blue\nluck: well ahead of time\n";
    fixture.post_orders(&early_orders.replace("turn: 3", "turn: 2"));
    fixture.post_and_apply(ADVANCE_ORDERS);
    fixture.apply_with_flags(early_orders, "--corrected 'turn 3'");
    fixture
        .audit_as_forum_text(CONTRADICTED_EXIT_CODE)
        .assert_remarks_contain("before the host posted its promise");
}

#[test]
fn a_correction_cannot_move_repeat_or_alter_rolls() {
    let format_orders = |rolls_yaml: &str| {
        format!("turn: 2\nside: red\nluck: bells at noon\nrolls: [{rolls_yaml}]\n")
    };
    for (applied_rolls, expected_exit_code) in [
        ("1d20 for attack, 2d6+9 for morale", CONFIRMED_EXIT_CODE),
        ("1d20 for attack, 2d6-9 for morale", UNPROVEN_EXIT_CODE),
        ("2d6+9 for morale, 1d20 for attack", UNPROVEN_EXIT_CODE),
        ("1d20 for attack, 1d20 for attack, 2d6+9 for morale", UNPROVEN_EXIT_CODE),
    ] {
        let mut fixture = ThreadFixture::new("--rules free");
        fixture.post_orders(&format_orders("1d20 for attack, 2dd6+9 for morale"));
        fixture.apply_with_flags(&format_orders(applied_rolls), "--corrected 'a slip'");
        fixture.audit_as_forum_text(expected_exit_code);
    }
}

#[test]
fn playing_only_the_valid_part_of_a_post_is_unproven() {
    let mut fixture = ThreadFixture::new(REFEREED_FLAGS);
    fixture.post_orders(&format!("{ADVANCE_ORDERS}atacks: [c4 at c5]\n"));
    fixture.apply_orders(ADVANCE_ORDERS);
    fixture.audit_as_forum_text(UNPROVEN_EXIT_CODE).assert_remarks_equal(&["2 corrected unproven"]);
}
