//! Each message takes effect once and no report is lost, whatever breaks.

use super::server::{Fault, create_rate_limit_response};
use super::service::create_api_error_response;
use super::*;
use crate::judge::{
    NO_BRAIN_GAME_FLAGS, SEALED_ORDERS_GAME_FLAGS, add_deadline_flag, advance_clock_to_missed_turn,
    advance_clock_to_reminder,
};
use crate::support::advance_clock_hours;

const POST_CHANNELS_ROUTE_PREFIX: &str = "POST /channels";

fn get_dice_seed(fixture: &DiscordFixture) -> serde_json::Value {
    fixture.referee_env.run_ok("explain GAME 2 --format json").parse_json()["seed"].clone()
}

/// Returns a game whose next poll sends a rejection, a receipt by direct message, and a report.
fn create_fixture_with_unread_posts() -> DiscordFixture {
    let (fixture, report_message) = DiscordFixture::start_game_past_setup(SEALED_ORDERS_GAME_FLAGS);
    fixture.post_in_game_channel(RED_USER_ID, "```\nturn: 2\nside: red\n```");
    fixture.answer_with_bot_orders(&report_message);
    fixture
}

#[cfg(unix)]
#[test]
fn kill_after_any_request_loses_and_repeats_nothing() {
    let initial_fixture = create_fixture_with_unread_posts();
    let control_fixture = initial_fixture.clone_fixture();
    let expected_channel_ids =
        control_fixture.poll_expecting_posts::<3>().map(|judge_post| judge_post.channel_id);
    let control_run_request_count = control_fixture.lock_server().request_count;
    assert!(control_run_request_count >= 7);
    for request_index in 0..control_run_request_count {
        let fixture = initial_fixture.clone_fixture();
        let mut locked_server_state = fixture.lock_server();
        let mut judge_process_command =
            fixture.referee_env.build_turnseal_command("judge judge.yaml --once");
        let mut judge_process =
            judge_process_command.stdout(std::process::Stdio::null()).spawn().unwrap();
        locked_server_state.pending_faults = vec![("", None); request_index];
        locked_server_state
            .pending_faults
            .push(("", Some(Fault::KillJudgeProcess(judge_process.id()))));
        drop(locked_server_state);
        assert_eq!(judge_process.wait().unwrap().code(), None);
        // Discord has now forgotten every nonce.
        advance_clock_hours(1);
        assert_eq!(
            fixture.poll_expecting_posts::<3>().map(|post| post.channel_id),
            expected_channel_ids
        );
        fixture.poll_expecting_posts::<0>();
        assert_eq!(get_dice_seed(&fixture), get_dice_seed(&control_fixture));
    }
}

#[test]
fn report_whose_response_was_lost_is_not_repeated_and_can_be_answered() {
    let (fixture, report_message) = DiscordFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    fixture.answer_with_bot_orders(&report_message);
    fixture
        .lock_server()
        .pending_faults
        .push((POST_CHANNELS_ROUTE_PREFIX, Some(Fault::LoseResponse)));
    fixture.run_judge("--once").assert_exit_code(1).assert_contains("status 502");
    let [report_message] = fixture.take_new_judge_posts().try_into().unwrap();
    advance_clock_hours(1);
    fixture.answer_with_bot_orders(&report_message);
    fixture.poll_expecting_posts::<1>()[0].assert_contains("Fingerprint: 3-");
    fixture.referee_env.run_ok("verify GAME --against ford.transcript.json");
}

#[test]
fn outage_at_any_request_loses_and_repeats_nothing() {
    let initial_fixture = create_fixture_with_unread_posts();
    let control_fixture = initial_fixture.clone_fixture();
    control_fixture.poll_expecting_posts::<3>();
    let control_run_request_count = control_fixture.lock_server().request_count;
    for request_index in 0..control_run_request_count {
        let fixture = initial_fixture.clone_fixture();
        fixture.lock_server().pending_faults = vec![("", None); request_index];
        fixture
            .lock_server()
            .pending_faults
            .push(("", Some(Fault::ReplaceResponse((503, "upstream error".into())))));
        let judge_output = fixture.run_judge("--once --format json").assert_exit_code(1);
        assert!(
            judge_output.stdout.contains("outage") && !judge_output.stdout.contains("trouble"),
            "{}",
            judge_output.stdout
        );
        assert_eq!(fixture.lock_server().request_count, request_index + 1);
        fixture.poll_expecting_posts::<3>();
        assert_eq!(get_dice_seed(&fixture), get_dice_seed(&control_fixture));
    }
}

/// The server records a violation if a request comes before its `retry_after` has passed.
#[test]
fn short_rate_limit_is_waited_out() {
    let fixture = create_fixture_with_unread_posts();
    for route_prefix in ["GET /channels", POST_CHANNELS_ROUTE_PREFIX, POST_CHANNELS_ROUTE_PREFIX] {
        fixture.lock_server().pending_faults.push((
            route_prefix,
            Some(Fault::ReplaceResponse(create_rate_limit_response(0.1, false))),
        ));
    }
    fixture.poll_expecting_posts::<3>();
    assert!(fixture.lock_server().pending_faults.is_empty());
}

#[test]
fn long_global_rate_limit_stops_later_polls_until_it_ends() {
    let fixture = create_fixture_with_unread_posts();
    fixture.lock_server().pending_faults.push((
        POST_CHANNELS_ROUTE_PREFIX,
        Some(Fault::ReplaceResponse(create_rate_limit_response(3000.0, true))),
    ));
    fixture.run_judge("--once").assert_exit_code(1).assert_contains("a rate limit lasts");
    let request_count = fixture.lock_server().request_count;
    fixture.run_judge("--once").assert_exit_code(1).assert_contains("a rate limit lasts until");
    assert_eq!(fixture.lock_server().request_count, request_count);
    advance_clock_hours(1);
    fixture.poll_expecting_posts::<3>();
}

/// The server records a violation if a route's limit or the global limit is exceeded.
#[test]
fn burst_of_requests_stays_within_the_rate_limits() {
    let (fixture, _) = DiscordFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    for _ in 0..12 {
        fixture.post_in_game_channel(RED_USER_ID, &format!("<@{BOT_USER_ID}> help"));
    }
    fixture.poll_expecting_posts::<12>();
    for _ in 0..6000 {
        fixture.post_in_game_channel(SPECTATOR_USER_ID, "spam");
    }
    let request_count = fixture.lock_server().request_count;
    fixture.poll_expecting_posts::<0>();
    assert!(fixture.lock_server().request_count - request_count > 60);
}

#[test]
fn orders_are_found_at_any_position_in_a_long_backlog() {
    let (initial_fixture, _) = DiscordFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    initial_fixture.poll_expecting_posts::<0>();
    for (earlier_count, later_count) in
        [(0, 99), (0, 100), (99, 100), (100, 100), (150, 180), (250, 0)]
    {
        let fixture = initial_fixture.clone_fixture();
        let post_chat = |message_count| {
            (0..message_count).map(|_| fixture.post_in_game_channel(BLUE_USER_ID, "chat")).last()
        };
        post_chat(earlier_count);
        fixture.post_in_game_channel(RED_USER_ID, &format_red_orders(""));
        post_chat(later_count);
        fixture.poll_expecting_posts::<1>()[0].assert_contains("Fingerprint: 2-");
        fixture.poll_expecting_posts::<0>();
    }
}

#[test]
fn refused_direct_message_is_replaced_by_a_notice_without_the_orders() {
    let (fixture, report_message) = DiscordFixture::start_game_past_setup(SEALED_ORDERS_GAME_FLAGS);
    fixture.lock_server().service.users_refusing_direct_messages.insert(RED_USER_ID);
    fixture.send_direct_message(RED_USER_ID, &format_red_orders("say: ambush"));
    let [notice_message] = fixture.poll_expecting_posts();
    notice_message.assert_contains("was accepted").assert_contains("Allow direct messages");
    assert!(
        notice_message.channel_id == GAME_CHANNEL_ID
            && !notice_message.contains("ambush")
            && notice_message.files.is_empty()
    );
    fixture.poll_expecting_posts::<0>();
    fixture
        .send_direct_message(BLUE_USER_ID, &report_message.generate_bot_orders_block(BLUE_USER_ID));
    fixture.poll_expecting_posts::<1>()[0].assert_contains("Fingerprint: 2-");
}

#[test]
fn unreadable_channel_is_named_and_suspends_the_deadline() {
    type FaultSetter = fn(&mut DiscordService, bool);
    let fault_setters_and_errors: [(FaultSetter, _); 3] = [
        (
            |mock_discord_service, is_set| mock_discord_service.lacks_content_intent = is_set,
            "lacks the Message Content intent",
        ),
        (
            |mock_discord_service, is_set| mock_discord_service.lacks_history_permission = is_set,
            "Read Message History",
        ),
        (
            |mock_discord_service, is_set| {
                mock_discord_service.forbidden_channel_ids =
                    is_set.then_some(GAME_CHANNEL_ID).into_iter().collect()
            },
            "cannot read channel 10",
        ),
    ];
    for (set_fault, expected_error) in fault_setters_and_errors {
        let (fixture, report_message) =
            DiscordFixture::start_game_past_setup(&add_deadline_flag(NO_BRAIN_GAME_FLAGS));
        advance_clock_to_reminder();
        fixture.poll_expecting_posts::<1>();
        fixture.answer_with_bot_orders(&report_message);
        set_fault(&mut fixture.lock_server().service, true);
        advance_clock_to_missed_turn();
        let original_game_text = fixture.referee_env.read_game_file();
        fixture.run_judge("--once").assert_exit_code(1).assert_contains(expected_error);
        assert_eq!(fixture.referee_env.read_game_file(), original_game_text);
        set_fault(&mut fixture.lock_server().service, false);
        assert!(
            !fixture.poll_expecting_posts::<1>()[0]
                .assert_contains("Fingerprint: 2-")
                .contains("missed")
        );
    }
}

#[test]
fn every_turn_is_reported_after_posting_was_forbidden() {
    let (fixture, report_message) = DiscordFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    fixture.answer_with_bot_orders(&report_message);
    let missing_permissions_fault =
        Fault::ReplaceResponse(create_api_error_response(403, 50013, "Missing Permissions"));
    fixture
        .lock_server()
        .pending_faults
        .push((POST_CHANNELS_ROUTE_PREFIX, Some(missing_permissions_fault)));
    fixture.run_judge("--once").assert_exit_code(1).assert_contains("Attach Files");
    fixture.referee_env.run_ok("ruling GAME draw --why agreed");
    let [second_report, third_report] = fixture.poll_expecting_posts();
    second_report.assert_contains("Fingerprint: 2-");
    third_report.assert_contains("Fingerprint: 3-");
}

#[test]
fn report_that_automod_blocks_is_set_aside_until_resend() {
    let (fixture, report_message) = DiscordFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    fixture.answer_with_bot_orders(&report_message);
    let automod_block_fault = Fault::ReplaceResponse(create_api_error_response(
        400,
        200_000,
        "Message was blocked by automatic moderation",
    ));
    fixture
        .lock_server()
        .pending_faults
        .push((POST_CHANNELS_ROUTE_PREFIX, Some(automod_block_fault)));
    for _ in 0..2 {
        fixture.run_judge("--once").assert_exit_code(1).assert_contains("automatic moderation");
    }
    assert!(fixture.take_new_judge_posts().is_empty());
    fixture.run_judge("--once --resend").assert_exit_code(0);
    assert_eq!(fixture.take_new_judge_posts()[0].notified_user_ids, [BLUE_USER_ID].into());
}

#[test]
fn direct_message_waits_for_a_damaged_game_and_a_lost_cursor_repeats_nothing() {
    let (fixture, _) = DiscordFixture::start_game_past_setup(SEALED_ORDERS_GAME_FLAGS);
    fixture.referee_env.run_ok(&format!("new mill.turnseal {SEALED_ORDERS_GAME_FLAGS}"));
    fixture
        .write_config(&format!("{PLAYERS_CONFIG_YAML}  mill: {{channel: 11, red: 21, blue: 23}}"));
    fixture.poll_expecting_posts::<2>();
    let game_text = fixture.referee_env.read_game_file();
    fixture.referee_env.write_file(GAME_FILE_NAME, "damaged");
    fixture.send_direct_message(RED_USER_ID, &format_red_orders("game: ford"));
    fixture.run_judge("--once").assert_exit_code(1).assert_contains("may be for a damaged game");
    fixture.referee_env.write_file(GAME_FILE_NAME, game_text);
    fixture.poll_expecting_posts::<1>()[0].assert_contains("are sealed");

    let cursor_path =
        fixture.referee_env.list_files().into_iter().find(|path| path.ends_with("mailbox.json"));
    std::fs::remove_file(cursor_path.unwrap()).unwrap();
    fixture.poll_expecting_posts::<0>();
}

#[test]
fn direct_messages_from_before_the_invitation_are_left_alone() {
    let fixture = DiscordFixture::new(NO_BRAIN_GAME_FLAGS);
    fixture.send_direct_message(RED_USER_ID, &format_red_orders("say: for an earlier game"));
    fixture.poll_expecting_posts::<2>();
    fixture.poll_expecting_posts::<0>();
}
