//! The judge on Discord, through a stand-in on loopback.

mod audit;
mod configuration;
mod failures;
mod first_come;
mod hidden_cards;
mod move_files;
mod play;
mod server;
mod service;

use std::cell::Cell;
use std::sync::MutexGuard;

use turnseal::{Game, Log};

use self::server::{DiscordServer, DiscordServerState};
use self::service::{BOT_USER_ID, DIRECT_CHANNEL_ID_OFFSET, DiscordService, MockDiscordMessage};
use super::DISTANT_ARMIES_SCENARIO_YAML;
use super::parsed_mail::{generate_bot_orders, generate_luck_line};
use crate::support::{CommandOutput, GAME_FILE_NAME, TestEnv};

const GAME_CHANNEL_ID: u64 = 10;
const RED_USER_ID: u64 = 21;
const BLUE_USER_ID: u64 = 22;
const SPECTATOR_USER_ID: u64 = 23;
const RED_DIRECT_CHANNEL_ID: u64 = DIRECT_CHANNEL_ID_OFFSET + RED_USER_ID;
const PLAYERS_CONFIG_YAML: &str =
    "players:\n  ford: {channel: \"10\", red: \"21\", blue: \"22\"}\n";
/// A test cannot set a variable in its own process, so the token is one that Cargo sets.
const TOKEN_VARIABLE_NAME: &str = "CARGO_PKG_NAME";
const BOT_TOKEN: &str = env!("CARGO_PKG_NAME");

/// A referee with a Discord judge, and the game `ford`.
struct DiscordFixture {
    referee_env: TestEnv,
    server: DiscordServer,
    /// The id of the last post that a test has seen.
    last_seen_post_id: Cell<u64>,
}

impl MockDiscordMessage {
    fn contains(&self, phrase: &str) -> bool {
        let unescaped_message_text = self.content.replace(['\u{2060}', '\\'], "");
        unescaped_message_text.split_whitespace().collect::<Vec<_>>().join(" ").contains(phrase)
    }

    #[track_caller]
    fn assert_contains(&self, phrase: &str) -> &Self {
        assert!(self.contains(phrase), "`{phrase}` is not in:\n{}", self.content);
        self
    }

    fn read_attachment_text(&self, file_name: &str) -> String {
        String::from_utf8(self.files[file_name].clone()).unwrap()
    }

    fn open_attached_game(&self) -> Game {
        Game::open(Log::parse(self.read_attachment_text(GAME_FILE_NAME)).unwrap(), GAME_FILE_NAME)
            .unwrap()
    }

    /// Returns the simple bot's orders for the side of `user_id`, in a code block.
    fn generate_bot_orders_block(&self, user_id: u64) -> String {
        let side_name = if user_id == RED_USER_ID { "red" } else { "blue" };
        format!("```yaml\n{}```", generate_bot_orders(&self.open_attached_game(), side_name))
    }
}

/// Returns a code block with Red's orders for turn 2: fresh luck, and `other_lines`.
fn format_red_orders(other_lines: &str) -> String {
    format!("```\nturn: 2\nside: red\n{}{other_lines}\n```", generate_luck_line())
}

impl DiscordFixture {
    fn new(new_game_flags: &str) -> Self {
        let referee_env = TestEnv::new();
        referee_env
            .write_file("distant.yaml", DISTANT_ARMIES_SCENARIO_YAML)
            .run_ok(&format!("new GAME {new_game_flags}"));
        Self::from_env_and_service(referee_env, DiscordService::default(), 0)
    }

    fn from_env_and_service(
        referee_env: TestEnv,
        mock_discord_service: DiscordService,
        last_seen_post_id: u64,
    ) -> Self {
        let server = DiscordServer::start(mock_discord_service, BOT_TOKEN);
        let fixture = Self { referee_env, server, last_seen_post_id: last_seen_post_id.into() };
        fixture.write_config(PLAYERS_CONFIG_YAML);
        fixture
    }

    fn clone_fixture(&self) -> Self {
        let mock_discord_service = self.lock_server().service.clone();
        Self::from_env_and_service(
            self.referee_env.clone_env(),
            mock_discord_service,
            self.last_seen_post_id.get(),
        )
    }

    /// Returns a fixture whose set-up turn is played, with that turn's report.
    fn start_game_past_setup(new_game_flags: &str) -> (Self, MockDiscordMessage) {
        let fixture = Self::new(new_game_flags);
        fixture.answer_with_bot_orders(&fixture.poll_expecting_one_report());
        let report_message = fixture.poll_expecting_one_report();
        (fixture, report_message)
    }

    fn write_config(&self, extra_settings_yaml: &str) {
        let api_url = self.server.get_api_url();
        let discord_yaml =
            format!("discord: {{token-env: {TOKEN_VARIABLE_NAME}, api-url: '{api_url}'}}");
        self.referee_env
            .write_file("judge.yaml", format!("games: .\n{discord_yaml}\n{extra_settings_yaml}"));
    }

    fn lock_server(&self) -> MutexGuard<'_, DiscordServerState> {
        let mut server_state = self.server.lock_state();
        server_state.service.current_unix_time = self.referee_env.get_unix_time();
        server_state
    }

    fn post_in_channel(&self, channel_id: u64, author_id: u64, message_text: &str) -> u64 {
        let message = MockDiscordMessage {
            channel_id,
            author_id,
            content: message_text.into(),
            ..Default::default()
        };
        self.lock_server().service.add_message(message)
    }

    fn post_in_game_channel(&self, author_id: u64, message_text: &str) -> u64 {
        self.post_in_channel(GAME_CHANNEL_ID, author_id, message_text)
    }

    fn send_direct_message(&self, author_id: u64, message_text: &str) -> u64 {
        self.post_in_channel(DIRECT_CHANNEL_ID_OFFSET + author_id, author_id, message_text)
    }

    fn post_reply(&self, author_id: u64, parent_message: &MockDiscordMessage, message_text: &str) {
        self.post_in_channel(parent_message.channel_id, author_id, message_text);
        self.lock_server().service.messages.last_mut().unwrap().replied_to_message_id =
            Some(parent_message.id);
    }

    fn edit_message(&self, message_id: u64, message_text: &str) {
        let mock_discord_service = &mut self.lock_server().service;
        let message = mock_discord_service
            .messages
            .iter_mut()
            .find(|message| message.id == message_id)
            .unwrap();
        let edited_unix_time = mock_discord_service
            .current_unix_time
            .max(message.edited_unix_time.map_or(0, |edited_unix_time| edited_unix_time + 1));
        (message.content, message.edited_unix_time) = (message_text.into(), Some(edited_unix_time));
    }

    /// Sends the bot's orders for each user whom `report_message` notifies, where it asks for them.
    fn answer_with_bot_orders(&self, report_message: &MockDiscordMessage) {
        for &user_id in &report_message.notified_user_ids {
            match report_message.contains("by direct message") {
                true => self.send_direct_message(
                    user_id,
                    &report_message.generate_bot_orders_block(user_id),
                ),
                false => self.post_in_game_channel(
                    user_id,
                    &report_message.generate_bot_orders_block(user_id),
                ),
            };
        }
    }

    fn run_judge(&self, flags: &str) -> CommandOutput {
        self.lock_server().reset_rate_limits();
        let judge_output = self.referee_env.run_turnseal(&format!("judge judge.yaml {flags}"));
        assert_eq!(self.lock_server().client_violations, [""; 0]);
        judge_output
    }

    /// Returns the judge's posts and direct messages since the last call.
    fn take_new_judge_posts(&self) -> Vec<MockDiscordMessage> {
        let mut judge_posts = self.lock_server().service.messages.clone();
        judge_posts.retain(|message| {
            message.author_id == BOT_USER_ID && message.id > self.last_seen_post_id.get()
        });
        self.last_seen_post_id.set(
            judge_posts.last().map_or(self.last_seen_post_id.get(), |judge_post| judge_post.id),
        );
        judge_posts
    }

    /// Runs one poll, which must succeed and send `N` messages.
    #[track_caller]
    fn poll_expecting_posts<const N: usize>(&self) -> [MockDiscordMessage; N] {
        self.run_judge("--once").assert_exit_code(0);
        let judge_posts = self.take_new_judge_posts();
        let posted_message_texts: Vec<_> =
            judge_posts.iter().map(|judge_post| &*judge_post.content).collect();
        assert_eq!(judge_posts.len(), N, "{}", posted_message_texts.join("\n-----\n"));
        judge_posts.try_into().unwrap()
    }

    /// Runs one poll, which must succeed and post exactly one report.
    #[track_caller]
    fn poll_expecting_one_report(&self) -> MockDiscordMessage {
        self.run_judge("--once").assert_exit_code(0);
        let mut judge_posts = self.take_new_judge_posts();
        let report_messages: Vec<_> = judge_posts
            .extract_if(.., |judge_post| judge_post.files.contains_key(GAME_FILE_NAME))
            .collect();
        let [report_message] = report_messages
            .try_into()
            .unwrap_or_else(|_| panic!("expected 1 report among {judge_posts:?}"));
        report_message
    }

    fn get_closed_turn_count(&self) -> u64 {
        self.referee_env.get_game_status()["turn"].as_u64().unwrap()
    }

    fn read_transcript_file(&self) -> String {
        self.referee_env.read_file("ford.transcript.json")
    }
}
