//! Bravery, rallies, challenges, the Peace of God, and the end of a round.

use std::cmp::Ordering;

use super::round::RoundResolver;
use crate::input::Keyword;
use crate::rules::{INCH, Length, PieceCounts, RollContext, SideColor};
use crate::rulesets::skirmish::model::{
    Ability, BattleEnding, BraveryTestScope, ChallengeAnswer, DefeatCondition, Event, FigureId,
    Health, PeaceAnswer, PrayerTrigger, TargetPreferences, View,
};

/// CQ32
const NEARBY_BRAVERY_TEST_RANGE: Length = 6 * INCH;

/// CQ44
const CHALLENGE_RANGE: Length = 12 * INCH;

/// C41, C42
pub fn passes_bravery_test(
    [first_face, second_face]: [u32; 2],
    friendly_dead_count: u32,
    bravery_rating: u32,
) -> bool {
    first_face + second_face + friendly_dead_count <= bravery_rating
}

impl View<'_> {
    pub fn count_remaining_and_lost(self, side: SideColor) -> PieceCounts {
        let remaining_count = self.state.iter_side_figures_not_lost(side).count() as u32;
        PieceCounts {
            remaining_count,
            lost_count: self
                .state
                .figures
                .iter()
                .filter(|candidate_figure| candidate_figure.side == side)
                .count() as u32
                - remaining_count,
        }
    }

    /// The side that has lost the smaller share of its figures.
    fn find_side_with_lower_loss_ratio(self) -> Option<SideColor> {
        let [red_counts, blue_counts] =
            [SideColor::Red, SideColor::Blue].map(|side| self.count_remaining_and_lost(side));
        match (red_counts.lost_count * blue_counts.get_total_count())
            .cmp(&(blue_counts.lost_count * red_counts.get_total_count()))
        {
            Ordering::Less => Some(SideColor::Red),
            Ordering::Greater => Some(SideColor::Blue),
            Ordering::Equal => None,
        }
    }

    /// CQ36
    pub fn is_beaten(self, side: SideColor) -> bool {
        let is_over_half_lost = self.rules.scenario_options.defeat_condition
            == DefeatCondition::HalfLost
            && 2 * self.count_remaining_and_lost(side).lost_count
                > self.count_remaining_and_lost(side).get_total_count();
        is_over_half_lost
            || self.state.iter_side_figures_not_lost(side).all(|side_figure| side_figure.is_fleeing)
    }

    /// CQ44
    pub fn may_challenge(self, figure_id: FigureId, enemy_id: FigureId) -> bool {
        let is_eligible_for_duel = |duel_candidate_id: FigureId| {
            self.get_figure_type(duel_candidate_id).has_ability(Ability::Challenge)
                && !self.get_figure(duel_candidate_id).is_fleeing
                && self.get_figure(duel_candidate_id).duel_opponent_name.is_none()
        };
        let challenger_and_opponent_names =
            [figure_id, enemy_id].map(|knight_id| self.get_figure(knight_id).name);
        is_eligible_for_duel(figure_id)
            && is_eligible_for_duel(enemy_id)
            && (!self.rules.revision_rulings.restricts_duels_by_position
                || (self.are_figures_within(figure_id, enemy_id, CHALLENGE_RANGE)
                    && !self.is_engaged(figure_id)))
            && !self.state.challenged_pairs.iter().any(|challenged_pair| {
                challenger_and_opponent_names
                    .iter()
                    .all(|knight_name| challenged_pair.contains(knight_name))
            })
    }
}

impl<T: RollContext<Event>> RoundResolver<'_, T> {
    /// Rolls two dice against Bravery (C42): the figure's own, with +1 for each of its side's dead
    /// (C41), or else that of `rallier_id`, unmodified (C66, CQ34).
    fn resolve_bravery_test(&mut self, figure_id: FigureId, rallier_id: Option<FigureId>) {
        let (battle_view, is_leader) = (self.make_view(), self.state.figures[figure_id].is_leader);
        let (bravery_rating, friendly_dead_count) = (
            battle_view.get_figure_type(rallier_id.unwrap_or(figure_id)).bravery,
            if rallier_id.is_some() {
                0
            } else {
                self.state.count_dead(battle_view.get_figure(figure_id).side)
            },
        );
        let roll_bravery_test = |resolver: &mut Self| {
            passes_bravery_test(
                [0; 2].map(|_| resolver.roll_d6(figure_id, "bravery").into()),
                friendly_dead_count,
                bravery_rating,
            )
        };
        let applicable_reroll_triggers =
            &[PrayerTrigger::Flight, PrayerTrigger::LeaderFlight][..1 + usize::from(is_leader)];
        let has_passed = roll_bravery_test(self)
            || (self.try_spend_prayer(figure_id, applicable_reroll_triggers)
                && roll_bravery_test(self));
        self.get_figure_mut(figure_id).is_fleeing = !has_passed;
        self.roll_context.emit_event(Event::BraveryTested {
            figure_name: self.get_figure_name(figure_id),
            rallier_name: rallier_id.map(|rallier_id| self.get_figure_name(rallier_id)),
            bravery: bravery_rating,
            friendly_dead_count,
            has_passed,
        });
        if !has_passed {
            self.end_duel(figure_id);
        }
    }

    /// A fleeing leader tests to rally himself (CQ35).
    pub fn try_rally_fleeing_leader(&mut self, figure_id: FigureId) {
        if self.get_figure_mut(figure_id).is_leader
            && self.get_figure_mut(figure_id).is_fleeing
            && self.rules.scenario_options.can_leader_recover
        {
            self.resolve_bravery_test(figure_id, Some(figure_id));
        }
    }

    /// Returns whether there was anyone to rally.
    pub fn rally_friends(&mut self, figure_id: FigureId) -> bool {
        let fleeing_friend_ids = self.make_view().list_rally_targets(figure_id);
        fleeing_friend_ids
            .iter()
            .for_each(|&friend_id| self.resolve_bravery_test(friend_id, Some(figure_id)));
        !fleeing_friend_ids.is_empty()
    }

    /// C62, C63. Returns whether there was anyone to challenge.
    pub fn issue_challenge(
        &mut self,
        figure_id: FigureId,
        preferred_enemies: &TargetPreferences,
    ) -> bool {
        let battle_view = self.make_view();
        let Some(enemy_id) = battle_view.choose_target(figure_id, preferred_enemies, |enemy_id| {
            battle_view.may_challenge(figure_id, enemy_id)
        }) else {
            return false;
        };
        let is_accepted = match self.state.band_state_by_side[battle_view.get_figure(enemy_id).side]
            .standing_orders
            .challenge_answer
            .unwrap_or_default()
        {
            ChallengeAnswer::Accept => true,
            ChallengeAnswer::Refuse => false,
            ChallengeAnswer::IfUnwounded => {
                battle_view.get_figure(enemy_id).health == Health::Unwounded
            }
        };
        let [challenger_name, challenged_name] =
            [figure_id, enemy_id].map(|knight_id| self.get_figure_name(knight_id));
        self.state.challenged_pairs.push([challenger_name, challenged_name]);
        if is_accepted {
            (
                self.get_figure_mut(figure_id).duel_opponent_name,
                self.get_figure_mut(enemy_id).duel_opponent_name,
            ) = (Some(challenged_name), Some(challenger_name));
        } else {
            self.get_figure_mut(enemy_id).is_disgraced = true;
        }
        self.roll_context.emit_event(Event::Challenged {
            challenger_name,
            challenged_name,
            is_accepted,
        });
        true
    }

    pub fn end_duel(&mut self, figure_id: FigureId) {
        if let Some(opponent_id) = self
            .get_figure_mut(figure_id)
            .duel_opponent_name
            .take()
            .and_then(|opponent_name| self.state.find_figure_id(opponent_name))
        {
            self.get_figure_mut(opponent_id).duel_opponent_name = None;
            self.roll_context.emit_event(Event::DuelEnded {
                duellist_names: [figure_id, opponent_id]
                    .map(|duellist_id| self.get_figure_name(duellist_id)),
            });
        }
    }

    /// CQ50. Returns whether an offer could be made.
    pub fn try_offer_peace(&mut self, figure_id: FigureId) -> bool {
        let (side, priest_name) =
            (self.get_figure_mut(figure_id).side, self.get_figure_name(figure_id));
        let is_new_offer_allowed =
            self.state.count_dead(side) + self.state.count_dead(side.get_enemy()) > 0
                && !self.state.band_state_by_side[side].offers_peace;
        self.state.band_state_by_side[side].offers_peace |= is_new_offer_allowed;
        is_new_offer_allowed
            .then(|| self.roll_context.emit_event(Event::PeaceOffered { priest_name }))
            .is_some()
    }

    /// Steps 3 and 4 of C4.
    pub fn end_round(&mut self) {
        self.roll_context.emit_event(Event::RoundEnded { round_number: self.state.round_number });
        for &side in SideColor::ALL {
            let casualty_positions =
                std::mem::take(&mut self.state.band_state_by_side[side].bravery_trigger_positions);
            let is_in_bravery_test_area = |position| {
                casualty_positions.iter().any(|&casualty_position| {
                    self.rules.scenario_options.bravery_test_scope == BraveryTestScope::Everyone
                        || (casualty_position - position)
                            .is_no_longer_than(NEARBY_BRAVERY_TEST_RANGE)
                })
            };
            let mut figures_to_test: Vec<_> = self
                .state
                .iter_side_figures_on_table(side)
                .filter(|(_, side_figure)| {
                    !side_figure.is_fleeing && is_in_bravery_test_area(side_figure.position)
                })
                .map(|(figure_id, side_figure)| (!side_figure.is_leader, figure_id))
                .collect();
            figures_to_test.sort_unstable();
            figures_to_test
                .into_iter()
                .for_each(|(_, figure_id)| self.resolve_bravery_test(figure_id, None));
        }
        let (battle_view, is_last_round) =
            (self.make_view(), self.state.round_number >= self.rules.scenario_options.round_limit);
        let (lower_loss_ratio_side, is_beaten_by_side) = (
            battle_view.find_side_with_lower_loss_ratio(),
            [SideColor::Red, SideColor::Blue].map(|side| battle_view.is_beaten(side)),
        );
        self.state.ending = match is_beaten_by_side {
            [true, true] => Some(BattleEnding::Draw),
            [false, true] => Some(BattleEnding::Rout(SideColor::Red)),
            [true, false] => Some(BattleEnding::Rout(SideColor::Blue)),
            _ if SideColor::ALL
                .iter()
                .any(|&side| self.answer_peace_offer(side, lower_loss_ratio_side)) =>
            {
                Some(BattleEnding::Peace)
            }
            _ => is_last_round.then(|| {
                lower_loss_ratio_side.map_or(BattleEnding::Draw, BattleEnding::LowerLossRatio)
            }),
        };
        self.state.round_number += u32::from(self.state.ending.is_none());
        SideColor::ALL
            .iter()
            .for_each(|&side| self.state.band_state_by_side[side].offers_peace = false);
        self.state
            .figures
            .iter_mut()
            .for_each(|figure| (figure.has_acted, figure.round_move_action_count) = (false, 0));
        self.place_arriving_figures();
    }

    fn answer_peace_offer(
        &mut self,
        side: SideColor,
        lower_loss_ratio_side: Option<SideColor>,
    ) -> bool {
        let standing_peace_policy =
            self.state.band_state_by_side[side].standing_orders.peace_answer.unwrap_or_default();
        let is_accepted = standing_peace_policy == PeaceAnswer::Yes
            || (standing_peace_policy == PeaceAnswer::IfBehind
                && lower_loss_ratio_side == Some(side.get_enemy()));
        let is_offered = self.state.band_state_by_side[side.get_enemy()].offers_peace;
        is_offered
            .then(|| self.roll_context.emit_event(Event::PeaceAnswered { side, is_accepted }))
            .is_some()
            && is_accepted
    }
}
