//! Compares a game file, which its host controls, with the thread that the players saw.
//!
//! A turn is confirmed only if everything that entered its seed or its play is found, record by
//! record, in its author's post for that turn, in the protocol's order. So every check starts from
//! a record and looks for its evidence, and only then asks whether any other post had to count.

mod audit_context;
mod evidence;
mod finding;
mod guest;
mod host_statements;
mod orders_text;
mod resumption;
mod turn_audit;
mod turn_auditor;

use std::collections::BTreeMap;

use rayon::prelude::*;

use self::audit_context::AuditContext;
pub use self::audit_context::ThreadAuditOptions;
use self::evidence::Evidence;
pub use self::evidence::{
    DisplayableThreadLocation, Location, MAIL_TRANSIT_SECONDS, MailChronology, Thread,
};
pub use self::finding::{
    ConfirmedItemKind, EvidenceGap, Finding, FindingKind, HypotheticalTurnOutcome, OrderDifference,
    PreLuckHostInput, RefusalReason, StatementConflict, Verdict,
};
pub use self::orders_text::AuditReportRenderer;
pub use self::resumption::find_posted_pending_messages;
use self::turn_audit::TurnAudit;
use crate::format::{SeatName, SeatRole};
use crate::game::{Audit, Error, Game};

#[derive(Debug)]
pub enum ThreadAuditError {
    InputIsGameFile { input_name: String },
    SideIsNotGuest { side: SeatName },
}

#[derive(Default)]
pub struct ThreadAudit {
    /// The verdict of each closed turn from turn 0, and of the open turn if it is not confirmed.
    pub turn_verdicts: Vec<Verdict>,
    /// The number of items of each kind that are in the game file exactly as they were posted.
    pub confirmed_counts: BTreeMap<ConfirmedItemKind, usize>,
    pub findings: Vec<Finding>,
    /// The turns for which each kind of evidence is missing.
    pub turns_by_evidence_gap: BTreeMap<EvidenceGap, Vec<u32>>,
    pub audited_side: Option<SeatName>,
    /// Whether any record was found in a text that does not name the authors of its posts.
    pub has_unknown_authors: bool,
}

impl ThreadAudit {
    pub fn get_verdict(&self) -> Verdict {
        self.turn_verdicts.iter().copied().max().unwrap_or(Verdict::Unproven)
    }

    fn add_turn_audit(&mut self, turn_number: u32, turn_audit: TurnAudit, is_turn_closed: bool) {
        let turn_verdict = turn_audit.get_verdict();
        if is_turn_closed || turn_verdict != Verdict::Confirmed {
            self.turn_verdicts.push(turn_verdict);
        }
        for item_kind in turn_audit.confirmed_items {
            *self.confirmed_counts.entry(item_kind).or_default() += 1;
        }
        for evidence_gap in turn_audit.evidence_gaps {
            self.turns_by_evidence_gap.entry(evidence_gap).or_default().push(turn_number);
        }
        self.findings.extend(turn_audit.findings);
        self.has_unknown_authors |= turn_audit.has_unknown_authors;
    }
}

/// Compares `game`, whose file passed with `file_audit`, with `thread`.
///
/// # Errors
/// If a source exceeds a limit or is a game file, or the audited side was never a guest.
pub fn audit_thread(
    game: &Game,
    file_audit: &Audit,
    thread: &Thread,
    audit_options: &ThreadAuditOptions,
) -> Result<ThreadAudit, Error> {
    audit_options.audited_side.map_or(Ok(()), |side| validate_side_is_guest(game, side))?;
    let evidence = Evidence::collect(game, file_audit, thread, audit_options.related_games)?;
    let audit_context = AuditContext { game, evidence: &evidence, audit_options };
    let turn_audits = (0..=game.open_turn.number)
        .into_par_iter()
        .map(|turn_number| audit_context.audit_turn(turn_number))
        .collect::<Result<Vec<_>, _>>()
        .map_err(|audit_flaw| game.to_audit_error(audit_flaw))?;
    let mut thread_audit =
        ThreadAudit { audited_side: audit_options.audited_side.cloned(), ..ThreadAudit::default() };
    for (turn_number, turn_audit) in (0..).zip(turn_audits) {
        thread_audit.add_turn_audit(turn_number, turn_audit, turn_number <= game.log.closed());
    }
    Ok(thread_audit)
}

/// An audit on behalf of a host, a bot or a peer would check no guest's message, and so prove nothing.
fn validate_side_is_guest(game: &Game, side: &SeatName) -> Result<(), Error> {
    let seat_index = game.find_seat_index_of_side(side)?;
    let initial_and_current_roles =
        [&game.header().seats[seat_index], &game.open_turn.seats()[seat_index]]
            .map(|game_seat| game_seat.role);
    if !initial_and_current_roles.contains(&SeatRole::Guest) {
        return Err(Error::Domain(ThreadAuditError::SideIsNotGuest { side: side.clone() }.into()));
    }
    Ok(())
}
