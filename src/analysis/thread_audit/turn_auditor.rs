//! Audits one turn: the host's statements, and then each guest's records.

use super::audit_context::AuditContext;
use super::evidence::SubmissionPost;
use super::finding::{ConfirmedItemKind, EvidenceGap, FindingKind, RefusalReason, Verdict};
use super::guest::{self, TurnAuditContext};
use super::host_statements::VerifiedHostStatements;
use super::turn_audit::TurnAudit;
use crate::format::{Flaw, GameKind, SeatIndex, SeatRole};
use crate::protocol::Turn;

impl AuditContext<'_> {
    pub fn audit_turn(&self, turn_number: u32) -> Result<TurnAudit, Flaw> {
        let (game, audited_turn_state, mut turn_audit) =
            (self.game, &self.load_turn(turn_number)?, TurnAudit::default());
        let host_statements = VerifiedHostStatements::verify_against_turn_records(
            self,
            audited_turn_state,
            &mut turn_audit,
        );
        self.check_attached_records(audited_turn_state, &mut turn_audit);
        let is_turn_closed = turn_number <= game.log.closed();
        let are_peer_records_attached = || {
            audited_turn_state.game_kind == GameKind::Peer
                && self.evidence.attached_records.has_all_turn_records(&game.log, turn_number)
        };
        if is_turn_closed && !host_statements.has_closing_report() && !are_peer_records_attached() {
            turn_audit.add_gap(EvidenceGap::MissingReport);
        }
        if turn_number == 0 {
            self.add_missing_parent_game_gaps(&mut turn_audit);
        } else if audited_turn_state.game_kind != GameKind::Peer {
            // A peer signs its own records, so only a guest's need a post.
            let initial_luck_provider_seats = match audited_turn_state.needs_claim_before_luck() {
                true => audited_turn_state.list_luck_providers(),
                false => game.create_empty_turn(turn_number)?.list_luck_providers(),
            };
            let turn_context = TurnAuditContext {
                game,
                evidence: self.evidence,
                turn_state: audited_turn_state,
                host_statements,
                initial_luck_provider_seats,
                is_single_side_audit: self.audit_options.audited_side.is_some(),
            };
            for seat_index in audited_turn_state.filter_seat_indices(|seat_index| {
                audited_turn_state.seats()[seat_index].role == SeatRole::Guest
            }) {
                turn_audit.append(self.audit_guest_seat(&turn_context, seat_index));
            }
            self.add_misaddressed_post_findings(audited_turn_state, &mut turn_audit);
        }
        self.check_non_guest_luck_posts(audited_turn_state, &mut turn_audit);
        if !is_turn_closed {
            // Nothing has entered the open turn's seed yet.
            turn_audit.evidence_gaps.clear();
        }
        Ok(turn_audit)
    }

    /// Turn 0 is the opening post, and has no records.
    fn load_turn(&self, turn_number: u32) -> Result<Turn, Flaw> {
        let (game, game_id) = (self.game, self.game.log.game_id());
        Ok(match turn_number {
            0 => Turn::new(
                game_id,
                game.header().kind,
                0,
                game_id,
                game.open_turn.get_starting_game_state().clone(),
                None,
            ),
            _ if turn_number == game.open_turn.number => game.open_turn.clone(),
            _ => game.replay_turn(turn_number)?.turn,
        })
    }

    fn check_attached_records(&self, turn_state: &Turn, turn_audit: &mut TurnAudit) {
        let (attached_records, open_turn_number) =
            (&self.evidence.attached_records, self.game.open_turn.number);
        let turn_fork = attached_records.located_forks.iter().find(|(_, attached_fork)| {
            attached_fork.turn.min(open_turn_number) == turn_state.number
        });
        if let Some((fork_location, attached_fork)) = turn_fork {
            turn_audit.add_finding(
                turn_state,
                Verdict::Contradicted,
                *fork_location,
                FindingKind::Fork(attached_fork.clone()),
            );
        }
        if turn_state.number == open_turn_number {
            let repeated_packet_item_kinds = std::iter::repeat_n(
                ConfirmedItemKind::Packets,
                attached_records.merged_packet_count,
            );
            turn_audit.confirmed_items.extend(repeated_packet_item_kinds);
            if let Some(&newer_record_location) = attached_records.newer_record_locations.first() {
                turn_audit.add_finding(
                    turn_state,
                    Verdict::Unproven,
                    newer_record_location,
                    FindingKind::GameFileOutdated,
                );
            }
        }
    }

    /// A resumption abandons a turn, and only the earlier game can show whether that was fair.
    fn add_missing_parent_game_gaps(&self, turn_audit: &mut TurnAudit) {
        for parent_link in &self.game.header().parent_games {
            if !self
                .audit_options
                .related_games
                .iter()
                .any(|related_game| related_game.log.game_id() == parent_link.game_id)
            {
                turn_audit.add_gap(EvidenceGap::MissingParentGame(parent_link.game_id));
            }
        }
    }

    fn audit_guest_seat(
        &self,
        turn_context: &TurnAuditContext,
        seat_index: SeatIndex,
    ) -> TurnAudit {
        let turn_state = turn_context.turn_state;
        if self
            .audit_options
            .audited_side
            .is_none_or(|side| *side == turn_state.seats()[seat_index].name)
        {
            return guest::audit_guest(turn_context, seat_index);
        }
        // Another guest's messages may be private, so only what its posts disprove is reported.
        let mut findings = if turn_state.is_sealed() {
            Vec::new()
        } else {
            guest::audit_guest(turn_context, seat_index).findings
        };
        findings.retain(|finding| finding.verdict == Verdict::Contradicted);
        TurnAudit { findings, ..TurnAudit::default() }
    }

    /// A player who posts luck believes that it is a guest. The host may have told it so, and written
    /// a file in which no post of that side counts.
    fn check_non_guest_luck_posts(&self, turn_state: &Turn, turn_audit: &mut TurnAudit) {
        let (game_header, evidence) = (self.game.header(), self.evidence);
        for seat_index in turn_state.iter_seat_indices() {
            let seat_was_ever_guest =
                [&game_header.seats[seat_index], &turn_state.seats()[seat_index]]
                    .iter()
                    .any(|game_seat| game_seat.role == SeatRole::Guest);
            let has_player_luck = |post: &&SubmissionPost| {
                post.posted_luck.is_some()
                    && post.matches_turn_and_seat(turn_state, seat_index)
                    && !evidence.authors.is_written_by_host(post.location)
            };
            if !(seat_was_ever_guest && game_header.kind == GameKind::Hosted)
                && let Some(post) =
                    evidence.iter_turn_posts(turn_state.number).find(has_player_luck)
            {
                let finding_kind = FindingKind::LuckPostedByNonGuest {
                    side: turn_state.seats()[seat_index].name.clone(),
                };
                turn_audit.add_finding(turn_state, Verdict::Unproven, post.location, finding_kind);
            }
        }
    }

    fn add_misaddressed_post_findings(&self, turn_state: &Turn, turn_audit: &mut TurnAudit) {
        let thread_evidence = self.evidence;
        for post in thread_evidence.iter_turn_posts(turn_state.number) {
            let refusal_reason = match &post.side {
                _ if post.has_recorded_luck(&thread_evidence.turn_by_recorded_luck) => continue,
                _ if post.turn_number != Some(turn_state.number) => {
                    RefusalReason::UnknownTurn { turn_number: post.turn_number }
                }
                Some(side) if self.game.find_seat_index_of_side(side).is_ok() => continue,
                _ => RefusalReason::UnknownSide,
            };
            turn_audit.add_finding(
                turn_state,
                Verdict::Confirmed,
                post.location,
                FindingKind::RefusablePost(refusal_reason),
            );
        }
    }
}
