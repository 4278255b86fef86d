//! Rolling with an opponent's luck.

use super::*;

fn read_all_env_files(env: &TestEnv) -> Vec<String> {
    let mut paths = env.list_files();
    paths.sort();
    paths.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect()
}

#[track_caller]
fn assert_refused_without_change(env: &TestEnv, command_line: &str, expected_error: &str) {
    let original_files = read_all_env_files(env);
    assert_eq!(env.assert_refused(command_line, expected_error).stdout, "");
    assert_eq!(read_all_env_files(env), original_files);
}

#[cfg(unix)]
#[test]
fn two_commands_give_the_faces_of_sha256sum_and_openssl() {
    let env = TestEnv::new();
    let ticket_output = env.run_ok("roll 2d6+1 --for 'Attack on Smolensk'");
    let result_post = env.run_ok("roll --luck 'Luck: Geese on the pond!'").stdout;

    let ticket_secret_hex = &result_post.split_once("secret=").unwrap().1[..64];
    let secret_hash_hex = hash_with_sha256sum(&env, &format!("printf %s {ticket_secret_hex}"));
    let expected_ticket_line =
        format!("turnseal/1 roll 2d6+1 promise={secret_hash_hex} for Attack on Smolensk");
    let seed_text = format!("turnseal/1 roll secret={ticket_secret_hex} luck=geeseonthepond");
    let expected_dice_json = roll_with_openssl(&env, &seed_text, &[6, 6]);
    let [first_face, second_face] =
        [0, 1].map(|die_index| expected_dice_json[die_index]["face"].as_u64().unwrap());
    let expected_roll_total = first_face + second_face + 1;
    assert_eq!(
        ticket_output.stdout,
        format!(
            "{expected_ticket_line}\nTo roll it, reply with \"luck:\" and a few words of your own.\n"
        )
    );
    assert!(!ticket_output.stderr.contains(ticket_secret_hex));
    assert_eq!(
        result_post,
        format!(
            "{expected_ticket_line}\nResult: {expected_roll_total} (dice: {first_face} {second_face})\nSeed text: {seed_text}\n"
        )
    );
    let roll_json = env.run_ok("roll --luck geeseonthepond --format json").parse_json();
    assert_eq!(
        (&roll_json["dice"], &roll_json["total"]),
        (&expected_dice_json, &json!(expected_roll_total))
    );
    assert_eq!(std::fs::read_dir(env.get_path("")).unwrap().count(), 0);
}

#[test]
fn ticket_is_never_rolled_with_a_second_luck() {
    let env = TestEnv::new();
    assert_refused_without_change(&env, "roll --luck short", "luck needs 8 to 200");
    env.assert_refused("roll --luck 'geese on the pond'", "no open ticket");
    let (_, result_post) = roll_with_luck(&env, "Attack", "geese on the pond");
    for ticket_selection_flags in ["", "--ticket attack", "--for Attack"] {
        let command_line = format!("roll --luck 'bells at noon' {ticket_selection_flags}");
        assert_refused_without_change(
            &env,
            &command_line,
            "already rolled with the luck `geeseonthepond`",
        );
    }
    assert_refused_without_change(&env, "roll --cancel Attack", "already rolled");
    assert_eq!(env.run_ok("roll --luck 'GEESE, on the pond'").stdout, result_post);
}

#[test]
fn luck_is_saved_even_if_the_result_cannot_be_written() {
    let env = TestEnv::new();
    env.run_ok("roll 2d6 --for Attack");
    env.assert_refused("roll --luck 'geese on the pond' -o missing/result.txt", "cannot write");
    env.assert_refused("roll --luck 'bells at noon'", "already rolled");
}

#[test]
fn luck_that_the_roller_knew_is_refused() {
    let env = TestEnv::new();
    roll_with_luck(&env, "Attack", "geese on the pond");
    env.run_ok("roll 2d6 --for Rally");
    assert_refused_without_change(&env, "roll --luck 'geese on the pond'", "you knew it before");
    assert_refused_without_change(&env, "roll --luck 'crows over the barley'", "manual's example");
    env.run_ok("roll --luck 'bells at noon'").assert_contains("for Rally");
}

#[test]
fn several_open_tickets_need_a_choice() {
    let env = TestEnv::new();
    let [attack_prefix, rally_prefix, _] = ["Attack", "Rally", "Typo"].map(|purpose| {
        let ticket_post = env.run_ok(&format!("roll 2d6 for {purpose}")).stdout;
        ticket_post.split_once("promise=").unwrap().1[..8].to_owned()
    });
    env.run_ok("roll --cancel typo");
    let expected_ambiguity_error = format!(
        "which ticket do you mean? `--ticket {attack_prefix}` is 2d6 for “Attack”; \
         `--ticket {rally_prefix}` is 2d6 for “Rally”."
    );
    let command_line = "roll --luck 'geese on the pond'";
    assert_refused_without_change(&env, command_line, &expected_ambiguity_error);
    assert_refused_without_change(&env, &format!("{command_line} --ticket Typo"), "was cancelled");
    assert_refused_without_change(&env, &format!("{command_line} --ticket Siege"), "no ticket");
    env.run_ok(&format!("{command_line} --ticket {rally_prefix}")).assert_contains("for Rally");
    // The command may be a repetition, or one reply may answer both tickets.
    assert_refused_without_change(&env, command_line, &expected_ambiguity_error);
    env.run_ok(&format!("{command_line} --for Attack")).assert_contains("for Attack");
}

#[test]
fn invalid_ticket_is_not_stored() {
    let env = TestEnv::new();
    env.run_ok("roll d6 --for Attack");
    for (roll_arguments, expected_error) in [
        ("2d0 --for Rally", "cannot read the dice"),
        (&format!("d6 --for {}", "x".repeat(201)), "the limit is 200"),
        ("d6 --for 'Result: 6 (dice: 6)'", "could not read this ticket back"),
        ("d6 --for 'a [/code] b'", "could not read this ticket back"),
        ("d6 --for 'see turnseal/1 roll'", "could not read this ticket back"),
    ] {
        assert_refused_without_change(&env, &format!("roll {roll_arguments}"), expected_error);
    }
    env.run_ok("roll d6 --for attack").assert_contains("another open ticket has this purpose");
}

#[test]
fn stored_tickets_are_private_and_never_skipped() {
    let env = TestEnv::new();
    env.run_ok("roll d6 --for Attack");
    let ticket_path = env.list_files().into_iter().find(|path| path.extension().is_some()).unwrap();
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&ticket_path.metadata().unwrap()) & 0o077, 0);
    let command_line = format!("roll d6 --beacon --format text -o '{}'", ticket_path.display());
    assert_refused_without_change(&env, &command_line, "inside the store");
    std::fs::write(ticket_path, "{").unwrap();
    assert_refused_without_change(&env, "roll --luck 'geese on the pond'", "it is damaged");
}

#[test]
fn concurrent_commands_roll_a_ticket_once() {
    let env = TestEnv::new_subprocess_mode();
    env.run_ok("roll 2d6 --for Attack");
    let start_command = |attempt_index| {
        let mut roll_process_builder =
            env.build_turnseal_command(&format!("roll --luck 'attempt number {attempt_index}'"));
        roll_process_builder
            .stdout(std::process::Stdio::null())
            .stderr(std::process::Stdio::null())
            .spawn()
    };
    let processes: Vec<_> = (0..6).map(start_command).collect();
    let exit_statuses = processes.into_iter().map(|process| process.unwrap().wait().unwrap());
    assert_eq!(exit_statuses.filter(|exit_status| exit_status.success()).count(), 1);
}
