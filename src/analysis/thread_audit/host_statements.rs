//! Compares the statements of posted reports with a turn's records, and orders posts against them.
//!
//! A statement binds the host only if it is the only version. So any text that could count as
//! evidence for the file also counts against it when it differs.

use std::collections::BTreeSet;

use super::audit_context::AuditContext;
use super::evidence::{
    Evidence, Location, ReportStatement, ReportedOrdersForm, StatementKind, StatementOrigin,
};
use super::finding::{
    ConfirmedItemKind, FindingKind, PreLuckHostInput, StatementConflict, Verdict,
};
use super::orders_text::{OrdersTextMatch, compare_fixed_orders};
use super::turn_audit::TurnAudit;
use crate::format::{Orders, SeatIndex, SeatRole};
use crate::input::to_normalized_word_string;
use crate::protocol::Turn;
use crate::session::list_order_lines;

/// When a post was made, relative to something that the host published.
#[derive(Clone, Copy, PartialEq)]
pub enum PostTiming {
    Before,
    After,
    Unknown,
}

/// The statements about one turn, and the previous turn's fingerprints, that agree with the file.
pub struct VerifiedHostStatements<'a> {
    evidence: &'a Evidence<'a>,
    turn_state: &'a Turn,
    confirmed_statements: Vec<&'a ReportStatement>,
    /// The first quotation of a commitment, a seal or fixed orders that differs from the file.
    pub first_differing_quotation_location: Option<Location>,
}

enum StatementMismatch {
    Conflict(StatementConflict),
    /// The open turn lacks the record, which a later copy may have.
    GameFileOutdated,
    /// It only resembles a statement.
    NotAStatement,
}

impl<'a> VerifiedHostStatements<'a> {
    pub fn verify_against_turn_records(
        audit_context: &AuditContext<'a>,
        turn_state: &'a Turn,
        turn_audit: &mut TurnAudit,
    ) -> Self {
        let thread_evidence = audit_context.evidence;
        let previous_turn_statements = turn_state
            .number
            .checked_sub(1)
            .map(|turn_number| thread_evidence.get_turn_statements(turn_number));
        let previous_fingerprint_statements = previous_turn_statements
            .into_iter()
            .flatten()
            .filter(|statement| statement.is_turn_fingerprint());
        let (mut verified_statements, mut misquoting_sources) = (Vec::new(), BTreeSet::new());
        let mut misquotation_location = None;
        for statement in previous_fingerprint_statements
            .chain(thread_evidence.get_turn_statements(turn_state.number))
        {
            match compare_statement(audit_context, turn_state, statement) {
                Ok(()) => verified_statements.push(statement),
                Err(StatementMismatch::NotAStatement) => {}
                Err(_) if statement.origin == StatementOrigin::Quotation => {
                    misquoting_sources.insert(statement.location.source_index);
                    let quotes_pre_luck_host_input = match statement.kind {
                        StatementKind::Seal(seat_index, _)
                        | StatementKind::FixedOrders(seat_index, _) => {
                            turn_state.seats()[seat_index].role != SeatRole::Guest
                        }
                        ref statement_kind => {
                            matches!(statement_kind, StatementKind::Commitment(_))
                        }
                    };
                    misquotation_location = misquotation_location
                        .or(quotes_pre_luck_host_input.then_some(statement.location));
                }
                Err(_) if statement.turn_number < turn_state.number => {}
                Err(statement_mismatch) => add_statement_mismatch_finding(
                    thread_evidence,
                    turn_state,
                    statement,
                    statement_mismatch,
                    turn_audit,
                ),
            }
        }
        verified_statements.retain(|statement| {
            statement.origin != StatementOrigin::Quotation
                || (statement.is_source_single_message
                    && !misquoting_sources.contains(&statement.location.source_index))
        });
        let host_statements = Self {
            evidence: thread_evidence,
            turn_state,
            confirmed_statements: verified_statements,
            first_differing_quotation_location: misquotation_location,
        };
        turn_audit.confirmed_items.extend(host_statements.list_verified_item_kinds());
        host_statements
    }

    fn list_verified_item_kinds(&self) -> impl Iterator<Item = ConfirmedItemKind> {
        let current_turn_statements = self
            .confirmed_statements
            .iter()
            .filter(|statement| statement.turn_number == self.turn_state.number);
        let item_kinds_and_keys = current_turn_statements.filter_map(|statement| match &statement
            .kind
        {
            StatementKind::Fingerprint(_) => Some((ConfirmedItemKind::Fingerprints, "")),
            StatementKind::SeedText(_) => Some((ConfirmedItemKind::DiceSeedTexts, "")),
            StatementKind::Commitment(hex_digits) => {
                Some((ConfirmedItemKind::Commitments, &**hex_digits))
            }
            StatementKind::Seal(_, hex_digits) => Some((ConfirmedItemKind::Seals, &**hex_digits)),
            StatementKind::FixedOrders(seat_index, _) => {
                let game_seat = &self.turn_state.seats()[*seat_index];
                // A guest's orders are counted when its post is found.
                (game_seat.role != SeatRole::Guest)
                    .then_some((ConfirmedItemKind::Orders, game_seat.name.as_str()))
            }
            StatementKind::MissedTurn(_) | StatementKind::Ruling(_) => None,
        });
        item_kinds_and_keys.collect::<BTreeSet<_>>().into_iter().map(|(item_kind, _)| item_kind)
    }

    fn is_closing_statement(&self, statement: &ReportStatement) -> bool {
        statement.is_turn_fingerprint() && statement.turn_number == self.turn_state.number
    }

    /// Whether the turn's fingerprint was posted, and any ruling that closed it.
    pub fn has_closing_report(&self) -> bool {
        let mut unquoted_statements = self
            .confirmed_statements
            .iter()
            .filter(|statement| statement.origin != StatementOrigin::Quotation);
        unquoted_statements.clone().any(|statement| self.is_closing_statement(statement))
            && (self.turn_state.referee_ruling().is_none()
                || unquoted_statements
                    .any(|statement| matches!(statement.kind, StatementKind::Ruling(_))))
    }

    /// Compares `post_location` with the turn's report.
    pub fn get_timing_against_report(&self, post_location: Location) -> PostTiming {
        self.get_timing_against_statements(post_location, |statement| {
            self.is_closing_statement(statement)
        })
    }

    /// Compares `post_location` with the first publication of `pre_luck_host_input`.
    pub fn get_timing_against_host_input(
        &self,
        post_location: Location,
        pre_luck_host_input: &PreLuckHostInput,
    ) -> PostTiming {
        let get_seat_name = |seat_index: &SeatIndex| &self.turn_state.seats()[*seat_index].name;
        self.get_timing_against_statements(post_location, |statement| {
            match (pre_luck_host_input, &statement.kind) {
                (PreLuckHostInput::Commitment, StatementKind::Commitment(_)) => true,
                // The previous turn's hash covers the commitment.
                (PreLuckHostInput::Commitment, StatementKind::Fingerprint(_)) => {
                    !self.is_closing_statement(statement)
                }
                (
                    PreLuckHostInput::FixedSideOrders(side),
                    StatementKind::Seal(seat_index, _) | StatementKind::FixedOrders(seat_index, _),
                )
                | (PreLuckHostInput::MissedTurn(side), StatementKind::MissedTurn(seat_index)) => {
                    get_seat_name(seat_index) == side
                }
                _ => false,
            }
        })
    }

    /// Compares `post_location` with the earliest statement that satisfies `statement_filter`.
    fn get_timing_against_statements(
        &self,
        post_location: Location,
        statement_filter: impl Fn(&ReportStatement) -> bool,
    ) -> PostTiming {
        let (timeline, is_mail) = (
            &self.evidence.timeline,
            self.evidence.thread.get_mail_metadata(post_location).is_some(),
        );
        let reference_statements =
            self.confirmed_statements.iter().filter(|statement| statement_filter(statement));
        let is_statement_before_post = |reference_statement: &&ReportStatement| {
            let is_same_source =
                reference_statement.location.source_index == post_location.source_index;
            match reference_statement.origin {
                // The host could plant a ruling that it has yet to choose in the text that is quoted.
                StatementOrigin::Quotation => {
                    is_same_source
                        && !self.is_closing_statement(reference_statement)
                        && !matches!(reference_statement.kind, StatementKind::MissedTurn(_))
                }
                _ => {
                    (is_same_source && is_mail)
                        || timeline.is_before(reference_statement.location, post_location)
                }
            }
        };
        let mut unquoted_reference_statements = reference_statements
            .clone()
            .filter(|statement| statement.origin != StatementOrigin::Quotation);
        if reference_statements.clone().any(is_statement_before_post) {
            PostTiming::After
        } else if reference_statements.clone().any(|statement| statement.is_first_publication())
            && unquoted_reference_statements
                .all(|statement| timeline.is_delivered_before(post_location, statement.location))
        {
            PostTiming::Before
        } else {
            PostTiming::Unknown
        }
    }
}

fn add_statement_mismatch_finding(
    evidence: &Evidence,
    turn_state: &Turn,
    statement: &ReportStatement,
    statement_mismatch: StatementMismatch,
    turn_audit: &mut TurnAudit,
) {
    let (finding_kind, is_disproof) = match statement_mismatch {
        StatementMismatch::NotAStatement => return,
        StatementMismatch::GameFileOutdated => (FindingKind::GameFileOutdated, false),
        StatementMismatch::Conflict(statement_conflict) => {
            let is_disproof = statement.origin == StatementOrigin::Report
                && !evidence.has_same_name_game
                && !matches!(statement_conflict, StatementConflict::InexactFixedOrders { .. });
            (FindingKind::StatementContradictsGameFile(statement_conflict), is_disproof)
        }
    };
    let verdict = if is_disproof { Verdict::Contradicted } else { Verdict::Unproven };
    // Reports repeat their statements, and one finding of each kind is enough.
    let is_repeated = turn_audit.findings.iter().any(|finding| {
        finding.verdict == verdict
            && match (&finding.kind, &finding_kind) {
                (
                    FindingKind::StatementContradictsGameFile(earlier_conflict),
                    FindingKind::StatementContradictsGameFile(new_conflict),
                ) => {
                    std::mem::discriminant(earlier_conflict) == std::mem::discriminant(new_conflict)
                }
                (FindingKind::GameFileOutdated, FindingKind::GameFileOutdated) => true,
                _ => false,
            }
    });
    if !is_repeated {
        turn_audit.add_finding(turn_state, verdict, statement.location, finding_kind);
    }
}

fn compare_statement(
    audit_context: &AuditContext,
    turn_state: &Turn,
    statement: &ReportStatement,
) -> Result<(), StatementMismatch> {
    let (game_log, turn_number) = (&audit_context.game.log, statement.turn_number);
    let is_turn_closed = turn_number <= game_log.closed();
    let get_side = |seat_index: &SeatIndex| turn_state.seats()[*seat_index].name.clone();
    // A guest may yet replace its orders, but the host's first are final.
    let may_record_orders_later = |seat_index: &SeatIndex| {
        !is_turn_closed
            && (turn_state.seats()[*seat_index].role == SeatRole::Guest
                || turn_state.get_committed_orders(*seat_index).is_none())
    };
    let statement_conflict = match &statement.kind {
        StatementKind::Ruling(posted_words) => {
            let recorded_ruling_text = audit_context
                .audit_options
                .report_renderer
                .describe_ruling(audit_context.game, turn_state)
                .filter(|_| turn_number == turn_state.number);
            match recorded_ruling_text {
                Some(recorded_ruling_text)
                    if posted_words
                        .starts_with(&to_normalized_word_string(&recorded_ruling_text)) =>
                {
                    None
                }
                Some(recorded_ruling_text) if statement.origin == StatementOrigin::Report => {
                    Some(StatementConflict::Ruling { recorded_ruling_text })
                }
                _ => return Err(StatementMismatch::NotAStatement),
            }
        }
        _ if turn_number > turn_state.number => return Err(StatementMismatch::GameFileOutdated),
        StatementKind::Fingerprint(_) | StatementKind::SeedText(_) if !is_turn_closed => {
            return Err(StatementMismatch::GameFileOutdated);
        }
        StatementKind::Fingerprint(hex_digits) => (game_log.hash_turn(turn_number).to_short_hex()
            != *hex_digits)
            .then(|| StatementConflict::Fingerprint {
                posted_hex_digits: hex_digits.clone(),
                recorded_fingerprint: game_log.compute_fingerprint(turn_number),
            }),
        StatementKind::Commitment(hex_digits) => {
            let mut recorded_commitments =
                turn_state.seats().iter().flat_map(|game_seat| game_seat.commitment);
            let has_unjoined_peer = turn_state
                .seats()
                .iter()
                .any(|game_seat| game_seat.is_keyholder() && game_seat.public_key.is_none());
            match recorded_commitments
                .any(|recorded_commitment| recorded_commitment.to_string() == *hex_digits)
            {
                false if has_unjoined_peer => return Err(StatementMismatch::GameFileOutdated),
                is_recorded => (!is_recorded).then(|| StatementConflict::Commitment {
                    posted_hex_digits: hex_digits.clone(),
                }),
            }
        }
        StatementKind::SeedText(posted_text) => {
            let recorded_seed_text = (turn_number > 0 && turn_state.referee_ruling().is_none())
                .then(|| turn_state.build_seed_text());
            let is_seed_text_in_statement = |expected_seed_text: &String| {
                posted_text
                    .contains(&to_normalized_word_string(expected_seed_text).replace(' ', ""))
            };
            (!recorded_seed_text.as_ref().is_some_and(is_seed_text_in_statement))
                .then_some(StatementConflict::SeedText { recorded_seed_text })
        }
        StatementKind::Seal(seat_index, hex_digits) => {
            let mut seal_hashes = turn_state
                .iter_submissions_of_seat(*seat_index)
                .flat_map(|(_, recorded_submission)| recorded_submission.seal_hash);
            match seal_hashes
                .any(|recorded_seal_hash| recorded_seal_hash.to_string() == *hex_digits)
            {
                false if may_record_orders_later(seat_index) => {
                    return Err(StatementMismatch::GameFileOutdated);
                }
                is_recorded => (!is_recorded).then(|| StatementConflict::Seal {
                    side: get_side(seat_index),
                    posted_hex_digits: hex_digits.clone(),
                }),
            }
        }
        StatementKind::FixedOrders(seat_index, reported_orders) => {
            match find_fixed_orders_conflict(
                audit_context,
                turn_state,
                *seat_index,
                reported_orders,
            ) {
                Some(_) if may_record_orders_later(seat_index) => {
                    return Err(StatementMismatch::GameFileOutdated);
                }
                orders_conflict => orders_conflict,
            }
        }
        StatementKind::MissedTurn(seat_index) => match turn_state.has_missed_turn(*seat_index) {
            false if !is_turn_closed => return Err(StatementMismatch::GameFileOutdated),
            is_recorded => {
                (!is_recorded).then(|| StatementConflict::MissedTurn { side: get_side(seat_index) })
            }
        },
    };
    statement_conflict
        .map_or(Ok(()), |statement_conflict| Err(StatementMismatch::Conflict(statement_conflict)))
}

fn find_fixed_orders_conflict(
    audit_context: &AuditContext,
    turn_state: &Turn,
    seat_index: SeatIndex,
    reported_orders: &ReportedOrdersForm,
) -> Option<StatementConflict> {
    let (game, side) = (audit_context.game, turn_state.seats()[seat_index].name.clone());
    let unsealed_recorded_orders =
        turn_state.iter_submissions_of_seat(seat_index).filter_map(|(_, recorded_submission)| {
            recorded_submission.unsealed_orders.as_ref()?.decode::<Orders>().ok()
        });
    // A peer's orders are shown once its seal is open, while others have yet to reveal.
    let opened_version = turn_state
        .is_sealed()
        .then(|| game.get_effective_orders(turn_state, seat_index).unwrap_or_default());
    let is_peer_seat = turn_state.seats()[seat_index].role == SeatRole::Peer;
    let recorded_order_versions: Vec<_> =
        unsealed_recorded_orders.chain(opened_version.filter(|_| is_peer_seat)).collect();
    let compare_version = |recorded_orders: &Orders| match reported_orders {
        ReportedOrdersForm::FullText(posted_text) => compare_fixed_orders(
            audit_context.audit_options.report_renderer,
            (game, turn_state),
            (seat_index, recorded_orders),
            posted_text,
        ),
        ReportedOrdersForm::Hash(hex_digits) => {
            match recorded_orders
                .compute_hash(&turn_state.game_id, turn_state.number, &side)
                .to_string()
                == *hex_digits
            {
                true => OrdersTextMatch::Exact,
                false => OrdersTextMatch::Different,
            }
        }
    };
    match recorded_order_versions.iter().map(compare_version).min() {
        Some(OrdersTextMatch::Exact) => None,
        Some(OrdersTextMatch::Different) | None if game.get_exact_revision_rules().is_some() => {
            let recorded_lines = recorded_order_versions.last().map(|last_recorded_orders| {
                list_order_lines(game, turn_state, last_recorded_orders)
            });
            Some(StatementConflict::FixedOrders {
                side,
                recorded_lines: recorded_lines.unwrap_or_default(),
            })
        }
        _ => Some(StatementConflict::InexactFixedOrders { side }),
    }
}
