//! When a side's leaving ends a game, and when it does not.

use serde_json::{Value, json};

use crate::support::{GAME_FILE_NAME, GameRecords, TestEnv, start_refereed_game};

const THREE_SIDE_CLI_FLAGS: &str = "--rules free --set sides=red,blue,green";

fn get_game_outcome(env: &TestEnv) -> Value {
    GameRecords::parse(&env.read_game_file()).get_last_result_status()["outcome"].take()
}

#[test]
fn no_die_is_rolled_once_only_one_side_is_left() {
    let referee_env = start_refereed_game("--rules free --set first=everyone");
    referee_env.apply_ok("turn: 2\nside: red\nluck: bells at noon\nrolls: [d6 for the charge]");
    referee_env.apply_ok("turn: 2\nside: blue\nluck: bells at dusk\nconcede: true");
    assert_eq!(get_game_outcome(&referee_env), json!({"ending": "last-side", "winner": "red"}));
    assert_eq!(referee_env.run_ok("verify GAME --format json").parse_json()["checked"]["dice"], 0);
    assert!(referee_env.list_pending_actions().is_empty());
}

#[test]
fn a_hosted_game_is_drawn_when_its_last_guest_leaves_two_other_sides() {
    let concession_message = "turn: 2\nside: red\nluck: bells at noon\nconcede: true";
    let host_env =
        start_refereed_game(&format!("{THREE_SIDE_CLI_FLAGS} --as blue --guest red --bot green"));
    host_env.apply_ok(concession_message).assert_contains("no guest is left to send luck");
    assert_eq!(get_game_outcome(&host_env), json!({"ending": "no-guest"}));
    let host_env =
        start_refereed_game(&format!("{THREE_SIDE_CLI_FLAGS} --as blue --guest red --guest green"));
    host_env.apply_ok(concession_message);
    assert_eq!(get_game_outcome(&host_env), Value::Null);
}

#[test]
fn two_peers_continue_when_a_third_concedes() {
    let [red_env, blue_env, green_env] = [(); 3].map(|()| TestEnv::new());
    red_env.run_ok(&format!("new GAME --as red {THREE_SIDE_CLI_FLAGS}"));
    blue_env.write_file(GAME_FILE_NAME, red_env.read_game_file()).run_ok("join GAME --as blue");
    green_env.write_file(GAME_FILE_NAME, blue_env.read_game_file()).run_ok("join GAME --as green");
    blue_env.apply_ok(&green_env.read_game_file());
    red_env.apply_ok(&blue_env.read_game_file());
    red_env.apply_ok("turn: 2\nside: red\nconcede: true");
    green_env.apply_ok(&red_env.read_game_file());
    blue_env.apply_ok(&green_env.read_game_file());
    assert_eq!(blue_env.list_pending_actions(), ["blue orders"]);
}

#[test]
fn a_rewind_reopens_a_finished_game_even_to_before_its_set_up() {
    let referee_env = TestEnv::new();
    referee_env.run_ok("new GAME --rules free");
    referee_env.run_ok("ruling GAME replace red Carol --why swapped");
    (0..2).for_each(|_| drop(referee_env.apply_next_bot_orders()));
    assert_eq!(referee_env.list_pending_actions(), ["red orders"]);
    referee_env.run_ok("ruling GAME rewind 1 --why again");
    assert_eq!(referee_env.list_pending_actions(), ["red luck", "blue luck"]);
    referee_env.run_ok("ruling GAME draw --why tired");
    assert!(referee_env.list_pending_actions().is_empty());
    referee_env.run_ok("ruling GAME rewind 2 --why rested");
    assert_eq!(referee_env.list_pending_actions(), ["red orders"]);
}
