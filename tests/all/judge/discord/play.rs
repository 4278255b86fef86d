//! What players see on Discord when nothing fails.

use std::collections::BTreeSet;

use super::*;
use crate::judge::{
    NO_BRAIN_GAME_FLAGS, SEALED_ORDERS_GAME_FLAGS, add_deadline_flag, advance_clock_to_missed_turn,
    advance_clock_to_reminder,
};

fn play_whole_game(scenario_name: &str) {
    let fixture = DiscordFixture::new(&format!("--scenario {scenario_name}"));
    for closed_turn_count in 0.. {
        let report_message = fixture.poll_expecting_one_report();
        assert_eq!(
            report_message.read_attachment_text(GAME_FILE_NAME),
            fixture.referee_env.read_game_file()
        );
        assert_eq!(
            (report_message.channel_id, report_message.open_attached_game().log().closed()),
            (GAME_CHANNEL_ID, closed_turn_count)
        );
        let fingerprint_label_with_turn = format!("Fingerprint: {closed_turn_count}-");
        report_message.assert_contains(&fingerprint_label_with_turn);
        assert!(
            report_message
                .read_attachment_text(&format!("report-{closed_turn_count}.txt"))
                .contains(&fingerprint_label_with_turn)
        );
        assert!(
            closed_turn_count == 0 || report_message.files["board.png"].starts_with(b"\x89PNG")
        );
        let pending_actions = fixture.referee_env.list_pending_actions();
        let awaited_user_ids: BTreeSet<_> =
            pending_actions
                .iter()
                .map(|pending_action_text| {
                    if pending_action_text.starts_with("red") { RED_USER_ID } else { BLUE_USER_ID }
                })
                .collect();
        assert_eq!(report_message.notified_user_ids, awaited_user_ids);
        let attached_order_page_count =
            report_message.files.keys().filter(|file_name| file_name.ends_with(".html")).count();
        assert_eq!(
            attached_order_page_count,
            pending_actions.iter().filter(|action| action.contains("orders")).count(),
            "{pending_actions:?}"
        );
        if report_message.open_attached_game().is_over() {
            break;
        }
        fixture.post_in_game_channel(SPECTATOR_USER_ID, "Good turn: which side wins?");
        fixture.answer_with_bot_orders(&report_message);
    }
    fixture.poll_expecting_posts::<0>();
    assert!(fixture.get_closed_turn_count() > 1);
    fixture.referee_env.run_ok("verify GAME --against ford.transcript.json");
    fixture.referee_env.run_ok(&format!("verify GAME --against {}", fixture.export_all_channels()));
}

#[test]
fn whole_game_of_no_brain_is_played_and_audited() {
    play_whole_game("shield-wall");
}

#[test]
fn whole_game_of_trial_by_battle_is_played_and_audited() {
    play_whole_game("open-field");
}

#[test]
fn whole_game_of_skirmish_is_played_and_audited() {
    play_whole_game("crossroads");
}

#[test]
fn only_a_players_own_code_block_is_acted_on() {
    let (fixture, _) = DiscordFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    let orders_code_block = format_red_orders("moves: [c3-c4]");
    fixture.post_in_game_channel(SPECTATOR_USER_ID, &orders_code_block);
    fixture.post_in_game_channel(
        RED_USER_ID,
        &format!("> {}", orders_code_block.replace('\n', "\n> ")),
    );
    for chat_text in ["I might move c3 to c4.", "help", "report", "```\nsome ASCII art\n```", ""] {
        fixture.post_in_game_channel(RED_USER_ID, chat_text);
    }
    fixture.poll_expecting_posts::<0>();

    fixture.post_in_game_channel(BLUE_USER_ID, &format_red_orders("concede: true"));
    let unfenced_id =
        fixture.post_in_game_channel(RED_USER_ID, &orders_code_block.replace("```", ""));
    let [blue_answer, red_answer] = fixture.poll_expecting_posts();
    blue_answer.assert_contains("you play Blue");
    assert_eq!(
        red_answer.assert_contains("not in a code block").replied_to_message_id,
        Some(unfenced_id)
    );
    assert!(red_answer.notified_user_ids.is_empty() && fixture.get_closed_turn_count() == 1);

    fixture.post_in_game_channel(
        RED_USER_ID,
        &format!(
            "Here goes!{} Sorry for the wait.",
            orders_code_block.replace("```\n", "```").replace("\n```", "```")
        ),
    );
    let [report_message] = fixture.poll_expecting_posts();
    assert!(report_message.read_attachment_text("report-2.txt").contains("c3 to c4"));
}

#[test]
fn chat_that_may_amend_the_code_block_holds_it() {
    let (fixture, _) = DiscordFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    fixture.post_in_game_channel(
        RED_USER_ID,
        &format!("{}\nActually, move d3 instead.", format_red_orders("moves: [c3-c4]")),
    );
    fixture.poll_expecting_posts::<1>()[0].assert_contains("have not been played");
    assert_eq!(fixture.get_closed_turn_count(), 1);
}

#[test]
fn held_orders_are_played_only_after_their_own_echo() {
    let (fixture, _) = DiscordFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    fixture.post_in_game_channel(RED_USER_ID, &format_red_orders("submit: no\nmoves: [c3-c4]"));
    let [first_echo] = fixture.poll_expecting_posts();
    assert!(first_echo.assert_contains("c3 to c4").files.contains_key("board.png"));
    fixture.send_direct_message(RED_USER_ID, &format_red_orders("submit: no\nmoves: [d3-d4]"));
    fixture.post_in_game_channel(RED_USER_ID, "submit: yes");
    let [second_echo, question_post] = fixture.poll_expecting_posts();
    question_post.assert_contains("earlier orders");
    assert_eq!([second_echo.channel_id, question_post.channel_id], [RED_DIRECT_CHANNEL_ID; 2]);
    fixture.post_reply(RED_USER_ID, &first_echo, "submit: yes");
    fixture.poll_expecting_posts::<1>()[0].assert_contains("earlier orders");
    fixture.post_in_game_channel(RED_USER_ID, "submit: yes");
    assert!(
        fixture.poll_expecting_posts::<1>()[0]
            .read_attachment_text("report-2.txt")
            .contains("d3 to d4")
    );
    fixture.referee_env.run_ok("verify GAME --against ford.transcript.json");
}

#[test]
fn sealed_orders_stay_out_of_the_channel_and_the_transcript_until_played() {
    let (fixture, report_message) = DiscordFixture::start_game_past_setup(SEALED_ORDERS_GAME_FLAGS);
    fixture.send_direct_message(RED_USER_ID, &format_red_orders("say: ambush at dawn"));
    fixture.send_direct_message(RED_USER_ID, &format_red_orders("ambush: at noon"));
    fixture.send_direct_message(RED_USER_ID, "```\nturn: 3\nside: red\nsay: next plan\n```");
    fixture.post_in_game_channel(BLUE_USER_ID, &format!("<@{BOT_USER_ID}> report"));
    let [receipt_post, rejection_post, _, report_copy] = fixture.poll_expecting_posts();
    receipt_post.assert_contains("are sealed").assert_contains("ambush at dawn");
    assert_eq!([receipt_post.channel_id, rejection_post.channel_id], [RED_DIRECT_CHANNEL_ID; 2]);
    assert!(report_copy.notified_user_ids.is_empty());
    let report_attachment_texts =
        report_copy.files.values().map(|bytes| String::from_utf8_lossy(bytes).into_owned());
    assert!(
        report_attachment_texts
            .chain([report_copy.content.clone(), fixture.read_transcript_file()])
            .all(|text| !text.contains("ambush"))
    );

    let voided_fixture = fixture.clone_fixture();
    voided_fixture.referee_env.run_ok("ruling GAME rewind 1 --why again");
    voided_fixture.poll_expecting_posts::<1>();
    assert!(!voided_fixture.read_transcript_file().contains("ambush"));

    fixture
        .send_direct_message(BLUE_USER_ID, &report_message.generate_bot_orders_block(BLUE_USER_ID));
    assert!(
        fixture.poll_expecting_posts::<1>()[0]
            .read_attachment_text("report-2.txt")
            .contains("ambush at dawn")
    );
    assert!(
        fixture.read_transcript_file().contains("ambush at dawn")
            && !fixture.read_transcript_file().contains("next plan")
    );
}

#[test]
fn receipt_for_sealed_orders_in_the_channel_is_a_direct_message() {
    let (fixture, _) = DiscordFixture::start_game_past_setup(SEALED_ORDERS_GAME_FLAGS);
    fixture.post_in_game_channel(RED_USER_ID, &format_red_orders(""));
    let [receipt_post] = fixture.poll_expecting_posts();
    receipt_post.assert_contains("are sealed").assert_contains("other players can read it");
    assert_eq!(receipt_post.channel_id, RED_DIRECT_CHANNEL_ID);
}

#[test]
fn text_as_first_read_counts_and_each_edit_is_answered_once() {
    let (fixture, _) = DiscordFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    let chat_message_id = fixture.post_in_game_channel(RED_USER_ID, "Thinking.");
    fixture.poll_expecting_posts::<0>();
    fixture.edit_message(chat_message_id, &format_red_orders("moves: [e3-e4]"));
    fixture.poll_expecting_posts::<1>()[0].assert_contains("the edit changes nothing");

    let orders_message_id =
        fixture.post_in_game_channel(RED_USER_ID, &format_red_orders("moves: [d3-d4]"));
    fixture.edit_message(orders_message_id, &format_red_orders("moves: [c3-c4]"));
    assert!(
        fixture.poll_expecting_posts::<1>()[0]
            .read_attachment_text("report-2.txt")
            .contains("c3 to c4")
    );
    let played_game_text = fixture.referee_env.read_game_file();
    for move_notation in ["f3-f4", "d3-d4"] {
        fixture.edit_message(
            orders_message_id,
            &format_red_orders(&format!("moves: [{move_notation}]")),
        );
        let [answer_post] = fixture.poll_expecting_posts();
        assert_eq!(
            answer_post.assert_contains("The first text counts").replied_to_message_id,
            Some(orders_message_id)
        );
        fixture.poll_expecting_posts::<0>();
    }
    assert_eq!(fixture.referee_env.read_game_file(), played_game_text);
    fixture.referee_env.run_ok("verify GAME --against ford.transcript.json");
}

#[test]
fn edit_of_held_orders_drops_them() {
    let (fixture, _) = DiscordFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    let orders_code_block = format_red_orders("submit: no\nmoves: [c3-c4]");
    let orders_message_id = fixture.send_direct_message(RED_USER_ID, &orders_code_block);
    fixture.poll_expecting_posts::<1>();
    fixture.edit_message(orders_message_id, &orders_code_block.replace("c3-c4", "d3-d4"));
    fixture.poll_expecting_posts::<1>()[0].assert_contains("are dropped");
    fixture.send_direct_message(RED_USER_ID, "submit: yes");
    fixture.poll_expecting_posts::<1>()[0].assert_contains("No orders are held");
}

#[test]
fn orders_outside_a_code_block_drop_held_orders() {
    let (fixture, _) = DiscordFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    fixture.post_in_game_channel(RED_USER_ID, &format_red_orders("submit: no\nmoves: [c3-c4]"));
    fixture
        .post_in_game_channel(RED_USER_ID, &format_red_orders("moves: [d3-d4]").replace("```", ""));
    fixture.poll_expecting_posts::<2>()[1].assert_contains("are dropped");
    fixture.post_in_game_channel(RED_USER_ID, "submit: yes");
    fixture.poll_expecting_posts::<1>()[0].assert_contains("No orders are held");
}

#[test]
fn luck_posted_before_the_report_is_spent() {
    let (fixture, report_message) = DiscordFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    fixture.answer_with_bot_orders(&report_message);
    fixture.post_in_game_channel(
        BLUE_USER_ID,
        &format!("```\nturn: 3\nside: blue\n{}```", generate_luck_line()),
    );
    let [rejection_post, _] = fixture.poll_expecting_posts();
    rejection_post.assert_contains("this luck is spent");
    assert_eq!(fixture.get_closed_turn_count(), 2);
}

#[test]
fn players_text_notifies_nobody() {
    let (fixture, _) = DiscordFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    let mention_markup = format!("@everyone <@{SPECTATOR_USER_ID}> <@{RED_USER_ID}>");
    fixture.post_in_game_channel(
        RED_USER_ID,
        &format_red_orders(&format!("moves: ['{mention_markup}']")),
    );
    fixture
        .post_in_game_channel(RED_USER_ID, &format_red_orders(&format!("say: '{mention_markup}'")));
    let [rejection_post, report_message] = fixture.poll_expecting_posts();
    assert!(rejection_post.assert_contains("everyone").notified_user_ids.is_empty());
    assert_eq!(report_message.notified_user_ids, [BLUE_USER_ID].into());
}

#[test]
fn answer_over_the_length_limit_is_attached() {
    let (fixture, _) = DiscordFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    let unknown_key_yaml_lines: String =
        (0..40).map(|key_index| format!("unknown-key-{key_index}: {}\n", "x".repeat(25))).collect();
    fixture.post_in_game_channel(
        RED_USER_ID,
        &format_red_orders(&format!("{unknown_key_yaml_lines}moves: [c3-c4]")),
    );
    let [answer_post] = fixture.poll_expecting_posts();
    assert!(
        answer_post
            .assert_contains("Nothing in your message")
            .read_attachment_text("message.txt")
            .len()
            > 2000
    );
}

#[test]
fn orders_in_a_file_are_answered_and_not_played() {
    let (fixture, _) = DiscordFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    let file_bytes_by_name = [("message.txt".into(), format_red_orders("").into_bytes())].into();
    let orders_file_message = MockDiscordMessage {
        channel_id: GAME_CHANNEL_ID,
        author_id: RED_USER_ID,
        files: file_bytes_by_name,
        ..Default::default()
    };
    fixture.lock_server().service.add_message(orders_file_message);
    fixture.poll_expecting_posts::<1>()[0].assert_contains("I do not read files");
}

#[test]
fn direct_message_of_a_player_with_two_games_must_identify_its_game() {
    let (fixture, report_message) = DiscordFixture::start_game_past_setup(SEALED_ORDERS_GAME_FLAGS);
    fixture.referee_env.run_ok(&format!("new mill.turnseal {SEALED_ORDERS_GAME_FLAGS}"));
    fixture
        .write_config(&format!("{PLAYERS_CONFIG_YAML}  mill: {{channel: 11, red: 21, blue: 23}}"));
    fixture.poll_expecting_posts::<2>();
    let read_games = || {
        ["ford", "mill"]
            .map(|game_name| fixture.referee_env.read_file(&format!("{game_name}.turnseal")))
    };
    let [ford_text, mill_text] = read_games();
    fixture.send_direct_message(RED_USER_ID, &format_red_orders("say: for which game"));
    fixture.poll_expecting_posts::<1>()[0].assert_contains("You play several games");
    fixture.send_direct_message(
        RED_USER_ID,
        &report_message
            .generate_bot_orders_block(RED_USER_ID)
            .replace("side:", "submit: no\nside:"),
    );
    let [echo_post] = fixture.poll_expecting_posts();
    assert_eq!(read_games(), [&*ford_text, &*mill_text]);
    fixture.post_reply(RED_USER_ID, &echo_post, "submit: yes");
    fixture.poll_expecting_posts::<1>()[0].assert_contains("are sealed");
    assert!(read_games()[0] != ford_text && read_games()[1] == mill_text);
}

#[test]
fn late_player_is_reminded_and_then_misses_the_turn() {
    let (fixture, _) =
        DiscordFixture::start_game_past_setup(&add_deadline_flag(NO_BRAIN_GAME_FLAGS));
    advance_clock_to_reminder();
    let [reminder_post] = fixture.poll_expecting_posts();
    assert_eq!(
        reminder_post.assert_contains("you miss the turn").notified_user_ids,
        [RED_USER_ID].into()
    );
    fixture.poll_expecting_posts::<0>();
    advance_clock_to_missed_turn();
    let [report_message] = fixture.poll_expecting_posts();
    assert_eq!(
        report_message.assert_contains("You missed turn 2").notified_user_ids,
        [BLUE_USER_ID].into()
    );
    fixture.answer_with_bot_orders(&report_message);
    fixture.poll_expecting_posts::<1>();
    fixture.referee_env.run_ok("verify GAME --against ford.transcript.json");
}

#[test]
fn new_channel_gets_an_invitation_and_its_history_is_not_played() {
    let (fixture, _) = DiscordFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    fixture.post_in_channel(11, RED_USER_ID, &format_red_orders("concede: true"));
    fixture.write_config(&PLAYERS_CONFIG_YAML.replace("10", "11"));
    let [help_post, invitation_post] = fixture.poll_expecting_posts();
    assert_eq!(
        [help_post.channel_id, invitation_post.assert_contains("You are invited").channel_id],
        [11; 2]
    );
    fixture.poll_expecting_posts::<0>();
    fixture.post_in_channel(11, RED_USER_ID, &format_red_orders(""));
    assert!(!fixture.poll_expecting_one_report().open_attached_game().is_over());
}
