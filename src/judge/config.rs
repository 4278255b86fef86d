//! The judge's configuration file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::delivery_state::PlayerAddressBySeat;
use super::discord::{DiscordConfig, parse_discord_id_node};
use super::error::ConfigError;
use super::mail::{MailConfig, parse_mail_address};
use super::settings::{
    parse_duration_setting_seconds, parse_nonzero_duration, parse_setting_redacting_passwords,
    redact_password_in_diagnostic, report_unknown_keys,
};
use crate::format::SeatName;
use crate::game::Error;
use crate::input::{
    self, Diagnostic, Diagnostics, FieldReader, SizeLimit, Source, YamlNode, keywords,
    normalize_key,
};

const DEFAULT_POLL_INTERVAL: Duration = Duration::from_secs(60);
const DEFAULT_MAX_REPLIES_PER_DAY: u32 = 30;
const DEFAULT_MAX_CONSECUTIVE_MISSES: u32 = 3;

pub enum ChannelConfig {
    Mail(Box<MailConfig>),
    Discord(DiscordConfig),
}

pub struct JudgeConfig {
    pub channel_config: ChannelConfig,
    pub games_directory: PathBuf,
    /// Keyed by the normalized stem of each game's file name.
    pub players_by_game: BTreeMap<String, PlayerAddressBySeat>,
    pub poll_interval: Duration,
    pub max_replies_per_day: usize,
    pub deadline_policy: DeadlinePolicy,
}

/// How late players are handled.
pub struct DeadlinePolicy {
    /// How long before a deadline the reminder is sent. `None` means the grace period's length.
    pub reminder_lead_seconds: Option<u32>,
    /// The number of consecutive missed deadlines at which a player loses the seat.
    pub max_consecutive_misses: u32,
    pub seat_loss_penalty: Penalty,
}

keywords! {
    Penalty, "a way to lose a seat" { Bot = "bot", Forfeit = "forfeit" }
}

impl JudgeConfig {
    pub fn load(config_path: &Path) -> Result<Self, Error> {
        let config_source = Source::read(config_path, SizeLimit::SCENARIO)
            .map_err(|read_error| Error::from_file_read_error(config_path, read_error))?;
        let (mut diagnostics, base_directory) =
            (Diagnostics::default(), config_path.parent().unwrap_or(Path::new("")));
        let base_directory =
            if base_directory.as_os_str().is_empty() { Path::new(".") } else { base_directory };
        let root_node = input::parse_yaml_without_normalizing(
            &input::normalize_spaces_and_invisibles(&config_source.text),
            &mut diagnostics,
        );
        let judge_config = diagnostics.ok_or_record(root_node).and_then(|root_node| {
            Self::from_yaml_node(&root_node, base_directory, &mut diagnostics)
        });
        // No line is quoted, in case it contains a password.
        diagnostics.into_result(judge_config).map_err(|diagnostics| {
            let diagnostics = diagnostics.into_iter().map(redact_password_in_diagnostic);
            Error::from_diagnostics(&Source::new(config_source.name, ""), diagnostics.collect())
        })
    }

    /// Returns the name that identifies this judge's state in the store.
    pub fn get_state_store_key(&self) -> &str {
        match &self.channel_config {
            ChannelConfig::Mail(mail_config) => &mail_config.judge_address,
            ChannelConfig::Discord(_) => "the Discord bot",
        }
    }

    fn from_yaml_node(
        root_node: &YamlNode,
        base_directory: &Path,
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        let mut field_reader = diagnostics.ok_or_record(FieldReader::new(root_node))?;
        let mut channel_config =
            ChannelConfig::from_fields(&mut field_reader, base_directory, diagnostics);
        let relative_games_directory = diagnostics
            .ok_or_record(field_reader.require_field("games").and_then(YamlNode::as_text));
        let players_by_game = field_reader.get("players").map(|players_node| {
            parse_players_by_game(players_node, channel_config.as_mut(), diagnostics)
        });
        let poll_interval = field_reader
            .read_field("every", diagnostics, parse_nonzero_duration)
            .unwrap_or(DEFAULT_POLL_INTERVAL);
        let max_replies_per_day =
            field_reader.read_field("replies-a-day", diagnostics, |reply_limit_node| {
                reply_limit_node.parse_integer_in_range(1..=1000)
            });
        let mut deadline_field_reader =
            FieldReader::from_optional(field_reader.get("deadlines"), diagnostics);
        let deadline_policy = DeadlinePolicy {
            reminder_lead_seconds: deadline_field_reader.read_field(
                "remind",
                diagnostics,
                parse_duration_setting_seconds,
            ),
            max_consecutive_misses: deadline_field_reader
                .read_field("misses", diagnostics, |miss_limit_node| {
                    miss_limit_node.parse_integer_in_range(1..=100)
                })
                .unwrap_or(DEFAULT_MAX_CONSECUTIVE_MISSES),
            seat_loss_penalty: deadline_field_reader.read_keyword("then", diagnostics),
        };
        deadline_field_reader.diagnose_unknown_keys(diagnostics);
        report_unknown_keys(field_reader, diagnostics);
        Some(Self {
            channel_config: channel_config?,
            games_directory: base_directory.join(relative_games_directory?),
            players_by_game: players_by_game.unwrap_or_default(),
            poll_interval,
            max_replies_per_day: max_replies_per_day.unwrap_or(DEFAULT_MAX_REPLIES_PER_DAY)
                as usize,
            deadline_policy,
        })
    }
}

impl ChannelConfig {
    /// Returns `None` only for invalid mail settings.
    fn from_fields(
        field_reader: &mut FieldReader,
        base_directory: &Path,
        diagnostics: &mut Diagnostics,
    ) -> Option<Self> {
        let discord_node = field_reader.get("discord");
        if field_reader.find_entry("discord").is_none() {
            return MailConfig::from_fields(field_reader, base_directory, diagnostics)
                .map(|mail_config| Self::Mail(mail_config.into()));
        }
        for mail_key in ["address", "provider", "inbox", "outbox"] {
            if field_reader.get(mail_key).is_some() {
                let mail_key_line_number = field_reader.get_key_line_number(mail_key);
                diagnostics
                    .add(Diagnostic::new(mail_key_line_number, ConfigError::MailKeyWithDiscord));
            }
        }
        Some(Self::Discord(DiscordConfig::from_yaml_node(discord_node, diagnostics)))
    }
}

fn parse_player_address(
    address_node: &YamlNode,
    channel_config: Option<&ChannelConfig>,
) -> Result<String, Diagnostic> {
    let judge_address = match channel_config {
        Some(ChannelConfig::Discord(_)) => {
            return parse_discord_id_node(address_node).map(String::from);
        }
        Some(ChannelConfig::Mail(mail_config)) => &mail_config.judge_address,
        None => "",
    };
    Some(parse_mail_address(address_node)?)
        .filter(|player_address| !player_address.eq_ignore_ascii_case(judge_address))
        .ok_or_else(|| address_node.create_diagnostic(ConfigError::PlayerHasJudgeAddress))
}

/// Parses `players_node`, and adds each game's Discord channel to `channel_config`.
fn parse_players_by_game(
    players_node: &YamlNode,
    mut channel_config: Option<&mut ChannelConfig>,
    diagnostics: &mut Diagnostics,
) -> BTreeMap<String, PlayerAddressBySeat> {
    let mut players_by_game = BTreeMap::new();
    for (game_name_node, game_node) in
        diagnostics.ok_or_record(players_node.iter_entries()).into_iter().flatten()
    {
        let game_name = &normalize_key(game_name_node.as_text().unwrap_or_default());
        let game_name = game_name.strip_suffix(".turnseal").unwrap_or(game_name);
        let mut seat_and_address_nodes: Vec<_> =
            diagnostics.ok_or_record(game_node.iter_entries()).into_iter().flatten().collect();
        if let Some(ChannelConfig::Discord(discord_config)) = &mut channel_config {
            let is_key_named_channel = |seat_or_channel_key: &YamlNode| {
                seat_or_channel_key
                    .as_text()
                    .is_ok_and(|key_text| normalize_key(key_text) == "channel")
            };
            let channel_entry = seat_and_address_nodes
                .extract_if(.., |(key_node, _)| is_key_named_channel(key_node))
                .next();
            diagnostics.ok_or_record(match channel_entry {
                Some((_, channel_node)) => discord_config.add_game_channel(game_name, channel_node),
                None => {
                    Err(game_name_node.create_diagnostic(ConfigError::GameWithoutDiscordChannel))
                }
            });
        }
        let parse_seat_entry = |(seat_name_node, address_node): (YamlNode, &YamlNode)| {
            let seat_name = parse_setting_redacting_passwords(&seat_name_node, |seat_name_text| {
                normalize_key(seat_name_text).parse::<SeatName>()
            })?;
            Ok((seat_name, parse_player_address(address_node, channel_config.as_deref())?))
        };
        let player_addresses = seat_and_address_nodes
            .into_iter()
            .filter_map(|seat_entry| diagnostics.ok_or_record(parse_seat_entry(seat_entry)))
            .collect();
        players_by_game.insert(game_name.into(), player_addresses);
    }
    players_by_game
}
