//! The first step of a roll: its ticket.

use serde_json::json;

use super::RollArgs;
use crate::cli::context::ProcessContext;
use crate::cli::dice_arguments::join_dice_arguments;
use crate::cli::error::CommandError;
use crate::cli::output::OutputWriter;
use crate::dice::{HexBytes, SeedSecret};
use crate::format::UnixTime;
use crate::game::Error;
use crate::report::format_ticket_post;
use crate::storage::LockedTicketDirectory;
use crate::ticket::{
    BeaconRoundNumber, DiceSource, Purpose, Ticket, TicketError, TicketExpression,
    require_ticket_round_trip,
};

const DEFAULT_DELAY_SECONDS: u32 = 120;

impl RollArgs {
    pub(super) fn create_ticket(
        &self,
        process_context: &ProcessContext,
        output_writer: &OutputWriter,
    ) -> Result<(), Error> {
        let (dice_expression, purpose) = self.parse_expression_and_purpose()?;
        let ticket = match self.beacon {
            true => self.create_beacon_ticket(process_context, dice_expression, purpose)?,
            false => create_ticket_awaiting_luck(
                process_context,
                output_writer,
                dice_expression,
                purpose,
            )?,
        };
        let (post_text, beacon_round) =
            (format_ticket_post(&ticket), ticket.dice_source.get_round());
        if output_writer.is_json() {
            let ticket_posting_deadline = beacon_round
                .and_then(|beacon_round| beacon_round.get_publication_time().0.to_rfc3339());
            return output_writer.write_json(
                &json!({"ticket": ticket.to_string(), "post": post_text, "deadline": ticket_posting_deadline}),
            );
        }
        output_writer.write_copyable_text(&post_text)?;
        output_writer.print_hint(&format!(
            "The result will be {}. {}",
            ticket.expression.describe_rolls(),
            match beacon_round {
                Some(_) =>
                    "Post both lines now. Then `turnseal roll --resolve INPUT` rolls the dice.",
                None => "Post both lines. Then `turnseal roll --luck WORDS` rolls the dice.",
            }
        ));
        if ticket.purpose == Purpose::default() {
            output_writer.print_hint(
                "warning: the ticket has no purpose. `--for PURPOSE` fixes what it decides.",
            );
        }
        Ok(())
    }

    fn parse_expression_and_purpose(&self) -> Result<(TicketExpression, Purpose), Error> {
        let purpose_argument = self.purpose.as_deref().unwrap_or_default();
        let (dice_expression, combined_purpose_text) = TicketExpression::parse_with_purpose(
            &join_dice_arguments(&self.expression),
            purpose_argument,
        )
        .map_err(CommandError::InvalidDiceNotation)?;
        let raw_purpose = combined_purpose_text.unwrap_or_default();
        Ok((dice_expression, Purpose::new(&raw_purpose).map_err(TicketError::PurposeTooLong)?))
    }

    fn create_beacon_ticket(
        &self,
        process_context: &ProcessContext,
        dice_expression: TicketExpression,
        purpose: Purpose,
    ) -> Result<Ticket, Error> {
        let delay_seconds = self.delay.unwrap_or(DEFAULT_DELAY_SECONDS);
        let beacon_round = BeaconRoundNumber::after_delay(
            UnixTime::now(&process_context.clock_and_entropy),
            delay_seconds,
        )
        .map_err(TicketError::InvalidDelay)?;
        let random_ticket_id = HexBytes(process_context.clock_and_entropy.generate_random_bytes());
        let ticket = Ticket {
            expression: dice_expression,
            dice_source: DiceSource::Beacon { round: beacon_round, random_ticket_id },
            purpose,
        };
        require_ticket_round_trip(&ticket)?;
        Ok(ticket)
    }
}

/// The secret is saved before the ticket is printed.
fn create_ticket_awaiting_luck(
    process_context: &ProcessContext,
    output_writer: &OutputWriter,
    dice_expression: TicketExpression,
    purpose: Purpose,
) -> Result<Ticket, Error> {
    let ticket_directory = LockedTicketDirectory::open(process_context.get_store()?)?;
    let previously_stored_tickets = ticket_directory.load_tickets()?;
    let seed_secret =
        SeedSecret(HexBytes(process_context.clock_and_entropy.generate_random_bytes()));
    let stored_ticket =
        previously_stored_tickets.build_next_open_ticket(dice_expression, purpose, seed_secret);
    let ticket = stored_ticket.to_ticket();
    require_ticket_round_trip(&ticket)?;
    ticket_directory.save_ticket(&stored_ticket)?;
    if previously_stored_tickets.has_open_ticket_with_purpose(&ticket.purpose) {
        output_writer.print_hint(
            "warning: another open ticket has this purpose. If both are posted, an audit confirms neither.",
        );
    }
    Ok(ticket)
}
