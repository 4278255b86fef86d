//! Helpers for campaign tests: finished games and the battles that follow them.

use std::fs;

use serde_json::Value;

use super::TestEnv;

pub const EXAMPLE_CAMPAIGN_GAME_NAMES: [&str; 4] = ["mill", "bridge", "crown", "retreat"];

impl TestEnv {
    /// Creates an environment with the example campaign's games, and none of their keys.
    pub fn with_example_campaign() -> Self {
        let env = Self::new();
        for game_file_name in
            EXAMPLE_CAMPAIGN_GAME_NAMES.map(|game_name| format!("{game_name}.turnseal"))
        {
            env.write_file(
                &game_file_name,
                fs::read(format!("examples/campaign/{game_file_name}")).unwrap(),
            );
        }
        env
    }

    pub fn get_show_command_json(&self, game_name: &str) -> Value {
        self.run_ok(&format!("show {game_name}.turnseal --format json")).parse_json()
    }

    /// Returns the first record of the game `game_name`.
    pub fn read_game_header(&self, game_name: &str) -> Value {
        let game_file_text = self.read_file(&format!("{game_name}.turnseal"));
        serde_json::from_str::<Value>(game_file_text.lines().next().unwrap()).unwrap()["record"]
            .take()
    }

    /// Starts a refereed game between Red and Blue, and plays its set-up.
    pub fn create_game_past_setup(&self, game_name: &str, new_game_flags: &str) -> &Self {
        self.run_ok(&format!("new {game_name}.turnseal {new_game_flags}"));
        for side_name in ["red", "blue"] {
            self.write_file(
                "input",
                format!("turn: 1\nside: {side_name}\nluck: luck of {side_name} in {game_name}\n"),
            );
            self.run_ok(&format!("apply {game_name}.turnseal input"));
        }
        self
    }

    pub fn apply_ruling(&self, game_name: &str, ruling_arguments: &str) -> &Self {
        self.run_ok(&format!("ruling {game_name}.turnseal {ruling_arguments} --why test"));
        self
    }

    /// Creates a non-practice game that Red wins in the starting position of `scenario_yaml`.
    pub fn create_forfeited_game(&self, game_name: &str, scenario_yaml: &str) -> &Self {
        self.write_file("first.yaml", scenario_yaml);
        self.create_game_past_setup(
            game_name,
            "--scenario first.yaml --player red=Alice --player blue=Bea",
        );
        if self.get_show_command_json(game_name)["over"] == false {
            self.apply_ruling(game_name, "forfeit blue")
        } else {
            self
        }
    }
}
