//! Opens a game, with a level of verification that depends on how far its source is trusted.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::dealing::{DealLookupCache, ProofVerificationScope, TurnInterruption};
use super::incident::{Incident, find_late_submission_incidents, find_turn_incidents};
use super::lexicon::LastLexiconCache;
use super::{Game, header_validation, replay};
use crate::format::{
    AuditErrorKind, Flaw, GameKind, GameState, Log, ProtocolEvent, SeatRole, SignedRecord,
};
use crate::protocol::Turn;

/// The number of most recent turns that [`Game::open`] replays. Earlier turns are covered by the
/// hash chain, which keeps routine commands as fast on a long game as on a short one.
const RECENT_TURN_REPLAY_COUNT: u32 = 12;

/// What a successful audit verified.
#[derive(Debug, Default)]
pub struct Audit {
    /// The number of verified signatures.
    pub signatures: usize,
    /// The number of revealed secrets that were verified against their commitments.
    pub secret_count: usize,
    /// The number of dice that were recomputed.
    pub dice: usize,
    /// Whether this release has the game's rules, and so replayed every turn.
    pub has_checked_rules: bool,
    /// Whether the last result is unsigned, has no later record, and was not recomputed.
    pub is_last_result_unconfirmed: bool,
    /// Every concession, missed turn, late message, correction and ruling, by turn.
    pub incidents: Vec<(u32, Incident)>,
}

impl Audit {
    fn from_turn(game: &Game, turn_state: &Turn, protocol_events: &[ProtocolEvent]) -> Self {
        Self {
            signatures: turn_state.records().len(),
            secret_count: turn_state
                .filter_seat_indices(|seat_index| {
                    turn_state.get_revealed_secret(seat_index).is_some()
                })
                .count(),
            incidents: find_turn_incidents(turn_state, protocol_events)
                .into_iter()
                .chain(find_late_submission_incidents(turn_state, game.header().deadline))
                .map(|incident| (turn_state.number, incident))
                .collect(),
            ..Self::default()
        }
    }

    fn accumulate(&mut self, other_audit: Self) {
        self.signatures += other_audit.signatures;
        self.secret_count += other_audit.secret_count;
        self.dice += other_audit.dice;
        self.incidents.extend(other_audit.incidents);
    }
}

impl Game {
    /// Creates the game at turn 1 from the header of `game_log`, ignoring any later records.
    pub(crate) fn from_header(game_log: Log, file_name: &str) -> Result<Self, Flaw> {
        let rules_engine =
            header_validation::authenticate_header_and_load_rules(game_log.signed_header())
                .map_err(|error_kind| error_kind.into_flaw_at_turn(0))?;
        Ok(Self {
            open_turn: replay::create_first_turn(&game_log, rules_engine.as_deref()),
            log: game_log,
            file_name: file_name.into(),
            rules_engine,
            cached_resolved_turn: None,
            deal_lookup_cache: DealLookupCache::default(),
            lexicon_cache: LastLexiconCache::default(),
        })
    }

    /// Opens a game without auditing its closed turns. For audited logs, such as the store's copy.
    pub(crate) fn open_unchecked(game_log: Log, file_name: &str) -> Result<Self, Flaw> {
        let mut game = Self::from_header(game_log, file_name)?;
        game.load_open_turn(ProofVerificationScope::None)?;
        Ok(game)
    }

    /// Opens a game for routine use: it checks every turn's hash, and replays the last few turns.
    /// `file_name` is the name by which reports refer to the file.
    ///
    /// # Errors
    /// The first flaw in the game, if any of those checks fails.
    pub fn open(game_log: Log, file_name: &str) -> Result<Self, Flaw> {
        let mut game = Self::from_header(game_log, file_name)?;
        let last_closed_turn_number = game.log.closed();
        let last_unreplayed_turn_number =
            last_closed_turn_number.saturating_sub(RECENT_TURN_REPLAY_COUNT);
        let mut recent_turn_numbers = last_unreplayed_turn_number + 1..=last_closed_turn_number;
        if game.log.is_hash_chain_valid()
            && game.are_keyholders_unchanged_after(last_unreplayed_turn_number)
            && recent_turn_numbers.all(|turn_number| game.replay_turn(turn_number).is_ok())
        {
            game.load_open_turn(ProofVerificationScope::None)?;
        } else {
            game.audit_all_turns()?;
        }
        Ok(game)
    }

    /// Whether the result of `turn_number` has the same keyholders as the replayed turn 1. If so,
    /// later signatures are theirs, and authenticate the turns that are not replayed.
    fn are_keyholders_unchanged_after(&self, turn_number: u32) -> bool {
        let list_keys_and_roles = |state_after_turn: GameState| {
            let seat_states = state_after_turn.seats.into_iter();
            seat_states
                .map(|seat_state| {
                    (
                        seat_state.public_key,
                        seat_state.role == SeatRole::Host,
                        seat_state.role == SeatRole::Peer,
                    )
                })
                .collect::<Vec<_>>()
        };
        turn_number == 0
            || self.replay_turn(1).is_ok_and(|verified_first_turn| {
                self.read_recorded_state_after(turn_number).map(list_keys_and_roles)
                    == Ok(list_keys_and_roles(
                        verified_first_turn.turn_result.game_state_after_turn,
                    ))
            })
    }

    /// Audits every turn, in parallel. `file_name` is the name by which reports refer to the file.
    ///
    /// # Errors
    /// The first flaw in the game.
    pub fn audit(game_log: Log, file_name: &str) -> Result<(Self, Audit), Flaw> {
        let mut game = Self::from_header(game_log, file_name)?;
        let audit_summary = game.audit_all_turns()?;
        Ok((game, audit_summary))
    }

    fn audit_all_turns(&mut self) -> Result<Audit, Flaw> {
        let reused_luck_flaw = self.check_luck_reuse().err();
        let last_turn_to_audit =
            reused_luck_flaw.as_ref().map_or(u32::MAX, |flaw| flaw.turn).min(self.log.closed());
        let mut audit_summary = Audit {
            signatures: 1,
            has_checked_rules: self.get_exact_revision_rules().is_some(),
            ..Audit::default()
        };
        // In batches, so that a flaw early in a huge file is found at once.
        const TURNS_PER_AUDIT_BATCH: u32 = 512;
        for batch_first_turn in (1..=last_turn_to_audit).step_by(TURNS_PER_AUDIT_BATCH as usize) {
            let batch_turn_numbers = batch_first_turn
                ..=last_turn_to_audit.min(batch_first_turn + TURNS_PER_AUDIT_BATCH - 1);
            let turn_audits: Vec<_> = batch_turn_numbers
                .into_par_iter()
                .map(|turn_number| self.audit_turn(turn_number))
                .collect();
            for turn_audit in turn_audits {
                audit_summary.accumulate(turn_audit?);
            }
        }
        reused_luck_flaw.map_or(Ok(()), Err)?;
        self.load_open_turn(ProofVerificationScope::All)?;
        audit_summary.accumulate(Audit::from_turn(self, &self.open_turn, &[]));
        audit_summary.is_last_result_unconfirmed = !audit_summary.has_checked_rules
            && self.header().kind == GameKind::Peer
            && self.log.closed() > 0
            && self.open_turn.records().is_empty();
        Ok(audit_summary)
    }

    /// Verifies the deals that a peer has not built on, which [`Game::open`] does not. A share of an
    /// unproved shuffle could decrypt the peer's own hand.
    pub(crate) fn verify_recent_deals(&mut self) -> Result<(), Flaw> {
        if self.header().kind != GameKind::Peer || !self.has_dealer() || self.log.closed() == 0 {
            return Ok(());
        }
        self.verify_closed_turn(self.log.closed(), ProofVerificationScope::All)?;
        self.load_open_turn(ProofVerificationScope::All)
    }

    fn audit_turn(&self, turn_number: u32) -> Result<Audit, Flaw> {
        let replay::VerifiedTurn { turn, turn_result } =
            self.verify_closed_turn(turn_number, ProofVerificationScope::All)?;
        let mut audit_summary = Audit::from_turn(self, &turn, &turn_result.protocol_events);
        audit_summary.signatures += usize::from(turn.find_host_index().is_some());
        audit_summary.dice = turn_result.dice.len();
        Ok(audit_summary)
    }

    /// Checks that no luck value is used twice, because the host could have predicted a reused one.
    pub(crate) fn check_luck_reuse(&self) -> Result<(), Flaw> {
        let (mut seen_luck_values, uses_luck) =
            (BTreeSet::new(), self.header().kind == GameKind::Hosted);
        let turn_and_reused_luck = self
            .log
            .iter_luck_values()
            .find(|&(_, luck_text)| uses_luck && !seen_luck_values.insert(luck_text));
        turn_and_reused_luck.map_or(Ok(()), |(turn_number, _)| {
            Err(AuditErrorKind::ReusedLuck.into_flaw_at_turn(turn_number))
        })
    }

    fn load_open_turn(
        &mut self,
        proof_verification_scope: ProofVerificationScope,
    ) -> Result<(), Flaw> {
        let turn_number = self.log.closed() + 1;
        self.open_turn = self
            .build_turn_from_records(turn_number, self.log.parse_records_of_turn(turn_number)?)?;
        let truncation_flaw = AuditErrorKind::Truncated.into_flaw_at_turn(turn_number);
        if self.log.is_truncated() {
            return Err(truncation_flaw);
        } else if !self.open_turn.are_all_secrets_revealed() {
            return Ok(());
        } else if self.header().kind != GameKind::Peer || !self.has_dealer() {
            return Err(truncation_flaw);
        }
        // A complete turn is written with its result, unless it waits for a peer's deal.
        match self.resolve_turn(&self.open_turn, None, proof_verification_scope.into()) {
            Ok(_) => Err(truncation_flaw),
            Err(TurnInterruption::Invalid(error_kind)) => {
                Err(error_kind.into_flaw_at_turn(turn_number))
            }
            Err(TurnInterruption::AwaitingDeals(deal_requests)) => {
                self.open_turn.seats_due_to_deal =
                    deal_requests.iter().map(|deal_request| deal_request.seat_index).collect();
                Ok(())
            }
        }
    }

    /// Adds a record to the open turn. On an error the game is unchanged.
    pub(crate) fn add_record_to_open_turn(
        &mut self,
        signed_record: SignedRecord,
    ) -> Result<(), AuditErrorKind> {
        let mut updated_turn = self.open_turn.clone();
        self.validate_and_append_to_turn(&mut updated_turn, signed_record)?;
        self.log.set_open_turn_records(updated_turn.records());
        self.open_turn = updated_turn;
        Ok(())
    }

    /// Closes the open turn with a `result_record` that has been computed or verified.
    pub(crate) fn close_turn_with_trusted_result(
        &mut self,
        result_record: &SignedRecord,
    ) -> Result<(), Flaw> {
        self.log.append_turn_result_record(result_record);
        self.open_turn = self.create_empty_turn(self.log.closed() + 1)?;
        Ok(())
    }
}
