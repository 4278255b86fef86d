//! The judge: it polls a [`channel::Channel`], referees the games in a directory, and writes to
//! their players.
//!
//! For each game, a poll answers its messages, enforces its deadline, and sends pending reports. A
//! crash at any point loses nothing, because the game is written first, then its delivery state, and
//! last the channel's cursor.

mod alias;
mod channel;
mod command;
mod config;
mod deadline;
mod deadline_schedule;
mod delivery_state;
mod discord;
mod dispatch;
mod error;
mod event;
mod game_discovery;
mod game_processor;
mod mail;
mod message;
mod message_handler;
mod move_files;
mod order_page;
mod orders;
mod private_views;
mod sender;
mod settings;
mod state_directory;
mod state_version;
mod templates;
mod token;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

use self::channel::Channel;
use self::config::{ChannelConfig, JudgeConfig};
use self::discord::DiscordChannel;
use self::error::JudgeError;
pub use self::event::{JudgeEvent, PollEvent, PollEventKind, PollReport};
use self::game_processor::PollContext;
use self::mail::MailChannel;
use self::state_directory::StateDirectory;
use crate::format::UnixTime;
use crate::game::Error;
use crate::storage::{GameFile, Store};

/// A running judge. No other judge can start with the same address until this one is dropped.
pub struct Judge {
    config_path: PathBuf,
    judge_config: JudgeConfig,
    store: Store,
    state_directory: StateDirectory,
}

impl Judge {
    /// # Errors
    /// If the configuration at `config_path` is invalid, or another judge is using its address.
    pub fn open(config_path: &Path, local_store: Store) -> Result<Self, Error> {
        let judge_config = JudgeConfig::load(config_path)?;
        let state_directory =
            StateDirectory::open(&local_store, judge_config.get_state_store_key())?;
        Ok(Self {
            config_path: config_path.into(),
            judge_config,
            store: local_store,
            state_directory,
        })
    }

    /// Reads the configuration again.
    ///
    /// # Errors
    /// As for [`Judge::open`]. The previous configuration then stays in effect.
    pub fn reload_config(&mut self) -> Result<(), Error> {
        let new_config = JudgeConfig::load(&self.config_path)?;
        if !new_config
            .get_state_store_key()
            .eq_ignore_ascii_case(self.judge_config.get_state_store_key())
        {
            self.state_directory =
                StateDirectory::open(&self.store, new_config.get_state_store_key())?;
        }
        self.judge_config = new_config;
        Ok(())
    }

    /// Returns the time to wait between polls.
    pub fn poll_interval(&self) -> Duration {
        self.judge_config.poll_interval
    }

    /// Runs one poll. If `should_resend_undelivered` is set, undeliverable reports are retried.
    pub fn poll(&self, should_resend_undelivered: bool) -> PollReport {
        let Self { judge_config, store, state_directory, .. } = self;
        let (clock_and_entropy, mut poll_report) =
            (&store.clock_and_entropy, PollReport::default());
        let started_at = UnixTime::now(clock_and_entropy);
        let configured_games = judge_config.find_games_to_referee(&mut poll_report);
        let process_games = |transport_channel: &mut dyn Channel,
                             last_server_outage_at,
                             poll_report: &mut PollReport| {
            let mut poll_context = PollContext {
                judge_config,
                store,
                clock_and_entropy,
                state_directory,
                channel: transport_channel,
                started_at,
                last_server_outage_at,
                should_resend_undelivered,
                processed_game_ids: Vec::new(),
                poll_report,
            };
            for configured_game in &configured_games {
                if let Err(game_error) = catch_panic(|| poll_context.process_game(configured_game))
                {
                    poll_context.poll_report.record_game_event(
                        &configured_game.game_file_path,
                        None,
                        JudgeEvent::Failure(game_error),
                    );
                }
            }
        };
        match &judge_config.channel_config {
            ChannelConfig::Mail(mail_config) => self.poll_and_save_checkpoint(
                &mut poll_report,
                |channel_cursor, last_outage_at, poll_report| {
                    let mut mail_channel = MailChannel::open_and_read_inbox(
                        mail_config,
                        state_directory,
                        clock_and_entropy,
                        channel_cursor,
                        poll_report,
                    );
                    process_games(&mut mail_channel, last_outage_at, poll_report);
                    mail_channel.close_and_report_errors(poll_report);
                },
            ),
            ChannelConfig::Discord(discord_config) => self.poll_and_save_checkpoint(
                &mut poll_report,
                |channel_cursor, last_outage_at, poll_report| {
                    let mut discord_channel = DiscordChannel::open_and_read_messages(
                        discord_config,
                        &configured_games,
                        state_directory,
                        store,
                        channel_cursor,
                        poll_report,
                    );
                    process_games(&mut discord_channel, last_outage_at, poll_report);
                    discord_channel.close_and_report_outage(poll_report);
                },
            ),
        }
        poll_report
    }

    /// Calls `run_poll` with the stored cursor and the time of the last outage, and saves both.
    fn poll_and_save_checkpoint<
        Cursor: Clone + Default + PartialEq + Serialize + DeserializeOwned,
    >(
        &self,
        poll_report: &mut PollReport,
        run_poll: impl FnOnce(&mut Cursor, Option<UnixTime>, &mut PollReport),
    ) {
        let old_checkpoint = self.state_directory.load_poll_checkpoint::<Cursor>();
        let mut updated_checkpoint = old_checkpoint.clone();
        run_poll(&mut updated_checkpoint.cursor, updated_checkpoint.last_outage_at, poll_report);
        if poll_report.has_outage() {
            updated_checkpoint.last_outage_at = Some(UnixTime::now(&self.store.clock_and_entropy));
        }
        if updated_checkpoint != old_checkpoint
            && let Err(save_error) = self.state_directory.save_poll_checkpoint(&updated_checkpoint)
        {
            poll_report.record_event(JudgeEvent::Failure(save_error));
        }
    }
}

/// Tests the configuration at `config_path`, its games and its login. It sends nothing, changes no
/// game, and can run beside a judge.
///
/// # Errors
/// If the configuration is invalid.
pub fn check_judge_setup(config_path: &Path, local_store: &Store) -> Result<PollReport, Error> {
    let (judge_config, mut check_report) = (JudgeConfig::load(config_path)?, PollReport::default());
    let (configured_games, mut seen_game_ids) =
        (judge_config.find_games_to_referee(&mut check_report), Vec::new());
    for configured_game in &configured_games {
        let previous_event_count = check_report.events.len();
        let validation_result = GameFile::open(&configured_game.game_file_path, local_store)
            .and_then(|game_file| {
                game_file.desk.game.require_exact_revision_rules()?;
                configured_game.validate(&game_file.desk, &mut seen_game_ids, &mut check_report)
            });
        if validation_result.is_err() || check_report.events.len() == previous_event_count {
            let game_check_event =
                validation_result.map_or_else(JudgeEvent::Failure, |()| JudgeEvent::GameChecked);
            check_report.record_game_event(&configured_game.game_file_path, None, game_check_event);
        }
    }
    match &judge_config.channel_config {
        ChannelConfig::Mail(mail_config) => {
            mail::check_mail_servers(mail_config, &local_store.clock_and_entropy, &mut check_report)
        }
        ChannelConfig::Discord(discord_config) => {
            discord::check_discord_setup(discord_config, &configured_games, &mut check_report)
        }
    }
    Ok(check_report)
}

/// Converts a panic in `operation` to an error, so that one message or game cannot stop the others.
fn catch_panic<T>(operation: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(operation))
        .unwrap_or_else(|_| Err(JudgeError::CaughtPanic.into()))
}
