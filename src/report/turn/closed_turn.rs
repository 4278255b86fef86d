//! The report of a closed turn, or of the game's start, down to its proof.

use super::heading::render_turn_heading;
use super::orders::render_seat_orders;
use super::summary::{render_closed_turn_summary, render_opening_summary};
use crate::document::wrap::prevent_line_breaks;
use crate::document::{CombatLog, Document, DocumentBlock};
use crate::format::{GameKind, Orders, ProtocolEvent, RecordBody, SeatIndex, TurnResult};
use crate::game::{Game, Incident, VerifiedTurn, find_turn_incidents};
use crate::protocol::Turn;
use crate::report::incidents::{describe_incident, format_missed_turn_prefix};
use crate::report::move_files::build_file_hashes_document;
use crate::report::opening_post::{describe_seats, render_opening_details};
use crate::report::position_diff::render_position_edit_block;
use crate::report::turn_renderer::{ReportSection, TurnReportRenderer};
use crate::report::{create_titled_document, format_seat_label, render_player_quote};
use crate::rules::{OrdersDisplayStage, Position};

fn build_combat_log(
    position_after_turn: Option<&dyn Position>,
    turn_result: &TurnResult,
) -> CombatLog {
    let combat_log = position_after_turn.and_then(|position_after_turn| {
        position_after_turn.build_combat_log(&turn_result.rule_set_events, &turn_result.dice).ok()
    });
    combat_log.unwrap_or_else(|| CombatLog::from_dice(&turn_result.dice))
}

/// Returns the combat log of `turn_result`, or only its dice if this release cannot read its events.
pub fn build_turn_combat_log(game: &Game, turn_result: &TurnResult) -> CombatLog {
    let position_after_turn =
        game.decode_position_any_revision(turn_result.game_state_after_turn.position.as_ref());
    build_combat_log(position_after_turn.as_deref(), turn_result)
}

/// The parts of a closed turn's report that do not depend on its sections. They are computed once,
/// since a brief report is rendered for each section that is tried.
pub(super) struct ClosedTurnContent<'a> {
    pub verified_turn: VerifiedTurn,
    position_after_turn: Option<Box<dyn Position + 'a>>,
    heading_and_summary: Document,
    /// The combat log's lines and its note on the dice, in a game without rules.
    free_play_roll_lines_and_legend: Option<(Vec<String>, Option<String>)>,
    is_combat_log_in_summary: bool,
    orders_by_seat: Vec<(SeatIndex, Orders)>,
    rendered_orders: Document,
}

impl<'a> ClosedTurnContent<'a> {
    pub fn new(game: &'a Game, verified_turn: VerifiedTurn) -> Self {
        let VerifiedTurn { turn, turn_result } = &verified_turn;
        let position_after_turn =
            game.decode_position_any_revision(turn_result.game_state_after_turn.position.as_ref());
        let is_free_play =
            game.rules_engine.as_ref().is_some_and(|engine| !engine.get_info().is_wargame);
        let free_play_roll_lines_and_legend = is_free_play.then(|| {
            let combat_log = build_combat_log(position_after_turn.as_deref(), turn_result);
            let roll_lines = combat_log.to_table(turn.number).to_combat_log_lines();
            (roll_lines.unwrap_or_default(), combat_log.dice_legend_text)
        });
        let roll_lines =
            free_play_roll_lines_and_legend.as_ref().map(|(roll_lines, _)| &roll_lines[..]);
        let (summary_block, is_combat_log_in_summary) = render_closed_turn_summary(
            game,
            &verified_turn,
            position_after_turn.as_deref(),
            roll_lines,
        );
        let mut heading_and_summary = render_turn_heading(game, turn);
        heading_and_summary.add_block(summary_block);
        let orders_by_seat: Vec<_> = turn
            .filter_seat_indices(|seat_index| {
                turn.referee_ruling().is_none() && turn.must_submit_orders(seat_index)
            })
            .map(|seat_index| {
                (seat_index, game.get_effective_orders(turn, seat_index).unwrap_or_default())
            })
            .collect();
        let rendered_orders = (orders_by_seat.iter())
            .map(|(seat_index, seat_orders)| {
                render_seat_orders(
                    game,
                    turn,
                    *seat_index,
                    seat_orders,
                    OrdersDisplayStage::InTurnReport,
                )
            })
            .collect();
        Self {
            verified_turn,
            position_after_turn,
            heading_and_summary,
            free_play_roll_lines_and_legend,
            is_combat_log_in_summary,
            orders_by_seat,
            rendered_orders,
        }
    }
}

impl TurnReportRenderer<'_> {
    pub(super) fn render_opening_report(self) -> Document {
        let game = self.game;
        let mut document = create_titled_document(game, ["a new game".into()]);
        document.add_block(render_opening_summary(game));
        document.append(render_opening_details(self));
        let seats =
            if game.log.closed() == 0 { game.open_turn.seats() } else { &game.header().seats };
        document.append(self.render_commitments(1, seats));
        document
    }

    pub(super) fn render_closed_turn(self, closed_turn_content: &ClosedTurnContent) -> Document {
        let verified_turn @ VerifiedTurn { turn, turn_result } = &closed_turn_content.verified_turn;
        let mut document = closed_turn_content.heading_and_summary.clone();
        document.append(self.render_joined_seats(turn));
        document.append(self.render_played_orders(closed_turn_content));
        document.append(self.render_incidents(turn, &turn_result.protocol_events));
        let includes_log_and_board =
            self.includes_section(ReportSection::PlayedOrdersCombatLogAndBoard);
        let shown_roll_lines_and_explanation =
            (closed_turn_content.free_play_roll_lines_and_legend.as_ref())
                .filter(|_| self.includes_section(ReportSection::FreePlayRollLog));
        if includes_log_and_board {
            let position_after_turn = closed_turn_content.position_after_turn.as_deref();
            let mut combat_log = build_combat_log(position_after_turn, turn_result);
            if closed_turn_content.is_combat_log_in_summary {
                combat_log.rows.clear();
            }
            combat_log.add_to_report(&mut document, turn.number);
            document.append(
                position_after_turn
                    .map(|position_after_turn| render_board(position_after_turn, verified_turn))
                    .unwrap_or_default(),
            );
        } else if let Some((roll_lines, dice_explanation)) = shown_roll_lines_and_explanation {
            if !closed_turn_content.is_combat_log_in_summary {
                document.add_list("Rolls:", roll_lines.clone());
            }
            document.blocks.extend(dice_explanation.clone().map(DocumentBlock::Paragraph));
        }
        let is_combat_log_shown = closed_turn_content.is_combat_log_in_summary
            || includes_log_and_board
            || shown_roll_lines_and_explanation.is_some();
        document.append(self.render_turn_proof(verified_turn, is_combat_log_shown));
        document
    }

    /// Renders, in a peer game's set-up turn, the keys of the peers who joined.
    pub(super) fn render_joined_seats(self, turn_state: &Turn) -> Document {
        match self.includes_section(ReportSection::SeatsAndGameIdentity)
            && turn_state.is_setup_turn()
            && turn_state.game_kind == GameKind::Peer
        {
            true => describe_seats(self.game, self.game.open_turn.seats()),
            false => Document::default(),
        }
    }

    /// Renders each side's orders, and the `say` text of submissions that had only luck.
    fn render_played_orders(self, closed_turn_content: &ClosedTurnContent) -> Document {
        let (game, closed_turn) = (self.game, &closed_turn_content.verified_turn.turn);
        let mut document = closed_turn_content.rendered_orders.clone();
        document.blocks.extend(closed_turn.records().iter().filter_map(|signed_record| {
            let RecordBody::SubmitOrdersAndLuck(orders_and_luck_submission) =
                &signed_record.record().body
            else {
                return None;
            };
            Some(render_player_quote(
                &game.get_seat_display_name(&orders_and_luck_submission.side),
                orders_and_luck_submission.player_comment.as_ref()?,
            ))
        }));
        document.blocks.retain(|block| match block {
            DocumentBlock::PlayerQuote { .. } => self.includes_section(ReportSection::PlayerQuotes),
            _ => self.includes_section(ReportSection::PlayedOrdersCombatLogAndBoard),
        });
        if !self.includes_section(ReportSection::PlayedOrdersCombatLogAndBoard)
            && self.includes_section(ReportSection::FreePlayRollLog)
        {
            for (seat_index, seat_orders) in &closed_turn_content.orders_by_seat {
                let seat_label = format_seat_label(&closed_turn.seats()[*seat_index]);
                document.append(build_file_hashes_document(&seat_label, &seat_orders.move_files));
            }
        }
        document
    }

    pub(super) fn render_incidents(
        self,
        turn_state: &Turn,
        protocol_events: &[ProtocolEvent],
    ) -> Document {
        let describe_if_included = |incident: &Incident| {
            let description = describe_incident(self.game, incident);
            match incident {
                Incident::Ruled { .. } => {
                    self.includes_section(ReportSection::TurnClosingRuling).then_some(description)
                }
                Incident::Missed { side, .. }
                    if self.includes_section(ReportSection::MissedTurns) =>
                {
                    let missed_turn_statement = format_missed_turn_prefix(self.game, side);
                    let missed_turn_paragraph = if self.includes_section(ReportSection::Incidents) {
                        description
                    } else {
                        missed_turn_statement + "."
                    };
                    // An audit reads the side from the line on which this verb stands.
                    let (subject_text, text_after_verb) =
                        missed_turn_paragraph.split_once(" missed the turn")?;
                    Some(
                        prevent_line_breaks(&format!("{subject_text} missed"))
                            + " the turn"
                            + text_after_verb,
                    )
                }
                _ => self.includes_section(ReportSection::Incidents).then_some(description),
            }
        };
        let incidents = find_turn_incidents(turn_state, protocol_events);
        let render_incident = |incident: &Incident| {
            let description = describe_if_included(incident)?;
            Some(match incident {
                Incident::Edited { .. } => render_position_edit_block(description),
                _ => DocumentBlock::Paragraph(description),
            })
        };
        Document { blocks: incidents.iter().filter_map(render_incident).collect() }
    }
}

/// Renders `position_after_turn`, which follows the turn, annotated with that turn's events.
fn render_board(
    position_after_turn: &dyn Position,
    VerifiedTurn { turn, turn_result }: &VerifiedTurn,
) -> Document {
    let mut board_document = position_after_turn.describe_state();
    // A ruling or a vote may have replaced the position with an unrelated one.
    let was_played = turn.referee_ruling().is_none()
        && turn.get_starting_game_state().pending_proposal.is_none();
    let previous_position = turn.get_starting_game_state().position.as_ref().filter(|_| was_played);
    if let (Some(DocumentBlock::Board(board_scene)), Some(previous_position)) =
        (board_document.blocks.first_mut(), previous_position)
    {
        board_scene.annotations = position_after_turn
            .list_turn_annotations(previous_position, &turn_result.rule_set_events);
    }
    board_document
}
