//! One figure's activation: executes its intentions until it has no actions left.

use super::movement::Movement;
use super::round::RoundResolver;
use crate::rules::{INCH, Identifier, Length, Point, RollContext};
use crate::rulesets::skirmish::model::{
    Ability, AttackKind, BASE_DIAMETER, CONTACT_DISTANCE, Event, FigureId, FigurePlan, Intention,
    SPEAR_REACH_DISTANCE, TargetPreferences,
};

/// CQ16
const MAX_FIGHTS_PER_ACTIVATION: u8 = 2;
/// The number of actions that a crossbowman needs to both move and shoot (C61).
const MIN_ACTIONS_TO_MOVE_AND_SHOOT: u8 = 3;
/// The straight run that couches a lance (CQ47).
const MIN_LANCE_RUN_DISTANCE: Length = 3 * INCH;

pub struct Activation<'a, 'b, T> {
    resolver: &'a mut RoundResolver<'b, T>,
    figure_id: FigureId,
    action_roll: u8,
    spent_action_count: u8,
    fight_count: u8,
    has_moved: bool,
    has_shot: bool,
    has_prayed: bool,
    /// Where the last action began, if it was a straight run.
    run_start_position: Option<Point>,
    has_ride_past_intention: bool,
}

impl<T: RollContext<Event>> RoundResolver<'_, T> {
    pub fn activate_figure(&mut self, figure_id: FigureId, action_roll: u8, plan: &FigurePlan) {
        let (battle_view, figure_name) = (self.make_view(), self.get_figure_name(figure_id));
        let (action_count, initiative_modifier) = (
            battle_view.count_actions(figure_id, action_roll),
            battle_view.sum_type_and_weapon_initiative(figure_id),
        );
        let is_action_count_wound_capped =
            action_count < action_roll.saturating_add_signed(initiative_modifier);
        self.get_figure_mut(figure_id).has_acted = true;
        self.roll_context.emit_event(Event::FigureActivated {
            figure_name,
            action_count,
            initiative_modifier,
            is_capped_by_wound: is_action_count_wound_capped,
        });
        self.try_rally_fleeing_leader(figure_id);
        let selected_branch =
            plan.iter().rfind(|branch| branch.min_action_count <= action_count).or(plan.first());
        let rides_past =
            selected_branch.is_some_and(|branch| branch.intentions.contains(&Intention::RidePast));
        let mut figure_activation = Activation {
            resolver: self,
            figure_id,
            action_roll,
            spent_action_count: 0,
            fight_count: 0,
            has_moved: false,
            has_shot: false,
            has_prayed: false,
            run_start_position: None,
            has_ride_past_intention: rides_past,
        };
        match selected_branch {
            Some(branch) => figure_activation.execute_intentions(&branch.intentions),
            None => figure_activation.repeat_action_while_possible(Activation::take_default_action),
        }
        if figure_activation.spent_action_count == 0 {
            let planned_to_shoot = selected_branch.is_some_and(|branch| {
                branch.intentions.iter().any(|intention| matches!(intention, Intention::Shoot(_)))
            });
            self.roll_context
                .emit_event(Event::FigureIdled { figure_name, had_no_shot: planned_to_shoot });
        }
    }
}

impl<T: RollContext<Event>> Activation<'_, '_, T> {
    /// A new wound's cap applies at once (CQ28).
    fn count_allowed_actions(&self) -> u8 {
        if self.resolver.state.figures[self.figure_id].has_fled {
            0
        } else {
            self.resolver.make_view().count_actions(self.figure_id, self.action_roll)
        }
    }

    /// Spends one action, if one is left and usable, and returns whether it did. Standing up,
    /// flight and a duel take priority over `perform_action` (CQ20, C43, CQ45).
    fn take_action(&mut self, perform_action: impl FnOnce(&mut Self) -> bool) -> bool {
        let acting_figure = &self.resolver.state.figures[self.figure_id];
        let has_spent_action = match acting_figure {
            _ if self.spent_action_count >= self.count_allowed_actions() => false,
            acting_figure if acting_figure.is_prone => self.stand_up(),
            acting_figure if acting_figure.is_fleeing => self.flee(),
            acting_figure if let Some(opponent_name) = acting_figure.duel_opponent_name => {
                self.pursue_duel(opponent_name)
            }
            _ => perform_action(self),
        };
        self.spent_action_count += u8::from(has_spent_action);
        has_spent_action
    }

    /// A duellist who cannot reach his opponent fights whoever is in his way (CQ45).
    fn pursue_duel(&mut self, opponent_name: Identifier) -> bool {
        self.approach_or_fight_enemy(&TargetPreferences {
            enemy_names: vec![opponent_name],
            is_limited_to_names: true,
        }) || self.fight_enemy(&TargetPreferences::default())
    }

    fn repeat_action_while_possible(&mut self, perform_action: impl Fn(&mut Self) -> bool) {
        while self.take_action(&perform_action) {}
    }

    /// Runs `perform_action` at most once, after any compulsory actions.
    fn take_action_once(&mut self, perform_action: impl FnOnce(&mut Self) -> bool) {
        self.repeat_action_while_possible(|_| false);
        self.take_action(perform_action);
    }

    fn execute_intentions(&mut self, intentions: &[Intention]) {
        for intention in intentions {
            match intention {
                Intention::CloseToWeaponReach(target_preferences) => self
                    .repeat_action_while_possible(|figure_activation| {
                        figure_activation.approach_enemy(target_preferences, true)
                    }),
                Intention::CloseToBaseContact(target_preferences) => self
                    .repeat_action_while_possible(|figure_activation| {
                        figure_activation.approach_enemy(target_preferences, false)
                    }),
                Intention::Fight(target_preferences) => {
                    self.repeat_action_while_possible(|figure_activation| {
                        figure_activation.fight_enemy(target_preferences)
                    })
                }
                Intention::Charge(target_preferences) => {
                    self.repeat_action_while_possible(|figure_activation| {
                        figure_activation.approach_or_fight_enemy(target_preferences)
                    })
                }
                Intention::Shoot(target_preferences) => {
                    self.repeat_action_while_possible(|figure_activation| {
                        figure_activation.shoot_enemy(target_preferences)
                    })
                }
                &Intention::KeepAway(retreat_trigger_distance) => self
                    .repeat_action_while_possible(|figure_activation| {
                        figure_activation.execute_move(
                            figure_activation.resolver.make_view().plan_retreat(
                                figure_activation.figure_id,
                                retreat_trigger_distance,
                            ),
                        )
                    }),
                &Intention::GoToPoint(destination) => {
                    self.repeat_action_while_possible(|figure_activation| {
                        figure_activation.move_to_point(destination)
                    })
                }
                &Intention::GoToFriendOrFeature(destination_name) => self
                    .repeat_action_while_possible(|figure_activation| {
                        match figure_activation.resolver.state.find_figure_id(destination_name) {
                            Some(friend_id) => figure_activation.move_to_friend(friend_id),
                            None => figure_activation
                                .resolver
                                .rules
                                .terrain_features
                                .iter()
                                .find(|terrain_feature| terrain_feature.name == destination_name)
                                .is_some_and(|terrain_feature| {
                                    figure_activation.move_to_point(
                                        terrain_feature.get_centre_rounded_toward(
                                            figure_activation.get_position(),
                                        ),
                                    )
                                }),
                        }
                    }),
                Intention::Rally => self.take_action_once(|figure_activation| {
                    figure_activation.resolver.rally_friends(figure_activation.figure_id)
                }),
                Intention::Challenge(target_preferences) => {
                    self.take_action_once(|figure_activation| {
                        figure_activation
                            .resolver
                            .issue_challenge(figure_activation.figure_id, target_preferences)
                    })
                }
                Intention::Dismount => self.take_action_once(Self::dismount),
                Intention::Pray => self.take_action_once(Self::pray),
                Intention::OfferPeace => self.take_action_once(|figure_activation| {
                    figure_activation.resolver.try_offer_peace(figure_activation.figure_id)
                }),
                Intention::RidePast => {}
                Intention::Hold => return self.repeat_action_while_possible(|_| false),
            }
        }
        // A figure with an enemy in reach at the end of its plan fights, unless the plan avoids it.
        let avoids_fighting = intentions.iter().any(|intention| {
            matches!(intention, Intention::KeepAway(_))
                || intention
                    .get_target_preferences()
                    .is_some_and(|target_preferences| target_preferences.is_limited_to_names)
        });
        self.repeat_action_while_possible(|figure_activation| {
            !avoids_fighting && figure_activation.fight_enemy(&TargetPreferences::default())
        });
    }

    /// With no plan: rally, fight, shoot, or else close. A shooter seeks a shot, a priest prays, and a
    /// pavisier keeps to his crossbowman.
    fn take_default_action(&mut self) -> bool {
        let (default_targets, battle_view) =
            (&TargetPreferences::default(), self.resolver.make_view());
        let (is_priest, pavise_user_id) = (
            battle_view.get_figure_type(self.figure_id).has_ability(Ability::Pray),
            battle_view.find_pavise_user(self.figure_id),
        );
        let seeks_shot = battle_view.rules.revision_rulings.moves_unordered_shooters_to_shoot
            && battle_view.get_missile_weapon(self.figure_id).is_some();
        let should_stay = battle_view
            .iter_touching_enemies(self.figure_id)
            .any(|enemy_id| battle_view.may_attack(self.figure_id, enemy_id))
            || self.has_shot
            || self.fight_count == MAX_FIGHTS_PER_ACTIVATION;
        self.resolver.rally_friends(self.figure_id)
            || self.fight_enemy(default_targets)
            || self.shoot_enemy(default_targets)
            || match pavise_user_id {
                _ if is_priest => self.pray(),
                _ if should_stay => false,
                Some(pavise_user_id) => self.move_to_friend(pavise_user_id),
                None if self.has_shooting_target() => false,
                None if seeks_shot => {
                    self.execute_move(self.resolver.make_view().plan_move_to_shoot(self.figure_id))
                }
                None => self.approach_enemy(default_targets, true),
            }
    }

    fn has_shooting_target(&self) -> bool {
        let battle_view = self.resolver.make_view();
        battle_view.get_missile_weapon(self.figure_id).is_some()
            && battle_view
                .iter_enemies(self.figure_id)
                .any(|enemy_id| battle_view.can_shoot_target(self.figure_id, enemy_id))
    }

    fn get_position(&self) -> Point {
        self.resolver.state.figures[self.figure_id].position
    }

    /// Whether it carries a crossbow, and has too few actions to both move and shoot (CQ43).
    fn is_limited_to_move_or_shot(&self) -> bool {
        self.resolver
            .make_view()
            .get_missile_weapon(self.figure_id)
            .is_some_and(|(_, missile_weapon)| missile_weapon.shoots_once_per_activation)
            && self.count_allowed_actions() < MIN_ACTIONS_TO_MOVE_AND_SHOOT
    }

    fn stand_up(&mut self) -> bool {
        self.resolver.get_figure_mut(self.figure_id).is_prone = false;
        self.resolver.roll_context.emit_event(Event::StoodUp {
            figure_name: self.resolver.get_figure_name(self.figure_id),
        });
        true
    }

    fn dismount(&mut self) -> bool {
        let was_mounted =
            std::mem::take(&mut self.resolver.get_figure_mut(self.figure_id).is_mounted);
        was_mounted
            .then(|| {
                self.resolver.roll_context.emit_event(Event::DismountedVoluntarily {
                    figure_name: self.resolver.get_figure_name(self.figure_id),
                })
            })
            .is_some()
    }

    /// CQ49
    fn pray(&mut self) -> bool {
        let side = self.resolver.state.figures[self.figure_id].side;
        if self.has_prayed || self.resolver.state.band_state_by_side[side].has_unspent_prayer_reroll
        {
            return false;
        }
        (self.has_prayed, self.resolver.state.band_state_by_side[side].has_unspent_prayer_reroll) =
            (true, true);
        self.resolver.roll_context.emit_event(Event::PrayerRerollGained {
            priest_name: self.resolver.get_figure_name(self.figure_id),
        });
        true
    }

    /// Makes a Move, after the free blows of any enemies that it leaves (C26, CQ19).
    fn execute_move(&mut self, planned_movement: Option<Movement>) -> bool {
        let Some(Movement { destination, distance: travelled_distance, is_straight, .. }) =
            planned_movement.filter(|_| !(self.has_shot && self.is_limited_to_move_or_shot()))
        else {
            return false;
        };
        let (figure_id, start_position) = (self.figure_id, self.get_position());
        (self.has_moved, self.run_start_position) = (true, None);
        if self.resolver.resolve_parting_blows(figure_id, Some(destination)) {
            let previous_contact_ids: Vec<_> =
                self.resolver.make_view().iter_touching_enemies(figure_id).collect();
            let moving_figure = self.resolver.get_figure_mut(figure_id);
            (moving_figure.position, moving_figure.round_move_action_count) =
                (destination, moving_figure.round_move_action_count.saturating_add(1));
            let (figure_name, is_fleeing) = (moving_figure.name, moving_figure.is_fleeing);
            let new_contact_id = self
                .resolver
                .make_view()
                .iter_touching_enemies(figure_id)
                .find(|enemy_id| !previous_contact_ids.contains(enemy_id));
            self.run_start_position = (is_straight && travelled_distance >= MIN_LANCE_RUN_DISTANCE)
                .then_some(start_position);
            self.resolver.roll_context.emit_event(Event::FigureMoved {
                figure_name,
                destination,
                distance: travelled_distance,
                contacted_enemy_name: new_contact_id
                    .map(|enemy_id| self.resolver.get_figure_name(enemy_id)),
                is_fleeing,
            });
        }
        true
    }

    fn move_to_point(&mut self, goal_position: Point) -> bool {
        let is_move_significant = |planned_move: &Movement| {
            !planned_move.is_straight
                || !(planned_move.destination - self.get_position())
                    .is_no_longer_than(BASE_DIAMETER / 5)
                || planned_move.destination == goal_position
        };
        self.execute_move(
            self.resolver
                .make_view()
                .plan_move(self.figure_id, goal_position)
                .filter(is_move_significant),
        )
    }

    fn move_to_friend(&mut self, friend_id: FigureId) -> bool {
        let battle_view = self.resolver.make_view();
        let should_approach_friend = battle_view.get_figure(friend_id).is_on_table()
            && !battle_view.are_figures_within(self.figure_id, friend_id, SPEAR_REACH_DISTANCE);
        self.execute_move(
            should_approach_friend
                .then(|| {
                    battle_view.plan_approach(
                        self.figure_id,
                        friend_id,
                        CONTACT_DISTANCE + BASE_DIAMETER / 2,
                    )
                })
                .flatten(),
        )
    }

    /// CQ33
    fn flee(&mut self) -> bool {
        let (battle_view, figure_id) = (self.resolver.make_view(), self.figure_id);
        let (edge_y, is_at_edge) = (
            battle_view.get_home_edge_y(figure_id),
            self.get_position().y == battle_view.get_home_edge_y(figure_id),
        );
        let flight_movement = battle_view.plan_flight(figure_id).filter(|_| !is_at_edge);
        if is_at_edge {
            self.resolver.resolve_parting_blows(figure_id, None);
        }
        let did_flight_spend_action = is_at_edge || self.execute_move(flight_movement);
        let fleeing_figure = self.resolver.get_figure_mut(figure_id);
        if fleeing_figure.position.y == edge_y
            && !fleeing_figure.is_prone
            && !fleeing_figure.is_lost()
            && flight_movement.is_none_or(|flight_movement| flight_movement.has_reached_goal_early)
        {
            fleeing_figure.has_fled = true;
            self.resolver.roll_context.emit_event(Event::FledOffTable {
                figure_name: self.resolver.get_figure_name(figure_id),
            });
        }
        did_flight_spend_action
    }

    /// Moves toward an enemy, unless it is already near enough. With no enemy named, one that is
    /// surrounded or unreachable is skipped for the next.
    fn approach_enemy(
        &mut self,
        target_preferences: &TargetPreferences,
        stops_at_reach: bool,
    ) -> bool {
        let (battle_view, figure_id) = (self.resolver.make_view(), self.figure_id);
        let stopping_distance = if stops_at_reach && battle_view.has_spear(figure_id) {
            SPEAR_REACH_DISTANCE
        } else {
            CONTACT_DISTANCE
        };
        let is_in_striking_range_of = |enemy_id: FigureId| {
            battle_view.are_figures_within(figure_id, enemy_id, stopping_distance)
                && battle_view.can_strike_enemy(figure_id, enemy_id)
        };
        let first_choice_id = battle_view.choose_target(figure_id, target_preferences, |_| true);
        let find_fallback_target = || {
            battle_view
                .choose_target(figure_id, target_preferences, |enemy_id| {
                    Some(enemy_id) != first_choice_id
                })
                .filter(|&enemy_id| !is_in_striking_range_of(enemy_id))
        };
        let plan_approach_to =
            |enemy_id: FigureId| battle_view.plan_approach(figure_id, enemy_id, stopping_distance);
        // An enemy on the path has stopped the figure, which does not leave that contact.
        let is_intercepted = self.has_moved
            && battle_view
                .iter_touching_enemies(figure_id)
                .any(|enemy_id| battle_view.may_attack(figure_id, enemy_id));
        self.execute_move(
            first_choice_id
                .filter(|&enemy_id| !is_in_striking_range_of(enemy_id) && !is_intercepted)
                .and_then(|first_choice_id| {
                    plan_approach_to(first_choice_id)
                        .or_else(|| plan_approach_to(find_fallback_target()?))
                }),
        )
    }

    fn approach_or_fight_enemy(&mut self, target_preferences: &TargetPreferences) -> bool {
        self.fight_count < MAX_FIGHTS_PER_ACTIVATION
            && (self.approach_enemy(target_preferences, true)
                || self.fight_enemy(target_preferences))
    }

    fn fight_enemy(&mut self, target_preferences: &TargetPreferences) -> bool {
        let (battle_view, figure_id, run_start_position) =
            (self.resolver.make_view(), self.figure_id, self.run_start_position);
        let is_mounted_with_lance = battle_view.get_figure(figure_id).is_mounted
            && battle_view.get_figure_type(figure_id).lance_weapon_name.is_some();
        let Some(enemy_id) = battle_view
            .choose_target(figure_id, target_preferences, |enemy_id| {
                battle_view.can_strike_enemy(figure_id, enemy_id)
            })
            .filter(|_| self.fight_count < MAX_FIGHTS_PER_ACTIVATION)
        else {
            return false;
        };
        let run_vector = run_start_position
            .filter(|_| is_mounted_with_lance)
            .map(|run_start_position| self.get_position() - run_start_position);
        let attack_kind = match run_vector {
            Some(_) => AttackKind::Lance,
            None if battle_view.are_figures_within(figure_id, enemy_id, CONTACT_DISTANCE) => {
                AttackKind::Close
            }
            None => AttackKind::Reach,
        };
        (self.fight_count, self.run_start_position) = (self.fight_count + 1, None);
        self.resolver.resolve_fight(
            figure_id,
            enemy_id,
            attack_kind,
            run_vector.filter(|_| self.has_ride_past_intention),
        );
        true
    }

    fn shoot_enemy(&mut self, target_preferences: &TargetPreferences) -> bool {
        let (battle_view, figure_id) = (self.resolver.make_view(), self.figure_id);
        let may_shoot_this_activation =
            battle_view.get_missile_weapon(figure_id).is_some_and(|(_, missile_weapon)| {
                !(missile_weapon.shoots_once_per_activation && self.has_shot)
            }) && !(self.has_moved && self.is_limited_to_move_or_shot());
        let Some(target_id) = may_shoot_this_activation
            .then(|| {
                battle_view.choose_target(figure_id, target_preferences, |enemy_id| {
                    battle_view.can_shoot_target(figure_id, enemy_id)
                })
            })
            .flatten()
        else {
            return false;
        };
        self.has_shot = true;
        self.resolver.resolve_shot(figure_id, target_id);
        true
    }
}
