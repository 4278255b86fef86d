//! No master secret, unrevealed secret or sealed order appears in any public output.

use turnseal::internals::format::packet;

use crate::support::{TestEnv, start_peer_game, start_refereed_game};

const SECRET_SAY_TEXT: &str = "ambush at dawn";

/// Returns the output of every command except `key export`, and every file outside the store.
fn collect_public_output(env: &TestEnv) -> String {
    env.write_file("faulty", "turn: 2\nside: red\nsay: again\nnext: nobody");
    let command_lines = [
        "show GAME",
        "show GAME --all",
        "verify GAME",
        "verify GAME GAME",
        "explain GAME 1",
        "explain GAME 2",
        "form GAME",
        "form GAME --suggest",
        "send GAME",
        "send GAME --from 0",
        "apply GAME",
        "apply GAME faulty",
        "check GAME faulty",
        "join GAME --as red",
    ];
    let mut public_output = String::new();
    for command_line in command_lines.iter().flat_map(|base_command_line| {
        [base_command_line.to_string(), format!("{base_command_line} --format json")]
    }) {
        let command_output = env.run_turnseal(&command_line);
        public_output.extend(
            packet::decode_packets(&command_output.stdout)
                .into_iter()
                .flatten()
                .chain([command_output.stdout.clone(), command_output.stderr]),
        );
    }
    let public_paths = env
        .list_files()
        .into_iter()
        .filter(|path| !path.starts_with(env.get_store_directory()) && !path.ends_with("input"));
    public_output.extend(public_paths.map(|path| std::fs::read_to_string(path).unwrap()));
    public_output
}

fn assert_no_secret_leaks(env: &TestEnv, orders_yaml: &str) {
    let apply_output = env.apply_ok(orders_yaml);
    let (public_output, master_secret) = (
        collect_public_output(env) + &apply_output.stdout + &apply_output.stderr,
        env.export_master_secret(),
    );
    let key_backup_text = env.run_ok("key export GAME").stdout;
    assert!(
        public_output.contains(&master_secret.derive_turn_secret(1).to_string()),
        "the search can find a secret that is public"
    );
    let unrevealed_secrets = [
        master_secret.derive_turn_secret(2).to_string(),
        master_secret.derive_turn_secret(3).to_string(),
        master_secret.derive_salt(2, 1).to_string(),
    ];
    for secret in unrevealed_secrets
        .iter()
        .map(String::as_str)
        .chain([key_backup_text.lines().last().unwrap(), SECRET_SAY_TEXT])
    {
        assert!(!public_output.contains(secret), "{secret} leaks");
    }
}

#[test]
fn peer_leaks_no_secret() {
    let (red_env, _) = start_peer_game("--rules free --set first=everyone");
    assert_no_secret_leaks(&red_env, &format!("turn: 2\nside: red\nsay: {SECRET_SAY_TEXT}"));
}

#[test]
fn referee_leaks_no_secret() {
    let referee_env = start_refereed_game("--rules free --set first=everyone");
    assert_no_secret_leaks(
        &referee_env,
        &format!("turn: 2\nside: red\nluck: bells at noon\nsay: {SECRET_SAY_TEXT}"),
    );
    let ruling_stdout = referee_env.run_ok("ruling GAME rewind 1 --why 'Start again'").stdout;
    assert!(
        !(ruling_stdout + &collect_public_output(&referee_env)).contains(SECRET_SAY_TEXT),
        "a voided turn's seals stay shut"
    );
}

#[test]
fn playing_host_leaks_no_secret() {
    let host_env = start_refereed_game("--rules free --set first=everyone --as red --guest blue");
    assert_no_secret_leaks(&host_env, &format!("turn: 2\nside: red\nsay: {SECRET_SAY_TEXT}"));
}

#[test]
fn backup_in_the_wrong_argument_leaks_no_secret() {
    let referee_env = start_refereed_game("--rules free");
    let key_backup_text = referee_env.run_ok("key export GAME").stdout;
    referee_env.write_file("backup", &key_backup_text);
    for command_line in [
        "apply GAME backup",
        "check GAME backup",
        "verify backup",
        "new x.turnseal --scenario backup",
        "key import backup GAME",
    ] {
        let command_output = referee_env.run_turnseal(command_line).assert_exit_code(1);
        assert!(
            !(command_output.stdout + &command_output.stderr)
                .contains(key_backup_text.lines().last().unwrap()),
            "{command_line}"
        );
    }
}
