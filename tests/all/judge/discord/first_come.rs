//! `turn-order: any` on Discord.

use super::{BLUE_USER_ID, DiscordFixture, RED_USER_ID};
use crate::first_come::{FIRST_COME_TURN_FLAGS, format_turn_claim_orders};

#[test]
fn earlier_message_takes_the_turn_in_any_channel_and_the_transcript_confirms_it() {
    let (fixture, _) = DiscordFixture::start_game_past_setup(FIRST_COME_TURN_FLAGS);
    let format_block = |side| {
        format!("```\n{}```", format_turn_claim_orders(2, side, &format!("luck: words of {side}")))
    };
    fixture.send_direct_message(BLUE_USER_ID, &format_block("blue"));
    fixture.post_in_game_channel(RED_USER_ID, &format_block("red"));
    let [refusal_message, report_message] = fixture.poll_expecting_posts();
    refusal_message.assert_contains("Blue took turn 2 first");
    assert_eq!(Vec::from_iter(report_message.notified_user_ids), [RED_USER_ID, BLUE_USER_ID]);
    fixture.post_in_game_channel(
        RED_USER_ID,
        &format!("```\n{}```", format_turn_claim_orders(3, "red", "luck: fresh words")),
    );
    fixture.poll_expecting_posts::<1>();
    fixture
        .referee_env
        .run_ok("verify GAME --against ford.transcript.json")
        .assert_contains("It came after Blue had taken the turn.");
}
