//! With `turn-order: any`, the host must take the posts in the order posted.

use super::{CONFIRMED_EXIT_CODE, CONTRADICTED_EXIT_CODE, ThreadFixture, UNPROVEN_EXIT_CODE};
use crate::first_come::{FIRST_COME_TURN_FLAGS, format_turn_claim_orders};

/// Posts Red's claim with `extra_red_order_lines`, and then Blue's. Returns the fixture and both claims.
fn post_red_and_blue_turn_claims(extra_red_order_lines: &str) -> (ThreadFixture, [String; 2]) {
    let mut fixture = ThreadFixture::new(FIRST_COME_TURN_FLAGS);
    let claim_orders_yamls = [
        format_turn_claim_orders(
            2,
            "red",
            &format!("luck: bells at noon\n{extra_red_order_lines}"),
        ),
        format_turn_claim_orders(2, "blue", "luck: geese on the pond"),
    ];
    claim_orders_yamls.iter().for_each(|claim_orders_yaml| fixture.post_orders(claim_orders_yaml));
    (fixture, claim_orders_yamls)
}

fn create_playing_host_fixture() -> ThreadFixture {
    ThreadFixture::new(&format!(
        "{FIRST_COME_TURN_FLAGS} --set sides=red,blue,green --as red --guest blue"
    ))
}

#[test]
fn taking_the_first_post_is_confirmed() {
    let (mut fixture, [red_claim, _]) = post_red_and_blue_turn_claims("");
    fixture.apply_orders(&red_claim);
    fixture.post_and_apply(&format_turn_claim_orders(3, "red", "luck: a second turn running"));
    fixture
        .audit_as_forum_text(CONFIRMED_EXIT_CODE)
        .assert_remarks_equal(&["2 late"])
        .assert_remarks_contain("Red had taken");
    fixture.audit_mailbox(CONFIRMED_EXIT_CODE);
}

#[test]
fn taking_the_second_post_is_contradicted_with_the_dice_that_were_avoided() {
    let (mut fixture, [red_claim, blue_claim]) = post_red_and_blue_turn_claims("");
    let expected_dice = fixture.preview_dice(&red_claim);
    fixture.apply_orders(&blue_claim);
    let audit_json = fixture
        .audit_as_forum_text(CONTRADICTED_EXIT_CODE)
        .assert_remarks_equal(&["2 passed-over contradicted"]);
    assert_eq!(*audit_json.get_remark_hypothetical_dice(), expected_dice);
    fixture.assert_verdict("--against thread.txt --side blue", CONTRADICTED_EXIT_CODE);
    fixture.audit_mailbox(CONTRADICTED_EXIT_CODE);
}

#[test]
fn mails_with_no_order_are_unproven() {
    let (mut fixture, [_, blue_claim]) = post_red_and_blue_turn_claims("");
    fixture.apply_orders(&blue_claim);
    let mailbox_text = fixture.render_mails(false, |message_index| message_index).concat();
    fixture
        .audit_text(&mailbox_text, UNPROVEN_EXIT_CODE)
        .assert_remarks_contain("which message came first");
}

#[test]
fn faulty_or_unconfirmed_first_post_takes_no_turn() {
    for (extra_red_order_lines, expected_remark) in
        [("next: nobody", "2 refused"), ("submit: no", "2 held")]
    {
        let (mut fixture, [_, blue_claim]) = post_red_and_blue_turn_claims(extra_red_order_lines);
        fixture.apply_orders(&blue_claim);
        fixture.audit_as_forum_text(CONFIRMED_EXIT_CODE).assert_remarks_equal(&[expected_remark]);
    }
}

#[test]
fn held_post_takes_effect_only_when_it_is_confirmed() {
    let (mut fixture, [red_claim, _]) = post_red_and_blue_turn_claims("submit: no");
    fixture.post_reply_to_host("red", "submit: yes\n".into());
    fixture.apply_orders(&red_claim.replace("submit: no", ""));
    fixture
        .audit_mailbox(CONTRADICTED_EXIT_CODE)
        .assert_remarks_equal(&["2 passed-over contradicted"]);
}

#[test]
fn ruling_after_one_legal_post_is_contradicted() {
    let mut fixture = ThreadFixture::new(FIRST_COME_TURN_FLAGS);
    fixture.post_orders(&format_turn_claim_orders(2, "red", "luck: bells at noon"));
    fixture.run_and_post("ruling GAME rewind 1 --why mistake");
    fixture
        .audit_as_forum_text(CONTRADICTED_EXIT_CODE)
        .assert_remarks_equal(&["2 voided contradicted"]);
}

#[test]
fn playing_host_is_confirmed_for_a_guests_turn_and_its_own() {
    let mut fixture = create_playing_host_fixture();
    fixture.post_orders(&format_turn_claim_orders(2, "green", "luck: sent too early"));
    fixture.post_orders(&format_turn_claim_orders(2, "blue", ""));
    fixture.apply_orders(&format_turn_claim_orders(2, "green", "luck: sent too early"));
    fixture.post_and_apply("turn: 2\nside: green\nluck: sent in time\n");
    fixture.apply_orders(&format_turn_claim_orders(3, "red", ""));
    fixture.post_orders(&format_turn_claim_orders(3, "blue", ""));
    fixture.post_and_apply("turn: 3\nside: blue\nluck: for the host\n");
    fixture.audit_as_forum_text(CONFIRMED_EXIT_CODE).assert_remarks_equal(&["2 late", "3 late"]);
    fixture.audit_mailbox(CONFIRMED_EXIT_CODE);
}

#[test]
fn playing_host_who_claims_after_a_guests_post_is_unproven() {
    let mut fixture = create_playing_host_fixture();
    fixture.post_orders(&format_turn_claim_orders(2, "green", ""));
    fixture.apply_orders(&format_turn_claim_orders(2, "red", ""));
    fixture.post_and_apply("turn: 2\nside: blue\nluck: for the host\n");
    fixture
        .audit_as_forum_text(UNPROVEN_EXIT_CODE)
        .assert_remarks_equal(&["2 passed-over unproven"]);
}

#[test]
fn playing_host_who_uses_the_luck_in_a_claim_is_contradicted() {
    let mut fixture = create_playing_host_fixture();
    fixture.post_orders(&format_turn_claim_orders(2, "blue", "luck: sent too early"));
    fixture.apply_orders(&format_turn_claim_orders(2, "blue", ""));
    fixture.post_and_apply("turn: 2\nside: blue\nluck: sent too early\n");
    fixture
        .audit_as_forum_text(CONTRADICTED_EXIT_CODE)
        .assert_remarks_equal(&["2 early-luck contradicted"]);
}
