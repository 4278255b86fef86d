//! The `discord` key of the configuration file.

use std::collections::{BTreeMap, BTreeSet};
use std::net::IpAddr;
use std::time::Duration;

use ureq::http::Uri;

use super::api::Snowflake;
use crate::input::{Diagnostic, Diagnostics, FieldReader, YamlNode};
use crate::judge::channel::ConfiguredGame;
use crate::judge::error::{ConfigError, DEFAULT_DISCORD_TOKEN_VARIABLE};
use crate::judge::settings::{
    parse_environment_variable_name, parse_nonzero_duration, report_unknown_keys,
};

const DEFAULT_API_URL: &str = "https://discord.com/api/v10";
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);

pub struct DiscordConfig {
    pub(super) token_variable_name: String,
    /// Without a trailing slash.
    pub(super) api_url: String,
    pub(super) timeout: Duration,
    /// Keyed as the games under `players` are.
    pub(super) channel_ids_by_game: BTreeMap<String, Snowflake>,
}

impl DiscordConfig {
    pub fn from_yaml_node(discord_node: Option<&YamlNode>, diagnostics: &mut Diagnostics) -> Self {
        let mut field_reader = FieldReader::from_optional(discord_node, diagnostics);
        let discord_config = Self {
            token_variable_name: field_reader
                .read_field("token-env", diagnostics, parse_environment_variable_name)
                .unwrap_or(DEFAULT_DISCORD_TOKEN_VARIABLE)
                .into(),
            api_url: field_reader
                .read_field("api-url", diagnostics, parse_api_url)
                .unwrap_or(DEFAULT_API_URL)
                .into(),
            timeout: field_reader
                .read_field("timeout", diagnostics, parse_nonzero_duration)
                .unwrap_or(DEFAULT_TIMEOUT),
            channel_ids_by_game: BTreeMap::new(),
        };
        report_unknown_keys(field_reader, diagnostics);
        discord_config
    }

    /// Assigns the channel in `channel_id_node` to `game_name`.
    pub fn add_game_channel(
        &mut self,
        game_name: &str,
        channel_id_node: &YamlNode,
    ) -> Result<(), Diagnostic> {
        let channel_id = parse_discord_id_node(channel_id_node)?;
        if self.channel_ids_by_game.values().any(|&other_id| other_id == channel_id) {
            return Err(channel_id_node.create_diagnostic(ConfigError::DuplicateChannel));
        }
        self.channel_ids_by_game.insert(game_name.into(), channel_id);
        Ok(())
    }
}

pub fn list_player_discord_ids(configured_game: &ConfiguredGame) -> BTreeSet<Snowflake> {
    configured_game.player_addresses.values().flat_map(|user_id| user_id.parse()).collect()
}

pub fn parse_discord_id_node(id_node: &YamlNode) -> Result<Snowflake, Diagnostic> {
    let discord_id = id_node
        .as_text()?
        .trim()
        .parse()
        .ok()
        .filter(|&discord_id| discord_id != Snowflake::default());
    discord_id.ok_or_else(|| id_node.create_diagnostic(ConfigError::InvalidDiscordId))
}

/// The token is sent to this URL, so it needs TLS unless it stays on this machine.
fn parse_api_url(url_node: &YamlNode) -> Result<&str, Diagnostic> {
    let url_text = url_node.as_text()?.trim().trim_end_matches('/');
    let is_loopback_host = |host: &str| {
        host == "localhost"
            || host
                .trim_matches(['[', ']'])
                .parse()
                .is_ok_and(|host_ip_address: IpAddr| host_ip_address.is_loopback())
    };
    let is_valid = url_text.parse::<Uri>().is_ok_and(|parsed_url| {
        match (parsed_url.scheme_str(), parsed_url.host()) {
            (Some("https"), Some(_)) => true,
            (Some("http"), Some(host)) => is_loopback_host(host),
            _ => false,
        }
    });
    is_valid
        .then_some(url_text)
        .ok_or_else(|| url_node.create_diagnostic(ConfigError::InvalidApiUrl))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn defaults_are_discords_api_and_the_documented_variable() {
        let discord_config = DiscordConfig::from_yaml_node(None, &mut Diagnostics::default());
        assert_eq!(discord_config.api_url, "https://discord.com/api/v10");
        assert_eq!(discord_config.token_variable_name, "TURNSEAL_DISCORD_TOKEN");
    }
}
