//! Private hands and secret rolls, with a referee and between peers.

mod actions;
mod conservation;
mod peer_cheats;
mod peer_mail;
mod referee_cheats;
mod secrecy;
mod typed_actions;
mod views;

use std::cell::Cell;

use serde_json::Value;

use crate::support::{CommandOutput, GAME_FILE_NAME, TestEnv};

const SIDE_NAMES: [&str; 6] = ["red", "blue", "green", "gold", "grey", "pink"];
const UNIQUE_CARD_NAMES: [&str; 8] =
    ["Abbey", "Baron", "Castle", "Ditch", "Envoy", "Famine", "Gallows", "Herald"];

#[derive(Clone, Copy, Debug, PartialEq)]
enum DealerKind {
    Referee,
    Peers,
}

const DEALER_KINDS: [DealerKind; 2] = [DealerKind::Referee, DealerKind::Peers];

/// A game with a deck called `events`, and a store for each keyholder.
struct CardGame {
    /// The referee's, or each peer's in seat order.
    keyholder_envs: Vec<TestEnv>,
    /// The environment that has the newest game file.
    newest_file_env_index: Cell<usize>,
    /// How many times the file has been passed from one peer to another.
    file_transfer_count: Cell<usize>,
}

fn format_scenario(side_count: usize, decks_yaml: &str, extra_options_yaml: &str) -> String {
    let sides_yaml = SIDE_NAMES[..side_count].join(", ");
    format!(
        "rules: free\noptions: {{sides: [{sides_yaml}]{extra_options_yaml}}}\ndecks: {decks_yaml}\n"
    )
}

fn format_unique_deck() -> String {
    format!("{{events: [{}]}}", UNIQUE_CARD_NAMES.join(", "))
}

fn convert_json_array_to_strings(list_json: &Value) -> Vec<String> {
    let json_elements = list_json.as_array().into_iter().flatten();
    json_elements.map(|json_element| json_element.as_str().unwrap().into()).collect()
}

fn sort_cards(mut card_names: Vec<String>) -> Vec<String> {
    card_names.sort();
    card_names
}

fn format_actions(action_texts: &[impl AsRef<str>]) -> String {
    let action_lines: String =
        action_texts.iter().map(|action_text| format!("  - {}\n", action_text.as_ref())).collect();
    format!("actions:\n{action_lines}")
}

impl CardGame {
    fn start(dealer_kind: DealerKind, side_count: usize) -> Self {
        Self::start_with_scenario(
            dealer_kind,
            &SIDE_NAMES[..side_count],
            &format_scenario(side_count, &format_unique_deck(), ""),
        )
    }

    /// Returns a two-sided game in which each side has three cards, and Red is to play turn 3.
    fn start_with_dealt_hands(dealer_kind: DealerKind) -> Self {
        let game = Self::start(dealer_kind, 2);
        game.play_orders(0, "next: red\nactions: [deal 3 from events]\n");
        game
    }

    fn start_with_scenario(
        dealer_kind: DealerKind,
        side_names: &[&str],
        scenario_yaml: &str,
    ) -> Self {
        Self::start_with_env_factory(dealer_kind, side_names, scenario_yaml, TestEnv::new)
    }

    fn start_with_env_factory(
        dealer_kind: DealerKind,
        side_names: &[&str],
        scenario_yaml: &str,
        create_env: fn() -> TestEnv,
    ) -> Self {
        let mut keyholder_envs = vec![create_env()];
        keyholder_envs[0].write_file("scenario.yaml", scenario_yaml);
        if dealer_kind == DealerKind::Referee {
            keyholder_envs[0].run_ok("new GAME --scenario scenario.yaml");
            side_names.iter().for_each(|_| drop(keyholder_envs[0].apply_next_bot_orders()));
        } else {
            keyholder_envs[0]
                .run_ok(&format!("new GAME --scenario scenario.yaml --as {}", side_names[0]));
            for side_name in &side_names[1..] {
                let env = create_env();
                env.write_file(GAME_FILE_NAME, keyholder_envs.last().unwrap().read_game_file());
                env.run_ok(&format!("join GAME --as {side_name}"));
                keyholder_envs.push(env);
            }
        }
        let game = Self {
            newest_file_env_index: Cell::new(keyholder_envs.len() - 1),
            keyholder_envs,
            file_transfer_count: Cell::new(0),
        };
        game.finish_turn();
        game
    }

    fn clone_game(&self) -> Self {
        Self {
            keyholder_envs: self.keyholder_envs.iter().map(TestEnv::clone_env).collect(),
            newest_file_env_index: self.newest_file_env_index.clone(),
            file_transfer_count: self.file_transfer_count.clone(),
        }
    }

    fn get_env_with_newest_file(&self) -> &TestEnv {
        &self.keyholder_envs[self.newest_file_env_index.get()]
    }

    fn get_game_status_json(&self) -> Value {
        self.get_env_with_newest_file().get_game_status()
    }

    fn get_deck_state(&self) -> Value {
        self.get_game_status_json()["state"]["decks"]["events"].take()
    }

    /// Sends the newest file to the keyholder of `side_index`, and returns its environment.
    fn send_game_file_to(&self, side_index: usize) -> &TestEnv {
        let env_index = side_index.min(self.keyholder_envs.len() - 1);
        if env_index != self.newest_file_env_index.get() {
            self.keyholder_envs[env_index]
                .apply_ok(&self.get_env_with_newest_file().read_game_file());
            self.newest_file_env_index.set(env_index);
            self.file_transfer_count.update(|transfer_count| transfer_count + 1);
        }
        &self.keyholder_envs[env_index]
    }

    /// Passes the file on for as long as the turn waits for a reveal or a deal.
    fn finish_turn(&self) {
        loop {
            let game_status_json = self.get_game_status_json();
            let pending_action = &game_status_json["awaiting"][0];
            if !["reveal", "deal"].contains(&pending_action["needs"].as_str().unwrap_or_default()) {
                return;
            }
            let all_seats_json = game_status_json["seats"].as_array().unwrap();
            let seat_index = all_seats_json
                .iter()
                .position(|seat_json| seat_json["name"] == pending_action["seat"])
                .unwrap();
            assert_ne!(
                seat_index,
                self.newest_file_env_index.get(),
                "the peer has not done its part"
            );
            self.send_game_file_to(seat_index);
        }
    }

    /// Passes each peer's file to the next, until no file changes.
    fn exchange_all_files(&self) {
        while self
            .keyholder_envs
            .iter()
            .any(|env| env.read_game_file() != self.keyholder_envs[0].read_game_file())
        {
            self.send_game_file_to(
                (self.newest_file_env_index.get() + 1) % self.keyholder_envs.len(),
            );
        }
    }

    fn get_side_name(&self, side_index: usize) -> String {
        self.get_game_status_json()["seats"][side_index]["name"].as_str().unwrap().into()
    }

    /// Runs `subcommand_name` on the keyholder's machine, with `orders_yaml` in the file `input`.
    fn run_with_orders(
        &self,
        subcommand_name: &str,
        side_index: usize,
        orders_yaml: &str,
    ) -> CommandOutput {
        let env = self.send_game_file_to(side_index);
        let game_status_json = env.get_game_status();
        let turn_number = game_status_json["turn"].as_u64().unwrap() + 1;
        let side_name = game_status_json["seats"][side_index]["name"].as_str().unwrap();
        let luck_line = if self.keyholder_envs.len() == 1 {
            format!("luck: {side_name} in turn {turn_number}\n")
        } else {
            String::new()
        };
        env.write_file(
            "input",
            format!("turn: {turn_number}\nside: {side_name}\n{luck_line}{orders_yaml}"),
        );
        env.run_turnseal(&format!("{subcommand_name} GAME input"))
    }

    #[track_caller]
    fn submit_orders(&self, side_index: usize, orders_yaml: &str) -> CommandOutput {
        self.run_with_orders("apply", side_index, orders_yaml).assert_exit_code(0)
    }

    #[track_caller]
    fn play_orders(&self, side_index: usize, orders_yaml: &str) {
        self.submit_orders(side_index, orders_yaml);
        self.finish_turn();
    }

    #[track_caller]
    fn play_actions(&self, side_index: usize, action_texts: &[impl AsRef<str>]) {
        self.play_orders(side_index, &format_actions(action_texts));
    }

    #[track_caller]
    fn assert_actions_refused(
        &self,
        side_index: usize,
        action_texts: &[impl AsRef<str>],
        expected_error: &str,
    ) {
        let game_text = self.send_game_file_to(side_index).read_game_file();
        self.run_with_orders("apply", side_index, &format_actions(action_texts))
            .assert_exit_code(1)
            .assert_contains(expected_error);
        assert!(
            self.get_env_with_newest_file().read_game_file() == game_text,
            "the refusal changed the game"
        );
    }

    fn get_private_view(&self, side_index: usize) -> Value {
        let side_name = self.get_side_name(side_index);
        self.send_game_file_to(side_index)
            .run_ok(&format!("show GAME --side {side_name} --format json"))
            .parse_json()
    }

    fn get_hand(&self, side_index: usize) -> Vec<String> {
        convert_json_array_to_strings(&self.get_private_view(side_index)["hand"]["events"])
    }

    /// Audits the game on a machine that has no store.
    #[track_caller]
    fn assert_verified(&self) -> CommandOutput {
        TestEnv::new()
            .write_file(GAME_FILE_NAME, self.get_env_with_newest_file().read_game_file())
            .run_ok("verify GAME")
    }
}

#[track_caller]
fn assert_audit_fails(game_text: &str, expected_error: &str) {
    TestEnv::new()
        .write_file(GAME_FILE_NAME, game_text)
        .assert_refused("verify GAME", expected_error);
}
