//! The judge's state as each release wrote it. The fixtures never change.

use std::cell::Cell;
use std::fs;
use std::path::Path;

use super::JudgeFixture;
use super::parsed_mail::PLAYERS_CONFIG_YAML;
use crate::release_compatibility::FIXTURE_DIRECTORY;
use crate::support::{GAME_FILE_NAME, TestEnv, advance_clock_hours};

/// Returns the stored judge, after it has sent nothing and then received its fixture's reply.
fn restore_judge_and_deliver_reply(release_directory: &str) -> JudgeFixture {
    let fixture_directory = Path::new(release_directory).join("judge");
    let read_fixture_file = |file_name| fs::read(fixture_directory.join(file_name)).unwrap();
    let fixture = JudgeFixture { referee_env: TestEnv::new(), delivered_mail_count: Cell::new(0) };
    fixture
        .referee_env
        .write_file(GAME_FILE_NAME, read_fixture_file(GAME_FILE_NAME))
        .copy_directory_into_store(&fixture_directory.join("store"));
    fixture.write_config(PLAYERS_CONFIG_YAML);
    fs::create_dir_all(fixture.referee_env.get_path("in/new")).unwrap();
    // The simulated clock starts before the fixture was written.
    advance_clock_hours(7 * 24);

    fixture.poll_expecting_no_mail();
    fixture.deliver_mail(&read_fixture_file("reply.eml"));
    fixture
}

/// In the fixture, both guests have their private views, and Blue's orders for turn 3 are held.
#[test]
fn a_stored_judge_keeps_its_held_orders() {
    let fixture = restore_judge_and_deliver_reply(FIXTURE_DIRECTORY);
    let [_, blue_report] = fixture.poll_expecting_red_and_blue_mails();
    blue_report.assert_contains("Held attack");
    assert_eq!(fixture.referee_env.get_game_status()["turn"], 3);
}

/// In the fixture, both guests have the report for turn 2, and one mail of Red's was refused.
#[test]
fn a_stored_judge_keeps_its_tokens_its_sent_reports_and_the_luck_that_it_saw() {
    let fixture = restore_judge_and_deliver_reply("tests/fixtures/format-1");
    let [_, blue_report] = fixture.poll_expecting_red_and_blue_mails();
    blue_report.assert_contains("c3 to c4").assert_contains("had seen its luck");
    fixture.referee_env.run_ok("verify GAME");
}
