//! The second step of a beacon roll: fetching its round.

use std::collections::BTreeMap;
use std::path::Path;

use super::{RollArgs, print_ticket_roll_results};
use crate::analysis::{AuditedRoll, RollAudit, Thread, ThreadRolls, Verdict};
use crate::cli::context::ProcessContext;
use crate::cli::output::OutputWriter;
use crate::cli::roll_input::read_unfiltered_thread;
use crate::format::UnixTime;
use crate::game::Error;
use crate::input::Source;
use crate::report::RollAuditReport;
use crate::ticket::{
    BeaconRoundNumber, DELAY_SECONDS_RANGE, TicketError, VerifiedRound, has_roll_marker,
};

/// The clock is read again at this interval, in case the machine was suspended.
const MAX_SLEEP_SECONDS: u32 = 30;

impl RollArgs {
    pub(super) fn resolve_beacon_tickets(
        &self,
        process_context: &ProcessContext,
        output_writer: &OutputWriter,
        ticket_path_or_text: &Path,
    ) -> Result<(), Error> {
        let beacon_ticket_thread = &match ticket_path_or_text
            .to_str()
            .filter(|argument_text| has_roll_marker(argument_text))
        {
            Some(ticket_text) => Thread::new(vec![Source::new("the argument", ticket_text)]),
            None => read_unfiltered_thread(process_context, &[ticket_path_or_text.into()])?,
        };
        let thread_rolls = ThreadRolls::collect(beacon_ticket_thread);
        let mut verified_rounds = thread_rolls.collect_posted_beacon_rounds();
        let run_roll_audit = |verified_rounds: &_| {
            thread_rolls.audit(verified_rounds, UnixTime::now(&process_context.clock_and_entropy))
        };
        let initial_audit = run_roll_audit(&verified_rounds);
        let selected_rolls = select_rolls_to_resolve(&initial_audit)?;
        let mut required_rounds: Vec<_> =
            selected_rolls.iter().map(|&(_, beacon_round)| beacon_round).collect();
        required_rounds.sort();
        required_rounds.dedup();
        self.fetch_or_verify_rounds(
            process_context,
            output_writer,
            required_rounds,
            &mut verified_rounds,
        )?;

        let roll_audit = &run_roll_audit(&verified_rounds);
        let selected_audited_rolls: Vec<_> =
            selected_rolls.iter().map(|&(roll_index, _)| &roll_audit.rolls[roll_index]).collect();
        let ticket_rolls: Vec<_> = selected_audited_rolls
            .iter()
            .filter_map(|audited_roll| audited_roll.recomputed_roll.clone())
            .collect();
        print_ticket_roll_results(output_writer, &ticket_rolls)?;
        let roll_audit_report = RollAuditReport { thread: beacon_ticket_thread, audit: roll_audit };
        for finding in selected_audited_rolls.iter().flat_map(|audited_roll| &audited_roll.findings)
        {
            match finding.verdict {
                Verdict::Confirmed => {}
                Verdict::Unproven => {
                    output_writer.print_hint(&roll_audit_report.describe_finding(finding))
                }
                Verdict::Contradicted => output_writer.print_hint(&format!(
                    "warning: {}",
                    roll_audit_report.describe_finding(finding)
                )),
            }
        }
        Ok(())
    }

    /// Adds the one of `required_rounds` that `--signature` signs, or else all of them from a relay.
    fn fetch_or_verify_rounds(
        &self,
        process_context: &ProcessContext,
        output_writer: &OutputWriter,
        required_rounds: Vec<BeaconRoundNumber>,
        verified_rounds: &mut BTreeMap<BeaconRoundNumber, VerifiedRound>,
    ) -> Result<(), Error> {
        if let Some(round_signature) = self.signature {
            let verified_round = required_rounds
                .iter()
                .find_map(|beacon_round| beacon_round.verify_signature(round_signature));
            let verified_round = verified_round.ok_or(TicketError::InvalidBeaconSignature {
                expected_round_numbers: required_rounds,
            })?;
            verified_rounds.insert(verified_round.round_number(), verified_round);
            return Ok(());
        }
        let mut relay_client = self.relay_args.create_client(process_context);
        for beacon_round in required_rounds {
            if !verified_rounds.contains_key(&beacon_round) {
                wait_for_round(process_context, output_writer, beacon_round)?;
                let verified_round = relay_client.fetch_round(beacon_round);
                verified_rounds.extend([(
                    beacon_round,
                    verified_round.map_err(|error| Error::Domain(error.into()))?,
                )]);
            }
        }
        Ok(())
    }
}

/// Returns the index and the round of each beacon ticket with no result, or else of every one.
fn select_rolls_to_resolve(
    roll_audit: &RollAudit,
) -> Result<Vec<(usize, BeaconRoundNumber)>, TicketError> {
    let get_round = |audited_roll: &AuditedRoll| audited_roll.ticket.dice_source.get_round();
    let has_unresolved_ticket = roll_audit.rolls.iter().any(|candidate_roll| {
        get_round(candidate_roll).is_some() && !candidate_roll.has_posted_result
    });
    let mut selected_rolls = Vec::new();
    for (roll_index, candidate_roll) in roll_audit.rolls.iter().enumerate() {
        let Some(beacon_round) = get_round(candidate_roll) else { continue };
        if has_unresolved_ticket && candidate_roll.has_posted_result {
            continue;
        }
        if candidate_roll.has_conflicting_versions() {
            return Err(TicketError::ConflictingVersions {
                conflicting_ticket: candidate_roll.ticket.clone().into(),
            });
        }
        selected_rolls.push((roll_index, beacon_round));
    }
    match selected_rolls.is_empty() {
        true => {
            Err(TicketError::NoBeaconTicket { has_non_beacon_ticket: !roll_audit.rolls.is_empty() })
        }
        false => Ok(selected_rolls),
    }
}

fn wait_for_round(
    process_context: &ProcessContext,
    output_writer: &OutputWriter,
    beacon_round: BeaconRoundNumber,
) -> Result<(), TicketError> {
    let publication_time = beacon_round.get_publication_time();
    let count_remaining_seconds = || {
        UnixTime::now(&process_context.clock_and_entropy).count_seconds_until(publication_time.0)
    };
    match count_remaining_seconds() {
        0 => return Ok(()),
        // A new ticket's round is rounded up from its delay.
        remaining_seconds if remaining_seconds > DELAY_SECONDS_RANGE.end() + MAX_SLEEP_SECONDS => {
            return Err(TicketError::RoundTooFarAhead { round_number: beacon_round });
        }
        remaining_seconds => output_writer.print_hint(&format!(
            "Waiting {:#} for round {beacon_round} of drand, which is due at {publication_time}.",
            jiff::SignedDuration::from_secs(remaining_seconds.into())
        )),
    }
    while let remaining_seconds @ 1.. = count_remaining_seconds() {
        process_context
            .clock_and_entropy
            .clock
            .sleep_seconds(remaining_seconds.min(MAX_SLEEP_SECONDS));
    }
    Ok(())
}
