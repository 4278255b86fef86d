//! Parses the move and the turn of an order.

use super::OrderParser;
use crate::input::{Diagnostic, Keyword, TokenStream};
use crate::rules::{
    ADVANCE_VERBS, ATTACK_VERBS, BACKWARD_MOVE_KEYWORDS, CHARGE_VERBS, FORWARD_MOVE_KEYWORDS,
    Facing, Length, MOVE_VERBS, RETREAT_VERBS, RelativeOwner, skip_stay_phrase, take_length,
    take_point,
};
use crate::rulesets::trial_by_battle::model::{MoveOrder, MoveTarget, OrderSyntaxError};
use crate::rulesets::trial_by_battle::syntax::names::{DEPLOY_VERBS, JOIN_VERBS};

impl OrderParser<'_> {
    /// Returns the facing after a turn such as `left 45` or `about`, if one comes next. A unit may
    /// pivot by any amount (BQ4), so `left` or `right` requires an angle.
    pub(super) fn parse_relative_turn(
        &self,
        tokens: &mut TokenStream,
    ) -> Result<Option<Facing>, Diagnostic> {
        if tokens.skip_phrase(&["about", "around"]) {
            return Ok(Some(self.unit_facing.to_opposite()));
        }
        let mut lookahead_tokens = tokens.clone();
        lookahead_tokens.skip_phrase(&["the", "its"]);
        // A turn to the left is seven of the same size to the right.
        let raw_direction = lookahead_tokens.peek_raw_text(1).to_owned();
        let Some(clockwise_multiplier) =
            lookahead_tokens.take_matching_phrase_value([("left", 7), ("right", 1)])
        else {
            return Ok(None);
        };
        let get_facing_after = |rotation_step_count: usize| {
            Facing::ALL
                [(self.unit_facing as usize + clockwise_multiplier * rotation_step_count) % 8]
        };
        lookahead_tokens.skip_phrase(&["by"]);
        let Some(rotation_step_count) = lookahead_tokens.take_matching_phrase_value([
            ("45", 1),
            ("90", 2),
            ("135", 3),
            ("180", 4),
        ]) else {
            let missing_angle_error = OrderSyntaxError::MissingTurnAngle {
                raw_direction,
                facing_after_45: get_facing_after(1),
                facing_after_90: get_facing_after(2),
            };
            return Err(Diagnostic::new(tokens.line_number(), missing_angle_error));
        };
        lookahead_tokens.skip_phrase(&["degrees"]);
        *tokens = lookahead_tokens;
        Ok(Some(get_facing_after(rotation_step_count)))
    }

    pub(super) fn parse_move_order(
        &self,
        tokens: &mut TokenStream,
    ) -> Result<MoveOrder, Diagnostic> {
        if tokens.skip_phrase(&["head-for", "make-for"]) {
            return Ok(MoveOrder::Toward {
                move_target: self.parse_move_target(tokens)?,
                max_distance: take_move_distance(tokens),
            });
        }
        let has_move_verb = tokens.skip_phrase(MOVE_VERBS) || tokens.skip_phrase(DEPLOY_VERBS);
        if tokens.skip_phrase(JOIN_VERBS) || tokens.skip_phrase(&["with"]) {
            return self
                .name_resolver
                .take_single_name(tokens, &[RelativeOwner::Own])
                .map(MoveOrder::GeneralJoinUnit);
        } else if skip_stay_phrase(tokens) || tokens.skip_phrase(&["reload"]) {
            return Ok(MoveOrder::Stand);
        } else if tokens.skip_phrase(CHARGE_VERBS) || tokens.skip_phrase(ATTACK_VERBS) {
            tokens.skip_phrase(&["at", "into"]);
            return self.take_charge_target(tokens).map(MoveOrder::Charge);
        } else if tokens.skip_phrase(RETREAT_VERBS) || tokens.skip_phrase(BACKWARD_MOVE_KEYWORDS) {
            return Ok(MoveOrder::Retire(take_move_distance(tokens)));
        }
        self.parse_advance_or_targeted_move(tokens, has_move_verb)
    }

    /// Parses a move by a length, to a point, or toward a target. Some forms require `has_move_verb`.
    fn parse_advance_or_targeted_move(
        &self,
        tokens: &mut TokenStream,
        has_move_verb: bool,
    ) -> Result<MoveOrder, Diagnostic> {
        let is_advance =
            tokens.skip_phrase(ADVANCE_VERBS) | tokens.skip_phrase(FORWARD_MOVE_KEYWORDS);
        let (mut tokens_after_point, leading_distance) =
            (tokens.clone(), take_move_distance(tokens));
        if let Some(destination) = take_point(&mut tokens_after_point) {
            if tokens_after_point.remaining_count() < tokens.remaining_count() {
                *tokens = tokens_after_point;
                let advance_diagnostic =
                    Diagnostic::new(tokens.line_number(), OrderSyntaxError::AdvanceToPoint);
                return if is_advance {
                    Err(advance_diagnostic)
                } else {
                    Ok(MoveOrder::ToPoint(destination))
                };
            } else if !is_advance && tokens.peek().is_none() {
                return Err(Diagnostic::new(
                    tokens.line_number(),
                    OrderSyntaxError::AmbiguousDecimalComma,
                ));
            }
        }
        let has_to_or_at_keyword = tokens.skip_phrase(&["to", "at"]);
        let move_target = if has_to_or_at_keyword
            || tokens.skip_phrase(&["toward", "towards"])
            || (is_advance && tokens.skip_phrase(&["on"]))
        {
            self.parse_move_target(tokens)?
        } else if tokens.skip_phrase(&["into"]) {
            // `move into` an enemy is ambiguous, as it might mean a charge.

            let is_unit_name_next = self
                .name_resolver
                .peek_token_count_and_owner(tokens, &[RelativeOwner::Neutral])
                .is_some_and(|(_, relative_owner)| relative_owner != RelativeOwner::Neutral);
            if is_unit_name_next {
                return Err(Diagnostic::new(tokens.line_number(), OrderSyntaxError::MoveIntoUnit));
            }
            MoveTarget::Named(
                self.name_resolver.take_single_name(tokens, &[RelativeOwner::Neutral])?,
            )
        } else if (has_move_verb || is_advance || self.is_compass_move_next(tokens))
            && let Some(move_target) = self.try_parse_move_target(tokens)?
        {
            move_target
        } else if is_advance || (has_move_verb && leading_distance.is_some()) {
            if !is_advance && tokens.skip_phrase(BACKWARD_MOVE_KEYWORDS) {
                return Ok(MoveOrder::Retire(leading_distance));
            }
            tokens.skip_phrase(FORWARD_MOVE_KEYWORDS);
            tokens.skip_phrase(&["full"]);
            return Ok(MoveOrder::Advance(leading_distance));
        } else {
            return Err(tokens.create_unexpected_token_error("an order"));
        };
        Ok(match move_target {
            MoveTarget::Point(destination)
                if has_to_or_at_keyword && leading_distance.is_none() =>
            {
                MoveOrder::ToPoint(destination)
            }
            _ => MoveOrder::Toward {
                move_target,
                max_distance: leading_distance.or_else(|| take_move_distance(tokens)),
            },
        })
    }

    /// Whether a compass point and a length come next, which is a move even with no verb.
    fn is_compass_move_next(&self, tokens: &TokenStream) -> bool {
        let mut lookahead_tokens = tokens.clone();
        Facing::take_from_tokens(&mut lookahead_tokens).is_some()
            && take_move_distance(&mut lookahead_tokens).is_some()
    }
}

fn take_move_distance(tokens: &mut TokenStream) -> Option<Length> {
    tokens.skip_phrase(&["by"]);
    take_length(tokens)
}
