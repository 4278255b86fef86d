//! Resuming a game must not roll again dice that its founder has seen.

use serde_json::json;

use super::{
    ADVANCE_ORDERS, CONFIRMED_EXIT_CODE, CONTRADICTED_EXIT_CODE, REFEREED_FLAGS, ThreadFixture,
    UNPROVEN_EXIT_CODE,
};
use crate::support::{GameRecords, TestEnv, start_peer_game};

const RESUME_COMMAND: &str = "new next.turnseal --resume GAME";
const VERIFY_RESUMPTION_COMMAND: &str = "verify next.turnseal GAME";

#[test]
fn the_last_peer_to_reveal_must_finish_the_turn() {
    let (red_env, blue_env) = start_peer_game("--rules free");
    red_env.apply_ok("turn: 2\nside: red\nrolls: [2d6 for attack]\n");
    blue_env.write_file("ford.turnseal", red_env.read_game_file());
    blue_env.assert_refused(
        &format!("{RESUME_COMMAND} --as blue"),
        "finish the turn with `turnseal apply ford.turnseal`",
    );
    blue_env.run_ok("new what-if.turnseal --resume GAME --seed x");

    // A machine with no key can resume, but the old file shows who could know the dice.
    for (seat_flag, expected_exit_code) in [
        ("--as blue", UNPROVEN_EXIT_CODE),
        ("", UNPROVEN_EXIT_CODE),
        ("--as red", CONFIRMED_EXIT_CODE),
    ] {
        let keyless_env = TestEnv::new();
        keyless_env
            .write_file("ford.turnseal", red_env.read_game_file())
            .run_ok(&format!("{RESUME_COMMAND} {seat_flag}"));
        keyless_env.run_turnseal(VERIFY_RESUMPTION_COMMAND).assert_exit_code(expected_exit_code);
        let standings_warning_count =
            keyless_env.run_ok("standings next.turnseal GAME --format json").parse_json()["flags"]
                .as_array()
                .unwrap()
                .len();
        assert_eq!(standings_warning_count, usize::from(expected_exit_code == UNPROVEN_EXIT_CODE));
    }
}

#[test]
fn a_host_that_has_seen_the_luck_must_finish_the_turn() {
    let fixture = ThreadFixture::new(REFEREED_FLAGS);
    fixture.host_env.assert_apply_refused(&ADVANCE_ORDERS.replace("c3-c4", "c3-c7"), "c7");
    fixture
        .host_env
        .assert_refused(RESUME_COMMAND, "this machine has all that the dice of turn 2 depend on");
}

#[test]
fn a_hosts_resumption_is_unproven_and_contradicted_by_the_owed_message() {
    let mut fixture = ThreadFixture::new(REFEREED_FLAGS);
    let mut orders_after_resume_fixture = fixture.clone_fixture();
    fixture.post_orders(ADVANCE_ORDERS);
    fixture.run_and_post(RESUME_COMMAND);
    orders_after_resume_fixture.run_and_post(RESUME_COMMAND);
    orders_after_resume_fixture.post_orders(ADVANCE_ORDERS);
    for (fixture, expected_exit_code) in
        [(fixture, CONTRADICTED_EXIT_CODE), (orders_after_resume_fixture, UNPROVEN_EXIT_CODE)]
    {
        let host_env = fixture.host_env.write_file("thread", fixture.render_forum_text());
        host_env
            .run_turnseal(VERIFY_RESUMPTION_COMMAND)
            .assert_exit_code(UNPROVEN_EXIT_CODE)
            .assert_contains("have known the abandoned dice");
        host_env
            .run_turnseal(&format!("{VERIFY_RESUMPTION_COMMAND} --against thread"))
            .assert_exit_code(expected_exit_code);
        let standings_text = host_env
            .run_ok("standings next.turnseal GAME --against thread")
            .assert_contains("have known the abandoned dice")
            .stdout;
        assert_eq!(
            standings_text.contains("Do not accept"),
            expected_exit_code == CONTRADICTED_EXIT_CODE,
            "{standings_text}"
        );
        host_env
            .run_turnseal("verify next.turnseal --against thread")
            .assert_exit_code(UNPROVEN_EXIT_CODE)
            .assert_contains("the file of the game that this one resumes");
        host_env
            .run_ok("verify next.turnseal")
            .assert_contains("To check that it starts where the earlier game stopped");
    }
}

#[test]
fn a_guest_may_resume_after_its_host_vanishes() {
    let fixture = ThreadFixture::new("--scenario shield-wall --as blue --guest red");
    let guest_env = TestEnv::new();
    guest_env.write_file("ford.turnseal", fixture.host_env.read_game_file());
    let new_game_opening_post =
        guest_env.run_ok(&format!("{RESUME_COMMAND} --as red --guest blue")).stdout;
    guest_env.run_ok(VERIFY_RESUMPTION_COMMAND).assert_contains("Play goes on in the new game");
    guest_env
        .write_file("thread", fixture.render_forum_text() + &new_game_opening_post)
        .run_ok(&format!("{VERIFY_RESUMPTION_COMMAND} --against thread"));
}

#[test]
fn resuming_cannot_hide_a_reroll_of_casualty_recovery_dice() {
    let fixture = ThreadFixture::new(REFEREED_FLAGS);
    let host_env = &fixture.host_env;
    host_env.run_ok("ruling GAME draw --why dusk");
    let new_game_opening_post = host_env.run_ok("new second.turnseal --after GAME").stdout;
    host_env.run_ok("new next.turnseal --resume second.turnseal");
    host_env
        .run_turnseal("verify next.turnseal second.turnseal")
        .assert_exit_code(UNPROVEN_EXIT_CODE);
    host_env.write_file(
        "thread",
        new_game_opening_post + "\nturn: 1\nside: red\nluck: the morning after\n",
    );
    host_env
        .run_turnseal("verify next.turnseal second.turnseal --against thread")
        .assert_exit_code(CONTRADICTED_EXIT_CODE);
}

#[test]
fn every_descendant_of_a_practice_game_says_so() {
    let env = TestEnv::new();
    let expected_practice_warning = "descends from a practice game, whose dice could be foreseen";
    env.run_ok("new practice.turnseal --scenario shield-wall --seed x");
    env.run_ok("new first.turnseal --resume practice.turnseal")
        .assert_contains(expected_practice_warning);
    env.run_turnseal("verify first.turnseal practice.turnseal")
        .assert_exit_code(UNPROVEN_EXIT_CODE);
    env.run_ok("new GAME --resume first.turnseal");
    while env.get_game_status()["turn"] != 2 {
        env.apply_next_bot_orders().assert_contains(expected_practice_warning);
    }
    for command_line in ["show GAME", "verify GAME", "explain GAME 2", "stats GAME"] {
        env.run_ok(command_line).assert_contains(expected_practice_warning);
        assert_eq!(
            env.run_ok(&format!("{command_line} --format json")).parse_json()["warning"],
            expected_practice_warning,
            "{command_line}"
        );
    }
    env.run_ok("show GAME --format html").assert_contains(expected_practice_warning);
    env.run_turnseal("standings GAME")
        .assert_exit_code(1)
        .assert_contains(expected_practice_warning);
    env.run_ok("ruling GAME draw --why dusk");
    env.run_ok("new sequel.turnseal --after GAME").assert_contains(expected_practice_warning);

    let remove_practice_flag = |header_json_to_forge: &mut serde_json::Value| {
        assert_eq!(
            header_json_to_forge.as_object_mut().unwrap().remove("from_practice"),
            Some(json!(true))
        )
    };
    let forged_records = GameRecords::parse(&env.read_game_file())
        .forge_header(&env.export_master_secret(), remove_practice_flag);
    env.write_file("forged.turnseal", forged_records.to_text())
        .run_turnseal("verify forged.turnseal first.turnseal")
        .assert_exit_code(CONTRADICTED_EXIT_CODE);
}

#[test]
fn a_resumed_game_is_confirmed_only_with_the_games_before_it() {
    let mut fixture = ThreadFixture::new(REFEREED_FLAGS);
    fixture.post_orders(ADVANCE_ORDERS);
    fixture.host_env.apply_ok(&ADVANCE_ORDERS.replace("rain", "snow"));
    fixture.run_and_post(&format!("{RESUME_COMMAND} --as blue --guest red"));
    fixture.run_and_post("new last.turnseal --resume next.turnseal --as red --guest blue");
    let host_env = fixture.host_env.write_file("thread", fixture.render_forum_text());
    host_env
        .run_turnseal(&format!("{VERIFY_RESUMPTION_COMMAND} --against thread"))
        .assert_exit_code(CONTRADICTED_EXIT_CODE)
        .assert_contains("The earlier game ford.turnseal is contradicted, in turn 2");
    host_env
        .run_turnseal("verify last.turnseal next.turnseal --against thread")
        .assert_exit_code(UNPROVEN_EXIT_CODE);
    host_env
        .run_turnseal("verify last.turnseal next.turnseal GAME --against thread")
        .assert_exit_code(CONTRADICTED_EXIT_CODE);
}

#[test]
fn neither_unposted_misses_nor_a_bots_seat_clear_the_old_host() {
    for (new_game_flags, missed_sides, seat_flags) in
        [("", &["red", "blue"][..], ""), ("--bot blue", &[], "--as blue --guest red")]
    {
        let host_env = ThreadFixture::new(&format!("{REFEREED_FLAGS} {new_game_flags}")).host_env;
        for missed_side in missed_sides {
            host_env.run_ok(&format!("ruling GAME miss {missed_side} --why silence"));
        }
        host_env.run_ok(&format!("{RESUME_COMMAND} {seat_flags}"));
        host_env.run_turnseal(VERIFY_RESUMPTION_COMMAND).assert_exit_code(UNPROVEN_EXIT_CODE);
    }
}
