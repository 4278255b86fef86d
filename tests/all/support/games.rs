//! Games that are ready for turn 2.

use super::{GAME_FILE_NAME, TestEnv};

/// Starts a game with `new_game_flags`, plays its set-up, and returns the referee's environment.
pub fn start_refereed_game(new_game_flags: &str) -> TestEnv {
    let referee_env = TestEnv::new();
    referee_env.run_ok(&format!("new GAME {new_game_flags}"));
    while referee_env.get_game_status()["turn"] == 0 {
        referee_env.apply_next_bot_orders();
    }
    referee_env
}

/// Starts a peer game, and returns Red's and Blue's environments, with the same game file.
pub fn start_peer_game(new_game_flags: &str) -> (TestEnv, TestEnv) {
    let (red_env, blue_env) = (TestEnv::new(), TestEnv::new());
    red_env.run_ok(&format!("new GAME --as red {new_game_flags}"));
    blue_env.write_file(GAME_FILE_NAME, red_env.read_game_file()).run_ok("join GAME --as blue");
    red_env.apply_ok(&blue_env.read_game_file());
    blue_env.apply_ok(&red_env.read_game_file());
    (red_env, blue_env)
}

/// Plays a whole practice game between two simple bots, and returns its environment.
pub fn play_bot_game(scenario_name: &str, seed_text: &str) -> TestEnv {
    let env = TestEnv::new();
    env.run_ok(&format!(
        "demo --scenario {scenario_name} --seed {seed_text} --out . --format json"
    ));
    env.write_file(GAME_FILE_NAME, env.read_file("demo.turnseal"));
    env
}
