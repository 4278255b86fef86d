//! Private views by direct message, and what the transcript may show of them.

use super::service::DiscordService;
use super::{
    DiscordFixture, GAME_CHANNEL_ID, RED_DIRECT_CHANNEL_ID, RED_USER_ID, format_red_orders,
};
use crate::support::TestEnv;

#[test]
fn hand_is_only_in_direct_messages_until_the_game_ends() {
    let referee_env = TestEnv::new();
    referee_env
        .write_file("scenario.yaml", "rules: free\ndecks: {events: [Abbey, Baron, Castle]}\n")
        .run_ok("new GAME --scenario scenario.yaml");
    let fixture = DiscordFixture::from_env_and_service(referee_env, DiscordService::default(), 0);
    fixture.answer_with_bot_orders(&fixture.poll_expecting_one_report());
    fixture.poll_expecting_one_report();
    fixture.post_in_game_channel(
        RED_USER_ID,
        &format_red_orders("next: red\nactions: [draw 1 from events]"),
    );
    let [private_view, report_message] = fixture.poll_expecting_posts();
    assert_eq!(
        (private_view.channel_id, report_message.channel_id),
        (RED_DIRECT_CHANNEL_ID, GAME_CHANNEL_ID)
    );
    let red_private_view_json =
        fixture.referee_env.run_ok("show GAME --side red --format json").parse_json();
    let held_card_name = red_private_view_json["hand"]["events"][0].as_str().unwrap();
    private_view.assert_contains(held_card_name);
    let public_order_page_html = report_message.read_attachment_text("orders-red-turn-3.html");
    assert!(public_order_page_html.contains("This page does not know your cards"));
    assert!(!public_order_page_html.contains("Your hand from"));

    let orders_code_block =
        format_red_orders(&format!("actions: [discard {held_card_name} face down]"))
            .replace("turn: 2", "turn: 3");
    fixture.send_direct_message(RED_USER_ID, &orders_code_block);
    assert!(
        !fixture
            .poll_expecting_one_report()
            .read_attachment_text("report-3.txt")
            .contains(held_card_name)
    );
    assert_eq!(fixture.get_closed_turn_count(), 3);
    let transcript_text = fixture.read_transcript_file();
    assert!(
        !transcript_text.contains("Your hand")
            && !transcript_text.contains(&format!("discard {held_card_name}"))
    );

    fixture.referee_env.run_ok("ruling GAME draw --why agreed");
    fixture.poll_expecting_one_report();
    let post_game_transcript = fixture.read_transcript_file();
    assert!(
        post_game_transcript.contains("Your hand")
            && post_game_transcript.contains(&format!("discard {held_card_name}"))
    );
    fixture.referee_env.run_ok("verify GAME --against ford.transcript.json");
}
