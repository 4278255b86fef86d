//! `verify --against` with the judge's transcript, and with exports of DiscordChatExporter.

use serde_json::{Value, json};

use super::service::format_timestamp;
use super::*;
use crate::judge::{NO_BRAIN_GAME_FLAGS, SEALED_ORDERS_GAME_FLAGS};
use crate::support::advance_clock_hours;

const CONTRADICTED_EXIT_CODE: i32 = 1;
const UNPROVEN_EXIT_CODE: i32 = 4;

/// Returns `message` with the keys that DiscordChatExporter writes. It shows a mention as a name.
fn convert_message_to_export_json(message: &MockDiscordMessage) -> Value {
    let content_with_named_mentions = [BOT_USER_ID, RED_USER_ID, BLUE_USER_ID]
        .iter()
        .fold(message.content.clone(), |message_text, user_id| {
            message_text.replace(&format!("<@{user_id}>"), "@Nick Name")
        });
    let mut message_json = json!({
        "id": message.id.to_string(), "type": "Default", "timestamp": format_timestamp(message.created_unix_time),
        "timestampEdited": message.edited_unix_time.map(format_timestamp), "callEndedTimestamp": null,
        "isPinned": false, "content": content_with_named_mentions, "attachments": [], "embeds": [], "mentions": [],
        "author": {
            "id": message.author_id.to_string(), "name": format!("user{}", message.author_id),
            "discriminator": "0000", "nickname": "Nick Name", "isBot": message.author_id == BOT_USER_ID,
        },
    });
    if let Some(replied_to_message_id) = message.replied_to_message_id {
        message_json["reference"] =
            json!({"messageId": replied_to_message_id.to_string(), "guildId": null});
    }
    message_json
}

impl DiscordFixture {
    /// Writes an export of the channel `channel_id`, and returns its file name.
    fn export_channel(&self, channel_id: u64) -> String {
        let all_messages = self.lock_server().service.messages.clone();
        let exported_messages_json: Value = all_messages
            .iter()
            .filter(|message| message.channel_id == channel_id)
            .map(convert_message_to_export_json)
            .collect();
        let file_name = format!("export-{channel_id}.json");
        let channel_json = json!({"id": channel_id.to_string(), "name": "ford"});
        self.referee_env.write_file(
            &file_name,
            format!("{{\n  \"guild\": {{\"id\": \"4\"}},\n  \"channel\": {channel_json},\n  \"messages\": {exported_messages_json:#}\n}}"),
        );
        file_name
    }

    /// Returns the file names of the exports, with the direct messages first.
    pub(super) fn export_all_channels(&self) -> String {
        let channel_ids =
            [DIRECT_CHANNEL_ID_OFFSET + BLUE_USER_ID, RED_DIRECT_CHANNEL_ID, GAME_CHANNEL_ID];
        channel_ids.map(|channel_id| self.export_channel(channel_id)).join(" ")
    }

    fn run_verify_against(&self, against_arguments: &str) -> CommandOutput {
        self.referee_env.run_turnseal(&format!("verify GAME --against {against_arguments}"))
    }

    fn modify_message(
        &self,
        message_id: u64,
        apply_modification: impl FnOnce(&mut MockDiscordMessage),
    ) {
        let messages = &mut self.lock_server().service.messages;
        apply_modification(messages.iter_mut().find(|message| message.id == message_id).unwrap());
    }
}

/// Returns a game in which Red has moved c3 to c4, the report before that, and the id of Red's message.
fn start_game_with_red_move() -> (DiscordFixture, MockDiscordMessage, u64) {
    let (fixture, report_message) = DiscordFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    advance_clock_hours(1);
    let orders_message_id =
        fixture.post_in_game_channel(RED_USER_ID, &format_red_orders("moves: [c3-c4]"));
    advance_clock_hours(1);
    fixture.poll_expecting_posts::<1>();
    fixture.run_verify_against(&fixture.export_channel(GAME_CHANNEL_ID)).assert_exit_code(0);
    (fixture, report_message, orders_message_id)
}

#[test]
fn export_with_other_orders_contradicts_the_file_even_beside_the_hosts_transcript() {
    let (fixture, _, orders_message_id) = start_game_with_red_move();
    fixture.modify_message(orders_message_id, |message| {
        message.content = message.content.replace("c3-c4", "d3-d4")
    });
    let export_file_name = fixture.export_channel(GAME_CHANNEL_ID);
    for against_arguments in [
        format!("{export_file_name} ford.transcript.json"),
        format!("ford.transcript.json {export_file_name}"),
    ] {
        fixture
            .run_verify_against(&against_arguments)
            .assert_exit_code(CONTRADICTED_EXIT_CODE)
            .assert_contains(&orders_message_id.to_string());
    }
}

#[test]
fn luck_whose_timestamp_precedes_the_commitment_is_not_confirmed() {
    let (fixture, report_message, orders_message_id) = start_game_with_red_move();
    fixture.modify_message(orders_message_id, |message| {
        message.created_unix_time = report_message.created_unix_time - 1
    });
    assert_ne!(
        fixture.run_verify_against(&fixture.export_channel(GAME_CHANNEL_ID)).exit_code,
        Some(0)
    );
}

#[test]
fn orders_from_another_author_id_confirm_nothing() {
    let (fixture, _, orders_message_id) = start_game_with_red_move();
    for author_id in [BLUE_USER_ID, BOT_USER_ID] {
        fixture.modify_message(orders_message_id, |message| message.author_id = author_id);
        assert_ne!(
            fixture.run_verify_against(&fixture.export_channel(GAME_CHANNEL_ID)).exit_code,
            Some(0)
        );
    }
}

#[test]
fn edited_message_in_an_export_neither_confirms_nor_contradicts() {
    let (initial_fixture, report_message, orders_message_id) = start_game_with_red_move();
    for (message_id, old_text, new_text) in [
        (orders_message_id, "c3-c4", "d3-d4"),
        (orders_message_id, "", ""),
        (report_message.id, "", ""),
    ] {
        let fixture = initial_fixture.clone_fixture();
        fixture.modify_message(message_id, |message| {
            (message.content, message.edited_unix_time) =
                (message.content.replace(old_text, new_text), Some(message.created_unix_time + 1));
        });
        let export_file_name = fixture.export_channel(GAME_CHANNEL_ID);
        fixture.run_verify_against(&export_file_name).assert_exit_code(UNPROVEN_EXIT_CODE);
        fixture
            .run_verify_against(&format!("{export_file_name} ford.transcript.json"))
            .assert_exit_code(0);
    }
}

#[test]
fn legal_orders_that_the_judge_passed_over_leave_the_turn_unproven() {
    let (fixture, report_message, _) = start_game_with_red_move();
    let skipped_message_id = fixture.post_in_game_channel(
        RED_USER_ID,
        &format!("My orders:\n{}", format_red_orders("moves: [d3-d4]")),
    );
    fixture.run_verify_against(&fixture.export_channel(GAME_CHANNEL_ID)).assert_exit_code(0);
    fixture.modify_message(skipped_message_id, |message| {
        message.created_unix_time = report_message.created_unix_time + 60
    });
    fixture
        .run_verify_against(&fixture.export_channel(GAME_CHANNEL_ID))
        .assert_exit_code(UNPROVEN_EXIT_CODE);
    fixture.modify_message(skipped_message_id, |message| {
        message.content = message.content.replace("```", "")
    });
    fixture.run_verify_against(&fixture.export_channel(GAME_CHANNEL_ID)).assert_exit_code(0);
}

#[test]
fn sealed_turn_needs_the_direct_messages_of_the_audited_side() {
    let (fixture, report_message) = DiscordFixture::start_game_past_setup(SEALED_ORDERS_GAME_FLAGS);
    fixture.answer_with_bot_orders(&report_message);
    fixture.poll_expecting_one_report();
    let [channel_export_file_name, red_export_file_name] = [GAME_CHANNEL_ID, RED_DIRECT_CHANNEL_ID]
        .map(|channel_id| fixture.export_channel(channel_id));
    fixture.run_verify_against(&channel_export_file_name).assert_exit_code(UNPROVEN_EXIT_CODE);
    fixture
        .run_verify_against(&format!("{channel_export_file_name} {red_export_file_name}"))
        .assert_exit_code(UNPROVEN_EXIT_CODE);
    fixture
        .run_verify_against(&format!(
            "{channel_export_file_name} {red_export_file_name} --side red"
        ))
        .assert_exit_code(0);
}

#[test]
fn mention_of_the_judge_does_not_change_what_the_audit_reads() {
    let (fixture, _) = DiscordFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    fixture.post_in_game_channel(
        RED_USER_ID,
        &format!("<@{BOT_USER_ID}> {}", format_red_orders("submit: no")),
    );
    fixture.poll_expecting_posts::<1>();
    fixture.post_in_game_channel(RED_USER_ID, &format!("<@{BOT_USER_ID}> submit: yes"));
    let report_message = fixture.poll_expecting_one_report();
    fixture.run_verify_against(&fixture.export_channel(GAME_CHANNEL_ID)).assert_exit_code(0);
    fixture.post_in_game_channel(
        BLUE_USER_ID,
        &report_message
            .generate_bot_orders_block(BLUE_USER_ID)
            .replace("luck: ", &format!("luck: <@{BOT_USER_ID}> ")),
    );
    fixture.poll_expecting_one_report();
    fixture.run_verify_against("ford.transcript.json").assert_exit_code(0);
}

#[test]
fn truncated_export_is_an_error() {
    let (fixture, ..) = start_game_with_red_move();
    let export_text = fixture.referee_env.read_file(&fixture.export_channel(GAME_CHANNEL_ID));
    fixture.referee_env.write_file("cut.json", &export_text[..export_text.len() - 40]);
    fixture
        .run_verify_against("cut.json")
        .assert_exit_code(1)
        .assert_contains("cannot read cut.json");
}
