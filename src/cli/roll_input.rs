//! What the commands on single rolls share: reading threads, and fetching rounds.

use std::path::{Path, PathBuf};

use clap::Args;

use super::context::ProcessContext;
use super::error::{ArgumentError, CommandError};
use super::input::read_thread_sources;
use super::output::OutputWriter;
use crate::analysis::{RollAudit, Thread, ThreadRolls};
use crate::format::{AuditErrorKind, Log, UnixTime};
use crate::game::Error;
use crate::input::{Source, check_line_count, normalize_spaces_and_invisibles};
use crate::network::RelayClient;
use crate::ticket::{DEFAULT_RELAY_URLS, has_roll_marker};

#[derive(Args)]
pub struct BeaconRelayArgs {
    /// A drand relay to ask for beacon rounds [default: drand's four public relays]
    #[arg(long, value_name = "URL", value_parser = parse_relay_url)]
    relay: Vec<String>,
}

#[derive(Args)]
pub struct BeaconArgs {
    #[command(flatten)]
    relay_args: BeaconRelayArgs,
    /// Asks no relay, so beacon tickets that have no result stay unresolved
    #[arg(long, conflicts_with = "relay")]
    offline: bool,
}

impl BeaconRelayArgs {
    pub fn list_relay_urls(&self) -> Vec<String> {
        match self.relay.is_empty() {
            true => DEFAULT_RELAY_URLS.map(String::from).into(),
            false => self.relay.clone(),
        }
    }

    pub fn create_client<'a>(&self, process_context: &'a ProcessContext) -> RelayClient<'a> {
        RelayClient::new(self.list_relay_urls(), &*process_context.clock_and_entropy.clock)
    }
}

impl BeaconArgs {
    /// Audits the rolls in `thread`. Only published rounds that the thread lacks are fetched, and a
    /// relay's failure is a warning.
    pub fn audit_rolls(
        &self,
        process_context: &ProcessContext,
        output_writer: &OutputWriter,
        thread: &Thread,
    ) -> RollAudit {
        let (thread_rolls, current_time) =
            (ThreadRolls::collect(thread), UnixTime::now(&process_context.clock_and_entropy));
        let mut verified_rounds = thread_rolls.collect_posted_beacon_rounds();
        let (mut relay_client, mut first_error) =
            (self.relay_args.create_client(process_context), None);
        for beacon_round in thread_rolls.collect_required_beacon_rounds() {
            let is_published = beacon_round.get_publication_time().0 <= current_time;
            if is_published && !self.offline && !verified_rounds.contains_key(&beacon_round) {
                match relay_client.fetch_round(beacon_round) {
                    Ok(verified_round) => verified_rounds.extend([(beacon_round, verified_round)]),
                    Err(error) => first_error = first_error.or(Some(error)),
                }
            }
        }
        if let Some(error) = first_error {
            output_writer.print_hint(&format!("warning: {error}."));
        }
        thread_rolls.audit(&verified_rounds, current_time)
    }
}

/// Reads the threads, posts, mails and Discord logs at `thread_paths`, with all their chat.
pub fn read_unfiltered_thread(
    process_context: &ProcessContext,
    thread_paths: &[PathBuf],
) -> Result<Thread, Error> {
    let (mut sources, discord_messages) = read_thread_sources(process_context, thread_paths)?;
    sources.extend(discord_messages.into_unfiltered_sources());
    for thread_source in &sources {
        iter_searchable_texts(thread_source)
            .try_for_each(|part_text| check_line_count(&normalize_spaces_and_invisibles(part_text)))
            .map_err(|size_limit_error| {
                Error::from_oversized_source(thread_source, size_limit_error)
            })?;
    }
    Ok(Thread::new(sources))
}

/// Returns every text of `source` that is searched for tickets.
fn iter_searchable_texts(source: &Source) -> impl Iterator<Item = &str> {
    let alternative_mail_body =
        source.mail.as_ref().and_then(|mail_metadata| mail_metadata.alternative_text.as_deref());
    source.iter_parts().map(|source_part| &*source_part.text).chain(alternative_mail_body)
}

/// Returns the thread at `input_paths`, if `game_error` shows that one of them is no game file, and they
/// have a ticket. Otherwise `game_error` is the one to report.
pub fn try_read_as_roll_thread(
    process_context: &ProcessContext,
    input_paths: &[PathBuf],
    game_error: &Error,
) -> Result<Option<Thread>, Error> {
    let may_be_thread = match game_error {
        Error::Audit { flaw, .. } => flaw.kind == AuditErrorKind::NotAGame,
        _ => input_paths[0] == Path::new("-"),
    };
    if !may_be_thread {
        return Ok(None);
    }
    let thread = read_unfiltered_thread(process_context, input_paths)?;
    let (game_sources, other_sources): (Vec<_>, Vec<_>) =
        thread.sources.iter().partition(|thread_source| Log::is_game_file(&thread_source.text));
    let has_ticket = other_sources.into_iter().flat_map(iter_searchable_texts).any(has_roll_marker);
    match game_sources.first() {
        Some(game_source) if has_ticket => {
            Err(CommandError::GameAmongRollThreads { input_name: game_source.name.clone() }.into())
        }
        _ if !has_ticket && input_paths[0] == Path::new("-") => {
            Err(CommandError::NoTicketInStdin.into())
        }
        _ => Ok(has_ticket.then_some(thread)),
    }
}

/// The URL is also written into the checker page, so only characters that need no escape are allowed.
fn parse_relay_url(argument_text: &str) -> Result<String, ArgumentError> {
    let base_url = argument_text.trim().trim_end_matches('/');
    let host_and_path = base_url.strip_prefix("https://").or(base_url.strip_prefix("http://"));
    let is_safe_character =
        |character: char| character.is_ascii_alphanumeric() || "-._~:/%[]".contains(character);
    host_and_path
        .filter(|host_and_path_text| {
            !host_and_path_text.starts_with('/')
                && host_and_path_text.chars().all(is_safe_character)
        })
        .map(|_| base_url.into())
        .ok_or(ArgumentError::InvalidRelayUrl)
}
