//! The report fragments that a thread audit compares with posts, as plain text.

use super::colour::ColourMode;
use super::style::{Markup, PostStyle};
use crate::analysis::AuditReportRenderer;
use crate::document::REPORT_LINE_WIDTH;
use crate::format::{Orders, SeatIndex};
use crate::game::Game;
use crate::protocol::Turn;
use crate::report::{describe_ruling, list_open_turn_paragraph_prefixes, render_seat_orders};
use crate::rules::OrdersDisplayStage;

pub struct ExpectedPostTextRenderer;

impl AuditReportRenderer for ExpectedPostTextRenderer {
    fn render_orders_wide_and_narrow(
        &self,
        game: &Game,
        turn_state: &Turn,
        seat_index: SeatIndex,
        seat_orders: &Orders,
    ) -> [String; 2] {
        let document = render_seat_orders(
            game,
            turn_state,
            seat_index,
            seat_orders,
            OrdersDisplayStage::PostedBeforeRoll,
        );
        [REPORT_LINE_WIDTH, PostStyle::MIN_LINE_WIDTH].map(|line_width| {
            document.to_markup(PostStyle { markup: Markup::Text(ColourMode::Off), line_width })
        })
    }

    fn describe_ruling(&self, game: &Game, turn_state: &Turn) -> Option<String> {
        let referee_reason_text = turn_state
            .records()
            .iter()
            .rev()
            .find_map(|signed_record| signed_record.record().body.get_referee_reason())?;
        Some(describe_ruling(game, turn_state.referee_ruling()?, referee_reason_text))
    }

    fn list_phrases_following_orders(&self, game: &Game, turn_state: &Turn) -> Vec<String> {
        list_open_turn_paragraph_prefixes(game, turn_state)
    }
}
