//! Private views by mail.

use super::JudgeFixture;
use super::parsed_mail::{ParsedMail, generate_luck_line};
use crate::support::{TWO_CROWNS_SCENARIO_YAML, TestEnv, choose_two_crowns_orders};

const SIDE_NAMES: [&str; 2] = ["north", "south"];

fn start_two_crowns_game() -> (JudgeFixture, Vec<ParsedMail>) {
    let referee_env = TestEnv::new();
    referee_env.write_file("scenario.yaml", TWO_CROWNS_SCENARIO_YAML);
    let fixture = JudgeFixture::with_referee_env(referee_env, "--scenario scenario.yaml");
    fixture
        .write_config("players:\n  ford: {north: north@example.org, south: south@example.org}\n");
    for invitation_mail in fixture.poll_and_collect_mail() {
        fixture.deliver_mail(&invitation_mail.build_bot_orders_reply());
    }
    let sent_mails = fixture.poll_and_collect_mail();
    (fixture, sent_mails)
}

fn find_report_mail_for_side<'a>(mails: &'a [ParsedMail], side: &str) -> &'a ParsedMail {
    mails
        .iter()
        .find(|mail| mail.recipient_address.starts_with(side) && mail.attached_game_text.is_some())
        .unwrap()
}

fn list_private_view_mails<'a>(mails: &'a [ParsedMail], side: &str) -> Vec<&'a ParsedMail> {
    mails
        .iter()
        .filter(|mail| {
            mail.recipient_address.starts_with(side)
                && mail.contains("do not post, quote or forward")
        })
        .collect()
}

fn send_orders(fixture: &JudgeFixture, sent_mails: &[ParsedMail], side: &str, orders_yaml: &str) {
    let turn_number = fixture.get_closed_turn_count() + 1;
    let player_reply_text =
        format!("turn: {turn_number}\nside: {side}\n{}{orders_yaml}", generate_luck_line());
    fixture
        .deliver_mail(&find_report_mail_for_side(sent_mails, side).build_reply(&player_reply_text));
}

#[test]
fn the_card_example_is_played_to_its_end_with_each_hand_sent_only_to_its_player() {
    let (fixture, mut sent_mails) = start_two_crowns_game();
    let show_side_view_json = |side: &str| {
        fixture.referee_env.run_ok(&format!("show GAME --side {side} --format json")).parse_json()
    };
    let mut private_views_json = SIDE_NAMES.map(show_side_view_json);
    for side_index in [0, 1].into_iter().cycle() {
        send_orders(
            &fixture,
            &sent_mails,
            SIDE_NAMES[side_index],
            &choose_two_crowns_orders(&private_views_json[side_index]),
        );
        sent_mails = fixture.poll_and_collect_mail();
        let previous_turn_views_json =
            std::mem::replace(&mut private_views_json, SIDE_NAMES.map(show_side_view_json));
        assert_ne!(
            private_views_json[0]["turn"], previous_turn_views_json[0]["turn"],
            "{}",
            sent_mails[0].body_text
        );
        if private_views_json[0]["over"] == true {
            break;
        }
        for ((side, private_view_json), previous_view) in
            SIDE_NAMES.iter().zip(&private_views_json).zip(&previous_turn_views_json)
        {
            let private_mails = list_private_view_mails(&sent_mails, side);
            assert_eq!(
                private_mails.len(),
                usize::from(private_view_json["salts"] != previous_view["salts"])
            );
            for card_salt in private_view_json["salts"]
                .as_object()
                .unwrap()
                .values()
                .map(|salt_json| salt_json.as_str().unwrap())
            {
                let mails_with_salt = sent_mails
                    .iter()
                    .filter(|mail| mail.concatenated_decoded_parts.contains(card_salt));
                assert!(
                    mails_with_salt
                        .map(|mail| &mail.message_id)
                        .eq(private_mails.iter().map(|mail| &mail.message_id))
                );
            }
        }
    }
    fixture.referee_env.run_ok("verify GAME").assert_contains("against the deck secret");
}

#[test]
fn private_view_waits_for_an_outage_and_is_sent_again_on_request() {
    let (fixture, sent_mails) = start_two_crowns_game();
    send_orders(&fixture, &sent_mails, "north", "actions: [draw 1]\n");
    fixture.with_maildir_outage("out", || drop(fixture.run_judge()));
    let sent_mails = fixture.poll_and_collect_mail();
    assert_eq!(SIDE_NAMES.map(|side| list_private_view_mails(&sent_mails, side).len()), [1, 0]);
    fixture.poll_expecting_no_mail();
    fixture.deliver_mail(&find_report_mail_for_side(&sent_mails, "north").build_reply("report"));
    let repeated_mails = fixture.poll_and_collect_mail();
    assert_eq!(
        list_private_view_mails(&repeated_mails, "north")[0].body_text,
        list_private_view_mails(&sent_mails, "north")[0].body_text
    );
    fixture.poll_expecting_no_mail();
}

#[test]
fn report_has_the_public_order_page() {
    let (fixture, sent_mails) = start_two_crowns_game();
    send_orders(&fixture, &sent_mails, "north", "actions: [deal 4 from court]\n");
    let sent_mails = fixture.poll_and_collect_mail();
    let decoded_report_parts =
        &find_report_mail_for_side(&sent_mails, "south").concatenated_decoded_parts;
    assert!(decoded_report_parts.contains("This page does not know your cards"));
    assert!(!decoded_report_parts.contains("Your hand from"));
}
