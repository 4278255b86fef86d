//! Each mail takes effect once and no report is lost, whatever breaks.

use std::fs;
use std::time::Duration;

use super::parsed_mail::{JUDGE_ADDRESS, PLAYERS_CONFIG_YAML};
use super::{
    JudgeFixture, NO_BRAIN_GAME_FLAGS, SEALED_ORDERS_GAME_FLAGS,
    build_delivery_status_notification, expect_mail_count, expect_red_and_blue_mails,
    remove_mail_header,
};
use crate::support::{GAME_FILE_NAME, advance_clock_hours};

#[test]
fn a_mail_delivered_again_has_no_second_effect() {
    let (fixture, [red_report, _]) = JudgeFixture::start_game_past_setup(SEALED_ORDERS_GAME_FLAGS);
    let (first_mail, second_mail) = (
        red_report.build_bot_orders_reply(),
        red_report
            .build_reply(&red_report.generate_bot_orders().replace("say:", "say: rather this")),
    );
    [&first_mail, &second_mail, &first_mail]
        .into_iter()
        .for_each(|raw_mail| fixture.deliver_mail(raw_mail));
    let [_, last_receipt_mail] = expect_mail_count(fixture.poll_and_collect_mail());
    last_receipt_mail.assert_contains("rather this");
    fixture.assert_mail_ignored(
        &format!("Received: by another.example.org\n{first_mail}").replace('\n', "\r\n"),
    );

    let mailbox_cursor_path =
        fixture.list_state_files().into_iter().find(|path| path.ends_with("mailbox.json"));
    fs::write(mailbox_cursor_path.unwrap(), "lost").unwrap();
    fixture.assert_mail_ignored(&first_mail);
}

#[test]
fn two_mails_with_one_id_or_with_none_are_both_read() {
    let (fixture, [red_report, _]) = JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    let help_request_mail = red_report.build_reply("help");
    for mail_variant in
        [help_request_mail.clone(), remove_mail_header("Message-ID:", &help_request_mail)]
    {
        fixture.deliver_expecting_reply_only(&mail_variant).assert_contains("To play, reply");
        fixture
            .deliver_expecting_reply_only(&mail_variant.replacen("\nhelp\n", "\nhello\n", 1))
            .assert_contains("no orders here");
    }
}

#[test]
fn the_same_orders_in_a_new_mail_are_only_acknowledged() {
    let (fixture, [red_report, _]) = JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    let orders_yaml = red_report.generate_bot_orders();
    fixture.deliver_mail(&red_report.build_reply(&orders_yaml));
    fixture.poll_expecting_red_and_blue_mails();
    fixture
        .deliver_expecting_reply_only(&red_report.build_reply(&orders_yaml))
        .assert_contains("already has");
}

#[test]
fn mail_that_a_mail_client_has_moved_is_read_once() {
    let (fixture, [red_report, _]) = JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    fixture.deliver_mail(&red_report.build_bot_orders_reply());
    for mail_path in fixture.list_files_in_directory("in/new") {
        let moved_mail_path = format!("in/cur/{};2,S", mail_path.file_name().unwrap().display());
        fs::rename(mail_path, fixture.referee_env.get_path(&moved_mail_path)).unwrap();
    }
    assert!(!fixture.run_judge().assert_exit_code(0).stdout.contains("ignored"));
    expect_red_and_blue_mails(fixture.drain_outbox());
}

/// `ulimit -f` kills the judge at the first write past `file_size_limit_blocks` blocks of 512
/// or 1,024 bytes.
#[cfg(unix)]
#[test]
fn crash_at_any_write_loses_and_repeats_nothing() {
    let (initial_fixture, [red_report, _]) =
        JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    initial_fixture.deliver_mail(&red_report.build_bot_orders_reply());
    let get_dice_seed = |fixture: &JudgeFixture| {
        fixture.referee_env.run_ok("explain GAME 2 --format json").parse_json()["seed"].clone()
    };
    let (control_fixture, mut turn_numbers_at_crash) =
        (initial_fixture.clone_fixture(), Vec::new());
    control_fixture.poll_expecting_red_and_blue_mails();
    for file_size_limit_blocks in
        [0, 2, control_fixture.referee_env.read_game_file().len() / 512 + 2]
    {
        let fixture = initial_fixture.clone_fixture();
        let shell_script = format!(
            "ulimit -c 0; ulimit -f {file_size_limit_blocks}; exec turnseal judge judge.yaml --once"
        );
        assert_eq!(fixture.referee_env.run_shell(&shell_script).exit_code, None);
        turn_numbers_at_crash.push(fixture.get_closed_turn_count());
        fixture.poll_expecting_red_and_blue_mails()[1]
            .assert_contains("Your orders are due for turn 3");
        fixture.poll_expecting_no_mail();
        assert_eq!(get_dice_seed(&fixture), get_dice_seed(&control_fixture));
    }
    assert_eq!(turn_numbers_at_crash, [1, 1, 2], "the last kill came between applying and sending");
}

/// Simulates a kill while a third version of the delivery state was being appended.
#[test]
fn truncated_version_of_delivery_state_is_ignored_and_removed() {
    let (fixture, [red_report, _]) = JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    let state_path = fixture.find_delivery_state_file();
    let first_state_file_text = fs::read_to_string(&state_path).unwrap();
    let help_request_mail = red_report.build_reply("help");
    fixture.deliver_expecting_reply_only(&help_request_mail);
    let second_state_file_text = fs::read_to_string(&state_path).unwrap();
    let truncated_version = &first_state_file_text[..first_state_file_text.len() / 2];
    fs::write(
        &state_path,
        [&first_state_file_text, &second_state_file_text, truncated_version].join("\x1e"),
    )
    .unwrap();
    fixture.assert_mail_ignored(&help_request_mail);
    // A power failure can leave zeros instead, even in place of the separator.
    fs::write(&state_path, format!("{first_state_file_text}\x1e{second_state_file_text}\0\0\0"))
        .unwrap();
    fixture.assert_mail_ignored(&help_request_mail);

    fixture.deliver_mail(&red_report.build_bot_orders_reply());
    fixture.poll_expecting_red_and_blue_mails();
    serde_json::from_slice::<serde_json::Value>(&fs::read(&state_path).unwrap()).unwrap();
}

/// Restores the judge's state files to simulate a kill just after the game was saved.
#[test]
fn crash_before_marking_mail_does_not_apply_it_twice() {
    for (new_game_flags, expected_mail_count) in
        [(NO_BRAIN_GAME_FLAGS, 2), (SEALED_ORDERS_GAME_FLAGS, 1)]
    {
        for is_game_file_saved in [true, false] {
            let (fixture, [red_report, _]) = JudgeFixture::start_game_past_setup(new_game_flags);
            let mut state_and_game_file_paths = fixture.list_state_files();
            state_and_game_file_paths.extend(
                (!is_game_file_saved).then(|| fixture.referee_env.get_path(GAME_FILE_NAME)),
            );
            let file_backups: Vec<_> = state_and_game_file_paths
                .into_iter()
                .map(|path| (fs::read(&path).unwrap(), path))
                .collect();
            fixture.deliver_mail(&red_report.build_bot_orders_reply());
            let (first_poll_mails, updated_game_text) =
                (fixture.poll_and_collect_mail(), fixture.referee_env.read_game_file());
            file_backups
                .iter()
                .for_each(|(file_contents, path)| fs::write(path, file_contents).unwrap());
            let resent_mails = fixture.poll_and_collect_mail();
            assert_eq!(
                (resent_mails.len(), fixture.referee_env.read_game_file()),
                (expected_mail_count, updated_game_text)
            );
            assert!(
                resent_mails
                    .iter()
                    .zip(first_poll_mails)
                    .all(|(resent_mail, original_mail)| resent_mail.message_id
                        == original_mail.message_id)
            );
        }
    }
}

#[test]
fn two_turn_mail_gets_partial_acceptance_after_crash() {
    let (fixture, [red_report, _]) = JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    let file_backups: Vec<_> = fixture
        .list_state_files()
        .into_iter()
        .map(|path| (fs::read(&path).unwrap(), path))
        .collect();
    fixture.deliver_mail(&red_report.build_reply(&format!(
        "{}\n---\nturn: 3\nside: red\nluck: too soon",
        red_report.generate_bot_orders()
    )));
    for _ in 0..2 {
        let [_, answer_mail, _] = expect_mail_count(fixture.poll_and_collect_mail());
        answer_mail.assert_contains("Your orders for turn 2 were played, but not the rest");
        file_backups
            .iter()
            .for_each(|(file_contents, path)| fs::write(path, file_contents).unwrap());
    }
}

#[test]
fn a_delayed_mail_does_not_replace_later_orders() {
    let (fixture, [red_report, _]) = JudgeFixture::start_game_past_setup(SEALED_ORDERS_GAME_FLAGS);
    fixture.deliver_mail(&red_report.build_bot_orders_reply());
    fixture.poll_expecting_one_mail();
    let earlier_mail = red_report
        .build_reply(&red_report.generate_bot_orders().replace("say:", "say: first thoughts"));
    fixture.deliver_backdated_mail(&earlier_mail, Duration::from_secs(1));
    fixture.poll_expecting_one_mail().assert_contains("your later message counts");
}

#[test]
fn answers_and_reports_wait_while_the_outbox_is_down() {
    let (fixture, [red_report, _]) = JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    fixture.deliver_mail(&red_report.build_reply("turn: 2\nside: red"));
    fixture.deliver_mail(&red_report.build_bot_orders_reply());
    fixture.with_maildir_outage("out", || {
        (0..2).for_each(|_| {
            drop(fixture.run_judge().assert_exit_code(1).assert_contains("cannot send mail"))
        })
    });
    let [new_blue_report, rejection_mail, new_red_report] =
        expect_mail_count(fixture.poll_and_collect_mail());
    rejection_mail.assert_contains("`luck` is missing");
    assert!(new_blue_report.attached_png.is_some() && new_red_report.attached_png.is_some());
    fixture.poll_expecting_no_mail();
}

#[test]
fn a_missing_inbox_is_not_treated_as_empty() {
    let (fixture, _) = JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    fs::remove_dir_all(fixture.referee_env.get_path("in")).unwrap();
    fixture.run_judge().assert_exit_code(1).assert_contains("cannot read mail");
}

#[test]
fn automated_mail_is_never_answered_or_applied() {
    let (fixture, [red_report, blue_report]) =
        JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    for automated_mail_header in [
        "Auto-Submitted: auto-replied",
        "auto-submitted: Auto-Generated (holiday)",
        "Precedence: bulk",
        "X-Autoreply: yes",
        "Return-Path: <>",
    ] {
        fixture.assert_mail_ignored(&format!(
            "{automated_mail_header}\n{}",
            red_report.build_bot_orders_reply()
        ));
    }
    for sender_address in ["MAILER-DAEMON@example.org", JUDGE_ADDRESS] {
        fixture.assert_mail_ignored(&format!(
            "From: {sender_address}\n{}",
            remove_mail_header("From:", &red_report.build_bot_orders_reply())
        ));
    }
    fixture.assert_mail_ignored(&build_delivery_status_notification(&blue_report, "delayed"));
    fixture.assert_mail_ignored(&red_report.raw_text);
    fixture.deliver_mail(&format!("Auto-Submitted: no\n{}", red_report.build_bot_orders_reply()));
    fixture.poll_expecting_red_and_blue_mails();
}

#[test]
fn reply_rate_limit_does_not_block_orders() {
    let (fixture, [red_report, blue_report]) =
        JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    fixture.write_config(&format!("{PLAYERS_CONFIG_YAML}replies-a-day: 4"));
    (0..6).for_each(|_| fixture.deliver_mail(&red_report.build_reply("I am away until Monday.")));
    // The receipt for Red's first luck was one of the four.
    let [.., last_answer]: [_; 3] = expect_mail_count(fixture.poll_and_collect_mail());
    last_answer.assert_contains("which is the limit");
    fixture.assert_mail_ignored(&red_report.build_reply("report"));
    fixture.deliver_expecting_reply_only(&blue_report.build_reply("help"));
    fixture.deliver_mail(&red_report.build_bot_orders_reply());
    fixture.poll_expecting_red_and_blue_mails();
    advance_clock_hours(24);
    fixture.deliver_expecting_reply_only(&red_report.build_reply("help"));
}

#[test]
fn malformed_mail_does_not_block_later_mail() {
    let (fixture, [red_report, _]) = JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
    fixture.deliver_mail("");
    fixture.deliver_mail(&[0xff, 0, 0xfe, b'\n', b':', 0x80]);
    fixture.deliver_mail(&red_report.build_reply(&"[".repeat(50_000)));
    fixture.deliver_mail(&red_report.build_reply("<b>".repeat(50_000).as_str()).replacen(
        "text/plain",
        "text/html",
        1,
    ));
    fixture.deliver_mail(&red_report.build_reply(&"a long line\n".repeat(3 << 20)));
    fixture.deliver_mail(
        &red_report
            .build_reply(&red_report.attached_game_text.as_ref().unwrap().replace("red", "rod")),
    );
    fixture.deliver_mail(&red_report.build_bot_orders_reply());
    let [_, _, tag_limit_answer, size_limit_answer, _, _] =
        expect_mail_count(fixture.poll_and_collect_mail());
    tag_limit_answer.assert_contains("40,000 tags");
    size_limit_answer.assert_contains("32 MiB");
    assert_eq!(fixture.get_closed_turn_count(), 2);
}

#[test]
fn a_corrupt_game_or_delivery_state_stops_no_other_game_and_its_mail_waits() {
    for should_corrupt_delivery_state in [false, true] {
        let (fixture, [red_report, _]) = JudgeFixture::start_game_past_setup(NO_BRAIN_GAME_FLAGS);
        let corrupted_file_path = if should_corrupt_delivery_state {
            fixture.find_delivery_state_file()
        } else {
            fixture.referee_env.get_path(GAME_FILE_NAME)
        };
        let original_file_text = fs::read_to_string(&corrupted_file_path).unwrap();
        fs::write(&corrupted_file_path, original_file_text.replacen('"', "", 3)).unwrap();
        fixture.referee_env.run_ok(&format!("new mill.turnseal {NO_BRAIN_GAME_FLAGS}"));
        fixture.write_config(&format!(
            "{PLAYERS_CONFIG_YAML}  mill: {{red: a@example.org, blue: b@example.org}}"
        ));
        fixture.deliver_mail(&red_report.build_bot_orders_reply());
        let judge_output = fixture
            .run_judge()
            .assert_exit_code(1)
            .assert_contains("ford.turnseal")
            .assert_contains("1 mail waits");
        assert!(!judge_output.stderr.contains(red_report.get_seat_token()));
        assert_eq!(
            expect_red_and_blue_mails(fixture.drain_outbox())[0].recipient_address,
            "a@example.org"
        );
        fs::write(corrupted_file_path, original_file_text).unwrap();
        fixture.poll_expecting_red_and_blue_mails();
        assert_eq!(fixture.get_closed_turn_count(), 2);
    }
}

#[test]
fn a_judge_keeps_polling_and_locks_out_a_second_one() {
    use std::io::{BufRead, BufReader};
    use std::process::{Child, Stdio};

    struct ChildGuard(Child);
    impl Drop for ChildGuard {
        fn drop(&mut self) {
            let _ = (self.0.kill(), self.0.wait());
        }
    }

    let fixture = JudgeFixture::new(NO_BRAIN_GAME_FLAGS);
    fixture.write_config(&format!("{PLAYERS_CONFIG_YAML}every: 1s"));
    let mut judge_process = ChildGuard(
        fixture
            .referee_env
            .build_turnseal_command("judge judge.yaml")
            .stdout(Stdio::piped())
            .spawn()
            .unwrap(),
    );
    let mut judge_stdout_lines =
        BufReader::new(judge_process.0.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(judge_stdout_lines.any(|line| line.contains("sent the invitation to red@")));
    fixture.run_judge().assert_exit_code(1).assert_contains("another judge is already at work");
    fixture.referee_env.write_file(
        "next.yaml",
        fixture.referee_env.read_file("judge.yaml").replace("red@", "heir@"),
    );
    fs::rename(
        fixture.referee_env.get_path("next.yaml"),
        fixture.referee_env.get_path("judge.yaml"),
    )
    .unwrap();
    assert!(judge_stdout_lines.any(|line| line.contains("sent the invitation to heir@")));
    drop(judge_process);
    fixture.run_judge().assert_exit_code(0);
}
