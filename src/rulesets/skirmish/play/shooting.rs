//! Bows and crossbows (C17, CQ8 to CQ11).

use arrayvec::ArrayVec;

use super::movement::Movement;
use super::round::RoundResolver;
use crate::rules::{Bounds, INCH, Length, Point, RollContext, Shape};
use crate::rulesets::skirmish::model::{
    AttackModifiers, BASE_DIAMETER, Event, FigureId, Health, MAX_FIGURES_PER_SIDE, PrayerTrigger,
    SPEAR_REACH_DISTANCE, View,
};

const MIN_SHOOTING_TOTAL_TO_HIT: i32 = 3;
/// How near to an enemy a shooter with no plan goes, in search of a shot (CQ56).
const SHOOTER_STAND_OFF_DISTANCE: Length = 8 * INCH;

impl AttackModifiers {
    /// The lowest face that hits. A natural 1 always misses.
    pub fn get_min_hit_face(self) -> u32 {
        (MIN_SHOOTING_TOTAL_TO_HIT - self.compute_roll_total(0)).max(2) as u32
    }
}

impl View<'_> {
    pub fn can_shoot_target(self, figure_id: FigureId, target_id: FigureId) -> bool {
        let [_, max_range] = self.get_missile_ranges(figure_id);
        self.are_figures_within(figure_id, target_id, max_range)
            && self.may_attack(figure_id, target_id)
            && self.has_line_of_sight(figure_id, self.get_figure(figure_id).position, target_id)
            && !self.is_engaged(target_id)
            && !self.is_engaged(figure_id)
    }

    /// Returns the Move of a shooter who has no plan and no shot (CQ56): to a position with a shot if
    /// one Move reaches any, and otherwise toward the nearest enemy who could be shot.
    pub fn plan_move_to_shoot(self, figure_id: FigureId) -> Option<Movement> {
        let (start_position, move_distance) =
            (self.get_figure(figure_id).position, self.get_distance_per_move_action(figure_id));
        let [_, max_range] = self.get_missile_ranges(figure_id);
        let mut target_ids: ArrayVec<_, MAX_FIGURES_PER_SIDE> = self
            .iter_enemies(figure_id)
            .filter(|&enemy_id| self.may_attack(figure_id, enemy_id) && !self.is_engaged(enemy_id))
            .collect();
        target_ids.sort_unstable_by_key(|&enemy_id| {
            ((self.get_figure(enemy_id).position - start_position).length_squared(), enemy_id)
        });
        let nearest_target_id = *target_ids.first()?;
        let is_beyond_enemy_spear_reach = |candidate_position: Point| {
            self.state
                .iter_figures_near(candidate_position, SPEAR_REACH_DISTANCE)
                .all(|(_, nearby_figure)| nearby_figure.side == self.get_figure(figure_id).side)
        };
        let can_shoot_outside_spear_reach = |candidate_position: Point| {
            target_ids.iter().any(|&target_id| {
                (self.get_figure(target_id).position - candidate_position)
                    .is_no_longer_than(max_range)
                    && self.has_line_of_sight(figure_id, candidate_position, target_id)
            }) && is_beyond_enemy_spear_reach(candidate_position)
        };
        let vector_to_nearest_target = self.get_figure(nearest_target_id).position - start_position;
        let is_table_centre_to_right = (self.rules.get_table_bounds().get_centre()
            - start_position)
            .cross(vector_to_nearest_target)
            >= 0;
        let lateral_vector_toward_centre = vector_to_nearest_target
            .to_perpendicular()
            .scale_by_ratio(if is_table_centre_to_right { 1 } else { -1 }, 1);
        let move_directions = [
            lateral_vector_toward_centre,
            Point::ZERO - lateral_vector_toward_centre,
            vector_to_nearest_target + lateral_vector_toward_centre,
            vector_to_nearest_target - lateral_vector_toward_centre,
            vector_to_nearest_target,
        ];
        let may_reach_range = vector_to_nearest_target.is_no_longer_than(max_range + move_distance);
        let candidate_positions = [move_distance / 2, move_distance]
            .into_iter()
            .filter(|_| may_reach_range)
            .flat_map(|move_length| {
                move_directions.map(|direction_vector| {
                    start_position + direction_vector.with_length(move_length)
                })
            });
        candidate_positions
            .filter(|&position| {
                self.is_line_clear(start_position, position)
                    && can_shoot_outside_spear_reach(position)
                    && self.can_stand_at(figure_id, position)
            })
            .filter_map(|position| self.plan_move(figure_id, position))
            .find(|candidate_movement| {
                can_shoot_outside_spear_reach(candidate_movement.destination)
            })
            .or_else(|| {
                self.plan_approach(
                    figure_id,
                    nearest_target_id,
                    SHOOTER_STAND_OFF_DISTANCE.min(max_range),
                )
                .filter(|candidate_movement| {
                    is_beyond_enemy_spear_reach(candidate_movement.destination)
                        && candidate_movement.distance >= BASE_DIAMETER / 2
                })
            })
    }

    /// Whether the line from `shooter_position` to the target's centre is clear. Nobody is hidden by
    /// his own pavisier.
    fn has_line_of_sight(
        self,
        figure_id: FigureId,
        shooter_position: Point,
        target_id: FigureId,
    ) -> bool {
        let target_position = self.get_figure(target_id).position;
        let mut intervening_figures =
            self.state.iter_figures_on_table().filter(|&(other_id, figure_on_table)| {
                shooter_position.is_point_near_segment(
                    target_position - shooter_position,
                    figure_on_table.position,
                    BASE_DIAMETER / 2,
                ) && other_id != figure_id
                    && other_id != target_id
            });
        self.is_line_clear(shooter_position, target_position)
            && intervening_figures.all(|(other_id, _)| {
                [figure_id, target_id]
                    .iter()
                    .any(|&endpoint_id| self.find_shielding_pavisier(endpoint_id) == Some(other_id))
            })
    }

    pub fn compute_shooting_modifiers(
        self,
        figure_id: FigureId,
        target_id: FigureId,
    ) -> AttackModifiers {
        let [shooter_position, target_position] =
            [figure_id, target_id].map(|endpoint_id| self.get_figure(endpoint_id).position);
        // Cover that only the shooter stands in does not count.
        let gives_target_cover = |cover_area: &Shape| {
            let overlaps_cover_at = |position, margin| {
                cover_area.overlaps(&Bounds::from_centre(position, margin).into())
            };
            cover_area.intersects_segment(shooter_position, target_position)
                && (!overlaps_cover_at(shooter_position, BASE_DIAMETER)
                    || overlaps_cover_at(target_position, BASE_DIAMETER / 2))
        };
        AttackModifiers {
            skill_modifier: self.get_figure_type(figure_id).shoot_skill,
            weapon_modifier: self
                .get_missile_weapon(figure_id)
                .map_or(0, |(_, missile_weapon)| missile_weapon.skill_modifier),
            has_serious_wound: self.get_figure(figure_id).health == Health::Serious,
            is_target_running: self.get_figure(target_id).round_move_action_count >= 2,
            is_long_range: !self.are_figures_within(
                figure_id,
                target_id,
                self.get_missile_ranges(figure_id)[0],
            ),
            target_has_cover: self
                .rules
                .get_terrain_layout()
                .cover_areas
                .iter()
                .any(gives_target_cover),
            target_has_pavise: self.find_shielding_pavisier(target_id).is_some(),
            ..AttackModifiers::default()
        }
    }
}

impl<T: RollContext<Event>> RoundResolver<'_, T> {
    pub fn resolve_shot(&mut self, figure_id: FigureId, target_id: FigureId) {
        let battle_view = self.make_view();
        let (shooting_modifiers, target_distance, Some(missile_weapon)) = (
            battle_view.compute_shooting_modifiers(figure_id, target_id),
            battle_view.measure_distance(figure_id, target_id),
            battle_view.get_missile_weapon(figure_id),
        ) else {
            return;
        };
        let min_hit_face = shooting_modifiers.get_min_hit_face();
        let roll_to_hit = |resolver: &mut Self| {
            resolver.roll_context.roll_die(
                6,
                &[min_hit_face],
                resolver.make_roll_purpose(figure_id, "shooting"),
            )
        };
        let die_face = Some(roll_to_hit(self))
            .filter(|&first_die_face| {
                first_die_face >= min_hit_face
                    || !self.try_spend_prayer(figure_id, &[PrayerTrigger::MissedShot])
            })
            .unwrap_or_else(|| roll_to_hit(self));
        self.roll_context.emit_event(Event::ShotFired {
            shooter_name: self.get_figure_name(figure_id),
            target_name: self.get_figure_name(target_id),
            target_distance,
            modifiers: shooting_modifiers,
            is_hit: die_face >= min_hit_face,
        });
        if die_face >= min_hit_face {
            self.resolve_hit(
                figure_id,
                target_id,
                shooting_modifiers.compute_roll_total(die_face as u8),
                missile_weapon,
                false,
            );
        }
    }
}
