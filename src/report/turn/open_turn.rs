//! The end of the latest report: what is committed in the open turn, and who must do what.

use super::heading::render_turn_heading;
use super::orders::{has_simultaneous_orders, render_seat_orders};
use super::summary::render_open_turn_summary;
use crate::document::wrap::prevent_line_breaks;
use crate::document::{Document, DocumentBlock, format_count, format_list};
use crate::format::{SeatIndex, SeatRole};
use crate::game::Game;
use crate::protocol::{CommittedOrders, Turn};
use crate::report::form::{render_piece_reach_hints, render_report_order_forms};
use crate::report::format_seat_label;
use crate::report::incidents::{format_missed_turn_prefix, list_turn_incident_descriptions};
use crate::report::next_steps::{describe_next_steps, render_pending_vote_proposal};
use crate::report::turn_renderer::{ReportSection, TurnReportRenderer};
use crate::rules::OrdersDisplayStage;

impl TurnReportRenderer<'_> {
    /// Renders the start of a report that closes no turn.
    pub(super) fn render_open_turn_heading(self) -> Document {
        let (game, open_turn) = (self.game, &self.game.open_turn);
        let mut document = render_turn_heading(game, open_turn);
        document.add_block(render_open_turn_summary(game));
        document.append(self.render_joined_seats(open_turn));
        document.append(self.render_commitments(open_turn.number, open_turn.seats()));
        document
    }

    /// Renders what is committed in the open turn, the next steps and the forms. Posting it binds a
    /// playing host to its orders.
    pub(super) fn render_open_turn(self) -> Document {
        let open_turn = &self.game.open_turn;
        let mut status_section: Document = open_turn
            .iter_seat_indices()
            .map(|seat_index| self.render_committed_orders(seat_index))
            .collect();
        let received_luck_seat_labels: Vec<_> = open_turn
            .filter_seat_indices(|seat_index| open_turn.get_luck_of_seat(seat_index).is_some())
            .map(|seat_index| format_seat_label(&open_turn.seats()[seat_index]))
            .collect();
        if !received_luck_seat_labels.is_empty() {
            let received_luck_seats_text =
                match self.includes_section(ReportSection::NextStepInstructions) {
                    true => format_list(received_luck_seat_labels),
                    false => format_count(received_luck_seat_labels.len(), "player", "players"),
                };
            status_section.add_text(format!("Luck is in from {received_luck_seats_text}."));
        }
        status_section.append(self.render_incidents(open_turn, &[]));
        status_section.append(render_pending_vote_proposal(self));
        // A summary says that the game is over, so only a peer has a next step then.
        status_section.blocks.extend(describe_next_steps(self).map(DocumentBlock::Paragraph));
        let mut document = render_piece_reach_hints(self);
        // An audit takes fixed orders as proved only if it finds what follows them.
        document.blocks.extend(
            (!status_section.blocks.is_empty())
                .then_some(DocumentBlock::KeepTogetherGroup(status_section.blocks)),
        );
        document.append(render_report_order_forms(self));
        document
    }

    fn render_committed_orders(self, seat_index: SeatIndex) -> Document {
        let (game, open_turn, mut document) =
            (self.game, &self.game.open_turn, Document::default());
        let (seat, turn_number) = (&open_turn.seats()[seat_index], open_turn.number);
        let order_hash_section_kind = match seat.role {
            SeatRole::Host | SeatRole::Bot => ReportSection::HostOrderHashes,
            _ => ReportSection::NonHostOrderHashes,
        };
        // An audit reads the seat from the line on which the verb starts.
        let subject_text = prevent_line_breaks(&format!("{} has", format_seat_label(seat)));
        match open_turn.get_committed_orders(seat_index) {
            // A practice game has no seals, but its player should not see the bot's orders first.
            Some(CommittedOrders::Unsealed(_))
                if seat.role == SeatRole::Bot && has_simultaneous_orders(open_turn) =>
            {
                if self.includes_section(order_hash_section_kind) {
                    let seat_label = format_seat_label(seat);
                    document.add_text(format!(
                        "{seat_label} is ready. Its orders are shown with the result."
                    ));
                }
            }
            Some(CommittedOrders::Unsealed(_) | CommittedOrders::Revealed(_)) => {
                let effective_orders =
                    game.get_effective_orders(open_turn, seat_index).unwrap_or_default();
                if self.includes_section(ReportSection::CommittedOrdersText) {
                    let concession_suffix =
                        if effective_orders.concedes { ", and concedes" } else { "" };
                    document.add_text(format!(
                        "{subject_text} fixed its orders for turn {turn_number}{concession_suffix}."
                    ));
                    document.append(render_seat_orders(
                        game,
                        open_turn,
                        seat_index,
                        &effective_orders,
                        OrdersDisplayStage::PostedBeforeRoll,
                    ));
                } else if self.includes_section(order_hash_section_kind) {
                    let orders_hash =
                        effective_orders.compute_hash(&open_turn.game_id, turn_number, &seat.name);
                    document.add_text(format!("{subject_text} fixed the hash of its orders for turn {turn_number}: {orders_hash}"));
                }
            }
            Some(CommittedOrders::Sealed(seal_hash, _))
                if self.includes_section(order_hash_section_kind) =>
            {
                document.add_text(format!(
                    "{subject_text} sealed its orders for turn {turn_number}: {seal_hash}"
                ));
            }
            _ => {}
        }
        document
    }
}

/// Returns the start of each paragraph that can follow a side's fixed orders while `open_turn` is open,
/// except another side's orders or seal. Posted threads hold this wording.
pub fn list_open_turn_paragraph_prefixes(game: &Game, open_turn: &Turn) -> Vec<String> {
    let seat_paragraph_starts =
        open_turn.seats().iter().map(|seat| format!("{} is ready.", format_seat_label(seat)));
    let turn_paragraph_starts = [
        "Luck is in from".into(),
        format!("Turn {} waits for", open_turn.number),
        format!("Turn {} is a vote on", open_turn.number),
    ];
    seat_paragraph_starts
        .chain(turn_paragraph_starts)
        .chain(
            open_turn.seats().iter().map(|seat| format_missed_turn_prefix(game, &seat.name) + "."),
        )
        .chain(list_turn_incident_descriptions(game, open_turn, &[]))
        .collect()
}
