mod create;
mod resolve;

use std::collections::BTreeSet;
use std::path::PathBuf;

use clap::{ArgGroup, Args};
use serde_json::json;

use crate::cli::context::ProcessContext;
use crate::cli::error::ArgumentError;
use crate::cli::input::parse_duration_seconds;
use crate::cli::output::OutputWriter;
use crate::cli::roll_input::BeaconRelayArgs;
use crate::cli::{CommandResult, ExitStatus};
use crate::dice::Luck;
use crate::game::Error;
use crate::report::{build_roll_json, format_result_post};
use crate::storage::LockedTicketDirectory;
use crate::ticket::{RoundSignature, TicketError, TicketRoll, strip_luck_label};

#[derive(Args)]
#[command(
    group(ArgGroup::new("step").required(true).args(["expression", "luck", "resolve", "cancel"])),
    after_help = "Examples, with an opponent and offline:
  turnseal roll 2d6+1 --for \"Attack on Smolensk\"     post the ticket that it prints
  turnseal roll --luck \"geese on the pond\"           give the reply, and post the result

Alone, on the drand beacon:
  turnseal roll 2d6+1 --for \"Attack on Smolensk\" --beacon -o ticket.txt     post it at once
  turnseal roll --resolve ticket.txt                 anybody can, once the round is out

`turnseal verify THREAD` checks every roll in a thread or a mailbox."
)]
pub struct RollArgs {
    /// Dice, such as 2d6+1, 3#2d6 or '1d6, 1d8'. Quote them, as a shell reads ! * < > ; and brackets
    #[arg(value_name = "EXPRESSION")]
    expression: Vec<String>,
    /// What the roll is for. With --luck, it selects among open tickets
    #[arg(long = "for", value_name = "PURPOSE", conflicts_with_all = ["resolve", "cancel"])]
    purpose: Option<String>,
    /// Takes the dice from the drand beacon, so that no reply is needed
    #[arg(long, conflicts_with_all = ["luck", "resolve", "cancel"])]
    beacon: bool,
    /// The time that you have to post a beacon ticket, from 30s to 30d [default: 2m]
    #[arg(long, value_name = "DURATION", requires = "beacon", conflicts_with_all = ["luck", "resolve", "cancel"], value_parser = parse_delay_seconds)]
    delay: Option<u32>,
    /// The opponent's reply, which rolls your open ticket
    #[arg(long, value_name = "WORDS", allow_hyphen_values = true)]
    luck: Option<String>,
    /// With --luck, the ticket to roll: the start of its promise, or its purpose
    #[arg(long, value_name = "TICKET", conflicts_with_all = ["expression", "purpose", "resolve", "cancel"])]
    ticket: Option<String>,
    /// Closes an open ticket that you never posted
    #[arg(long, value_name = "TICKET", conflicts_with = "relay")]
    cancel: Option<String>,
    /// Rolls the beacon tickets in a file, a mail or `-`, or a ticket given as text
    #[arg(long, value_name = "INPUT")]
    resolve: Option<PathBuf>,
    #[command(flatten)]
    relay_args: BeaconRelayArgs,
    /// With --resolve, the round's signature, so that no network is needed
    #[arg(long, value_name = "HEX", conflicts_with_all = ["expression", "luck", "cancel", "relay"], value_parser = parse_round_signature)]
    signature: Option<RoundSignature>,
}

impl RollArgs {
    pub fn run_roll_command(
        self,
        process_context: &ProcessContext,
        output_writer: &OutputWriter,
    ) -> CommandResult {
        match (&self.luck, &self.resolve, &self.cancel) {
            (Some(raw_luck), ..) => self.roll_with_luck(process_context, output_writer, raw_luck),
            (_, Some(ticket_path_or_text), _) => {
                self.resolve_beacon_tickets(process_context, output_writer, ticket_path_or_text)
            }
            (.., Some(ticket_selector)) => {
                cancel_unposted_ticket(process_context, output_writer, ticket_selector)
            }
            _ => self.create_ticket(process_context, output_writer),
        }?;
        Ok(ExitStatus::Success)
    }

    /// The luck is saved before anything is printed, so no failure leaves seen dice to roll again.
    fn roll_with_luck(
        &self,
        process_context: &ProcessContext,
        output_writer: &OutputWriter,
        raw_luck: &str,
    ) -> Result<(), Error> {
        let opponent_luck = Luck::normalize(strip_luck_label(raw_luck).unwrap_or(raw_luck))
            .map_err(TicketError::InvalidLuck)?;
        let ticket_directory = LockedTicketDirectory::open(process_context.get_store()?)?;
        let ticket_selector = self.ticket.as_deref().or(self.purpose.as_deref());
        let (stored_ticket, ticket_roll) =
            ticket_directory.load_tickets()?.roll_ticket(ticket_selector, opponent_luck)?;
        ticket_directory.save_ticket(&stored_ticket)?;
        print_ticket_roll_results(output_writer, &[ticket_roll])
    }
}

fn cancel_unposted_ticket(
    process_context: &ProcessContext,
    output_writer: &OutputWriter,
    ticket_selector: &str,
) -> Result<(), Error> {
    let ticket_directory = LockedTicketDirectory::open(process_context.get_store()?)?;
    let stored_ticket = ticket_directory.load_tickets()?.cancel_ticket(ticket_selector)?;
    ticket_directory.save_ticket(&stored_ticket)?;
    let ticket = stored_ticket.to_ticket();
    output_writer.write_json_or_document(&json!({"cancelled": ticket.to_string()}), || {
        ticket.render_cancellation()
    })
}

fn print_ticket_roll_results(
    output_writer: &OutputWriter,
    ticket_rolls: &[TicketRoll],
) -> Result<(), Error> {
    match ticket_rolls {
        [ticket_roll] if output_writer.is_json() => {
            return output_writer.write_json(&build_roll_json(ticket_roll));
        }
        _ if output_writer.is_json() => {
            let rolls_json: Vec<_> = ticket_rolls.iter().map(build_roll_json).collect();
            return output_writer.write_json(&json!({"rolls": rolls_json}));
        }
        _ => {}
    }
    let result_posts: Vec<_> = ticket_rolls.iter().map(format_result_post).collect();
    output_writer.write_copyable_text(&result_posts.join("\n"))?;
    let dice_legend_entries: BTreeSet<_> = ticket_rolls
        .iter()
        .flat_map(|printed_roll| printed_roll.rolled_expression.legend_entries.clone())
        .collect();
    if !dice_legend_entries.is_empty() {
        output_writer.print_hint(&format!(
            "Among the dice: {}.",
            Vec::from_iter(dice_legend_entries).join("; ")
        ));
    }
    Ok(())
}

fn parse_delay_seconds(argument_text: &str) -> Result<u32, ArgumentError> {
    parse_duration_seconds(argument_text).map_err(|_| ArgumentError::InvalidDelay)
}

fn parse_round_signature(argument_text: &str) -> Result<RoundSignature, ArgumentError> {
    argument_text.trim().to_lowercase().parse().map_err(|_| ArgumentError::InvalidRoundSignature)
}
