//! Parses what an order charges, shoots, faces or moves toward.

use super::OrderParser;
use crate::input::{Diagnostic, TokenStream};
use crate::rules::{
    Facing, Identifier, Length, NEAREST_KEYWORDS, RelativeOwner, TARGET_PREPOSITIONS,
    create_multiple_matches_diagnostic, take_point_or_reject_number,
};
use crate::rulesets::trial_by_battle::model::{FireFallback, FireOrder, MoveTarget};

impl OrderParser<'_> {
    /// Returns the distance to the enemy unit `enemy_name`, as shots and charges measure it.
    fn get_enemy_distance(&self, enemy_name: Identifier) -> Option<Length> {
        let unit_and_target_indices =
            self.unit_index.zip(self.view.state.find_unit_index(self.side.get_enemy(), enemy_name));
        unit_and_target_indices.map(|(unit_index, target_index)| {
            self.view.get_vector_to_enemy_unit(unit_index, target_index).length()
        })
    }

    /// Reads a name or a type, and returns the enemies that it matches, nearest first.
    fn take_matching_enemy_names(
        &self,
        tokens: &mut TokenStream,
    ) -> Result<Vec<Identifier>, Diagnostic> {
        let mut enemy_names =
            self.name_resolver.take_nonempty_piece_group(tokens, &[RelativeOwner::Enemy])?;
        enemy_names.sort_by_key(|&enemy_name| self.get_enemy_distance(enemy_name));
        Ok(enemy_names)
    }

    /// Reads the one target of a charge: a name, `nearest`, or `nearest` and a type.
    pub(super) fn take_charge_target(
        &self,
        tokens: &mut TokenStream,
    ) -> Result<Identifier, Diagnostic> {
        let tokens_before_target = tokens.clone();
        if !tokens.skip_phrase(NEAREST_KEYWORDS) {
            return self.name_resolver.take_single_name(tokens, &[RelativeOwner::Enemy]);
        }
        let mut nearest_enemy_candidate_names = if self.is_name_next(tokens) {
            self.take_matching_enemy_names(tokens)?
        } else {
            tokens.skip_phrase(&["enemy"]);
            self.view
                .state
                .iter_side_troops(self.side.get_enemy())
                .map(|(_, enemy_unit)| enemy_unit.name)
                .collect()
        };
        let nearest_enemy_distance = nearest_enemy_candidate_names
            .iter()
            .map(|&enemy_name| self.get_enemy_distance(enemy_name))
            .min();
        nearest_enemy_candidate_names.retain(|&enemy_name| {
            Some(self.get_enemy_distance(enemy_name)) == nearest_enemy_distance
        });
        match nearest_enemy_candidate_names[..] {
            [enemy_name] => Ok(enemy_name),
            _ => Err(create_multiple_matches_diagnostic(
                &tokens_before_target,
                tokens,
                &nearest_enemy_candidate_names,
            )),
        }
    }

    pub(super) fn try_parse_move_target(
        &self,
        tokens: &mut TokenStream,
    ) -> Result<Option<MoveTarget>, Diagnostic> {
        if let Some(enemy_general_position) =
            tokens.take_matching_phrase_value(self.enemy_general_label_and_position.clone())
        {
            return Ok(Some(MoveTarget::Point(enemy_general_position)));
        }
        // `north` is a facing even if something has that name, and `north-wood` is a name.
        let mut tokens_after_direction = tokens.clone();
        let compass_direction = Facing::take_from_tokens(&mut tokens_after_direction);
        let direction_token_count =
            tokens.remaining_count() - tokens_after_direction.remaining_count();
        if self
            .name_resolver
            .peek_token_count_and_owner(tokens, RelativeOwner::ALL_OWNERS)
            .is_some_and(|(name_token_count, _)| name_token_count > direction_token_count)
        {
            return self.take_named_move_target(tokens).map(Some);
        }
        *tokens = tokens_after_direction;
        Ok(compass_direction.map(MoveTarget::Direction))
    }

    fn take_named_move_target(&self, tokens: &mut TokenStream) -> Result<MoveTarget, Diagnostic> {
        if tokens.skip_phrase(&["enemy", "the-enemy"]) {
            let matched_general_label_and_point = self
                .enemy_general_label_and_position
                .as_ref()
                .filter(|_| tokens.skip_phrase(&["general"]));
            return match matched_general_label_and_point {
                Some(&(_, enemy_general_position)) => Ok(MoveTarget::Point(enemy_general_position)),
                None => self
                    .name_resolver
                    .take_single_name(tokens, &[RelativeOwner::Enemy])
                    .map(MoveTarget::Named),
            };
        }
        self.name_resolver
            .take_single_name(tokens, RelativeOwner::ALL_OWNERS)
            .map(MoveTarget::Named)
    }

    pub(super) fn parse_move_target(
        &self,
        tokens: &mut TokenStream,
    ) -> Result<MoveTarget, Diagnostic> {
        if let Some(point) = take_point_or_reject_number(tokens)? {
            return Ok(MoveTarget::Point(point));
        } else if tokens.clone().skip_phrase(NEAREST_KEYWORDS) {
            return self.take_charge_target(tokens).map(MoveTarget::Named);
        }
        self.try_parse_move_target(tokens)?.map_or_else(|| self.take_named_move_target(tokens), Ok)
    }

    pub(super) fn parse_fire_order(
        &self,
        tokens: &mut TokenStream,
    ) -> Result<FireOrder, Diagnostic> {
        let (mut fire_order, mut is_target_required) =
            (FireOrder::default(), tokens.skip_phrase(TARGET_PREPOSITIONS));
        if is_target_required && !self.is_name_next(tokens) && tokens.skip_phrase(&["will"]) {
            return Ok(FireOrder { fallback: Some(FireFallback::Nearest), ..fire_order });
        }
        loop {
            // `nearest archers` is the same as `archers`.
            let has_nearest_keyword = tokens.skip_phrase(NEAREST_KEYWORDS);
            if has_nearest_keyword && !self.is_name_next(tokens) {
                tokens.skip_phrase(&["enemy"]);
                fire_order.fallback = Some(FireFallback::Nearest);
            } else if tokens.skip_phrase(&["hold", "hold-fire"]) {
                fire_order.fallback = Some(FireFallback::Hold);
            } else if is_target_required
                || (fire_order.target_names.is_empty() && tokens.peek().is_some())
                || self.is_name_next(tokens)
            {
                fire_order.target_names.extend(self.take_matching_enemy_names(tokens)?);
                is_target_required = tokens.skip_phrase(&["else", "or"]);
                continue;
            } else if fire_order.target_names.is_empty() {
                fire_order.fallback = Some(FireFallback::Nearest);
            }
            return Ok(fire_order);
        }
    }
}
