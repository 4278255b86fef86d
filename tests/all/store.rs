//! What the private store keeps, and what never overwrites it or its backup.

use std::fs;
use std::path::PathBuf;

use crate::support::{TestEnv, start_refereed_game};

fn find_store_file(env: &TestEnv, file_name: &str) -> PathBuf {
    let mut all_env_file_paths = env.list_files().into_iter();
    all_env_file_paths
        .find(|path| path.starts_with(env.get_store_directory()) && path.ends_with(file_name))
        .unwrap()
}

#[test]
fn store_drops_old_sealed_orders_and_flags_only_refused_sides() {
    let referee_env = start_refereed_game("--rules free --set first=everyone");
    let read_secrets =
        || fs::read_to_string(find_store_file(&referee_env, "secrets.json")).unwrap();
    referee_env.assert_apply_refused("turn: 2\nside: red\nluck: first of all\nmovse: x", "movse");
    referee_env.apply_ok("turn: 2\nside: red\nluck: first of all\nsay: a night march");
    assert!(read_secrets().contains("a night march"));
    referee_env.apply_ok("turn: 2\nside: blue\nluck: second to none");
    referee_env.apply_next_bot_orders();
    assert!(!read_secrets().contains("a night march"));
    assert_eq!(referee_env.read_game_file().matches(r#""resent":true"#).count(), 1);
}

#[test]
fn unreadable_secrets_are_reported_and_not_treated_as_missing() {
    let referee_env = start_refereed_game("--rules free");
    let secrets_path = find_store_file(&referee_env, "secrets.json");
    let corrupt_bytes = [fs::read(&secrets_path).unwrap(), vec![0xff]].concat();
    fs::write(&secrets_path, &corrupt_bytes).unwrap();
    let apply_output =
        referee_env.assert_apply_refused("turn: 2\nside: red\nluck: bells at noon", "cannot read");
    assert!(
        apply_output.stderr.split_whitespace().collect::<String>().contains("secrets.json"),
        "{}",
        apply_output.stderr
    );
    assert_eq!(fs::read(&secrets_path).unwrap(), corrupt_bytes);
}

#[test]
fn a_report_is_never_written_over_a_backup() {
    let referee_env = start_refereed_game("--rules free");
    referee_env.run_ok("key export GAME -o backup");
    let key_backup_text = referee_env.read_file("backup");
    referee_env.assert_refused("show GAME -o backup", "never overwritten");
    assert_eq!(referee_env.read_file("backup"), key_backup_text);
}

/// Windows cannot replace a file that any process has open.
#[cfg(target_os = "linux")]
#[test]
fn waiting_command_does_not_open_the_game_file() {
    let env = TestEnv::new_subprocess_mode();
    env.run_ok("new GAME --scenario shield-wall --seed hastings");
    env.write_file("orders.yaml", env.suggest_next_bot_orders().unwrap());
    let game_path = env.get_path(crate::support::GAME_FILE_NAME).canonicalize().unwrap();
    let lock_path = game_path.with_file_name(".ford.turnseal.lock");
    let list_open_paths = |process_id: u32| -> Vec<_> {
        let descriptor_entries = fs::read_dir(format!("/proc/{process_id}/fd")).unwrap().flatten();
        descriptor_entries
            .flat_map(|descriptor_entry| fs::read_link(descriptor_entry.path()))
            .collect()
    };
    let secret_store = turnseal::Store::new(&env.get_store_directory());
    let locked_game_file = turnseal::GameFile::open(&game_path, &secret_store).unwrap();
    let original_game_text = env.read_game_file();
    let mut apply_command_builder = env.build_turnseal_command("apply GAME orders.yaml");
    let mut waiting_process =
        apply_command_builder.stdout(std::process::Stdio::null()).spawn().unwrap();
    while !list_open_paths(waiting_process.id()).contains(&lock_path) {
        assert!(waiting_process.try_wait().unwrap().is_none(), "the command did not wait");
        std::thread::yield_now();
    }
    for process_id in [std::process::id(), waiting_process.id()] {
        assert!(!list_open_paths(process_id).contains(&game_path));
    }
    assert_eq!(env.read_game_file(), original_game_text);
    drop(locked_game_file);
    assert!(waiting_process.wait().unwrap().success());
    assert!(env.read_game_file() != original_game_text && !lock_path.exists());
}
