//! Killed processes, full disks and races never lose a turn, corrupt a file or change a die.
//!
//! `ulimit -f` stops a process in the middle of the first write that would exceed the limit: with
//! `SIGXFSZ` or, if that signal is ignored, with a write error like that of a full disk.

use std::process::Stdio;

use serde_json::Value;

use crate::support::{
    CommandOutput, GAME_FILE_NAME, TestEnv, start_peer_game, start_refereed_game,
};

fn get_seed_and_dice(env: &TestEnv) -> Value {
    let explain_json = env.run_ok("explain GAME 2 --format json").parse_json();
    Value::from(vec![explain_json["seed"].clone(), explain_json["dice"].clone()])
}

fn run_with_file_size_limit(
    env: &TestEnv,
    max_file_blocks: usize,
    should_kill: bool,
    turnseal_arguments: &str,
) -> CommandOutput {
    let trap_command = if should_kill { "" } else { "trap '' XFSZ;" };
    let command_output = env.run_shell(&format!(
        "{trap_command} ulimit -c 0; ulimit -f {max_file_blocks}; exec turnseal {turnseal_arguments}"
    ));
    if should_kill {
        assert_eq!(command_output.exit_code, None, "{}", command_output.stderr)
    } else {
        assert_eq!(command_output.exit_code, Some(1), "{}", command_output.stderr)
    }
    command_output
}

/// Interrupts `apply GAME input`, which closes turn 2, at each of its writes.
fn interrupt_every_write(initial_env: &TestEnv) {
    let (apply_command, game_text_before, finished_env) = (
        format!("apply {GAME_FILE_NAME} input"),
        initial_env.read_game_file(),
        initial_env.clone_env(),
    );
    finished_env.run_ok(&apply_command);
    for should_kill in [true, false] {
        let store_write_failure_cases = [0, 1, game_text_before.len() / 1024]
            .map(|max_file_blocks| (initial_env.clone_env(), max_file_blocks));
        let game_write_failure_case = (finished_env.clone_env(), 1);
        game_write_failure_case.0.write_file(GAME_FILE_NAME, &game_text_before);
        for (env, max_file_blocks) in
            store_write_failure_cases.into_iter().chain([game_write_failure_case])
        {
            let command_output =
                run_with_file_size_limit(&env, max_file_blocks, should_kill, &apply_command);
            assert_eq!(
                (&*command_output.stdout, env.read_game_file()),
                ("", game_text_before.clone()),
                "nothing shows before all is saved"
            );
            if !should_kill {
                command_output.assert_contains("run the same command again");
            }
            env.run_ok(&apply_command).assert_contains("turn 2");
            assert_eq!(get_seed_and_dice(&env), get_seed_and_dice(&finished_env));
            env.run_ok("verify GAME");
        }
        let report_write_env = initial_env.clone_env();
        report_write_env.write_file("report", vec![b' '; 1 << 20]);
        run_with_file_size_limit(
            &report_write_env,
            1024,
            should_kill,
            &format!("{apply_command} >> report"),
        );
        assert_eq!(get_seed_and_dice(&report_write_env), get_seed_and_dice(&finished_env));
    }
}

#[test]
fn referee_recovers_from_any_interrupted_write() {
    let referee_env = start_refereed_game("--scenario shield-wall");
    interrupt_every_write(referee_env.write_file("input", referee_env.suggest_orders("red")));
}

#[test]
fn sealed_orders_survive_any_interrupted_write() {
    let referee_env = start_refereed_game("--rules free --set first=everyone");
    referee_env.apply_next_bot_orders();
    interrupt_every_write(referee_env.write_file("input", referee_env.suggest_orders("blue")));
}

#[test]
fn peer_recovers_from_any_interrupted_write() {
    let (red_env, blue_env) = start_peer_game("--scenario shield-wall");
    red_env.apply_next_bot_orders();
    interrupt_every_write(blue_env.write_file("input", red_env.read_game_file()));
}

#[test]
fn retried_ruling_is_recorded_once() {
    let referee_env = start_refereed_game("--scenario shield-wall");
    let (game_text_before, ruling_command) =
        (referee_env.read_game_file(), "ruling GAME rewind 1 --why 'Wrong post'");
    referee_env.run_ok(ruling_command);
    let game_text_after_first_ruling = referee_env.read_game_file();
    referee_env
        .write_file(GAME_FILE_NAME, game_text_before)
        .run_ok(ruling_command)
        .assert_contains("Wrong post");
    assert_eq!(referee_env.read_game_file(), game_text_after_first_ruling);
    referee_env.assert_refused(ruling_command, "has just been made");
}

fn run_concurrently_for_exit_codes(env: &TestEnv, command_lines: [&str; 2]) -> [Option<i32>; 2] {
    let spawn_command = |command_line| {
        env.build_turnseal_command(command_line)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap()
    };
    let mut exit_codes = command_lines
        .map(spawn_command)
        .map(|mut child_process| child_process.wait().unwrap().code());
    exit_codes.sort();
    exit_codes
}

#[test]
fn concurrent_applies_lose_neither_message() {
    let initial_env = start_refereed_game("--rules free --set first=everyone");
    initial_env
        .write_file("reds", initial_env.suggest_orders("red"))
        .write_file("blues", initial_env.suggest_orders("blue"));
    for _ in 0..10 {
        let referee_env = initial_env.clone_env();
        assert_eq!(
            run_concurrently_for_exit_codes(&referee_env, ["apply GAME reds", "apply GAME blues"]),
            [Some(0); 2]
        );
        assert_eq!(referee_env.get_game_status()["turn"], 2);
    }
}

#[test]
fn concurrent_applies_never_sign_a_turn_twice() {
    let (initial_env, _) = start_peer_game("--scenario shield-wall");
    initial_env
        .write_file("wait", "turn: 2\nside: red")
        .write_file("charge", "turn: 2\nside: red\nmoves: [c3-c4]")
        .write_file("copy", initial_env.read_game_file());
    for second_command in ["apply GAME charge", "apply copy charge"].repeat(5) {
        let red_env = initial_env.clone_env();
        assert_eq!(
            run_concurrently_for_exit_codes(&red_env, ["apply GAME wait", second_command]),
            [Some(0), Some(1)]
        );
        red_env.run_ok("verify GAME copy");
    }
}
