//! Where the two fighters go after a Fight: the push, the follow-up and riding past.

use super::movement::offset_point_along_direction;
use super::round::RoundResolver;
use crate::rules::{INCH, Length, Point, RollContext};
use crate::rulesets::skirmish::model::{BASE_DIAMETER, CONTACT_DISTANCE, Event, FigureId, View};

/// The lengths of a push, in order of preference (CQ18).
const PUSH_LENGTHS: [Length; 3] = [INCH, INCH / 2, INCH / 4];
/// The directions of a deflected push as parts back and parts sideways: about 27°, 45°, 63° and 90°.
const PUSH_DEFLECTION_DIRECTIONS: [(i64, i64); 4] = [(2, 1), (1, 1), (1, 2), (0, 1)];

impl View<'_> {
    /// Returns the longest, and then the straightest, push that takes `loser_id` out of contact with
    /// `winner_id`. Of two that mirror each other, the one toward the table's centre is preferred.
    fn find_push_offset(self, winner_id: FigureId, loser_id: FigureId) -> Option<Point> {
        let [winner_position, start_position] =
            [winner_id, loser_id].map(|figure_id| self.get_figure(figure_id).position);
        let can_push_by = |push_offset: &Point| {
            let loser_destination = start_position + *push_offset;
            self.can_stand_at(loser_id, loser_destination)
                && self.is_line_clear(start_position, loser_destination)
        };
        let back_vector = start_position - winner_position;
        let straight_push = Some(back_vector.with_length(INCH)).filter(can_push_by);
        if straight_push.is_some() || !self.rules.revision_rulings.allows_deflected_push {
            return straight_push;
        }
        let is_table_centre_to_right =
            (self.rules.get_table_bounds().get_centre() - start_position).cross(back_vector) >= 0;
        let lateral_vector_toward_centre = back_vector
            .to_perpendicular()
            .scale_by_ratio(if is_table_centre_to_right { 1 } else { -1 }, 1);
        let deflected_directions =
            PUSH_DEFLECTION_DIRECTIONS.into_iter().flat_map(|(back_parts, side_parts)| {
                [side_parts, -side_parts].map(|side_parts| {
                    back_vector.scale_by_ratio(back_parts, 1)
                        + lateral_vector_toward_centre.scale_by_ratio(side_parts, 1)
                })
            });
        let push_directions = std::iter::once(back_vector).chain(deflected_directions);
        PUSH_LENGTHS
            .into_iter()
            .flat_map(|push_length| {
                push_directions
                    .clone()
                    .map(move |direction_vector| direction_vector.with_length(push_length))
            })
            .filter(|&push_offset| !(back_vector + push_offset).is_no_longer_than(CONTACT_DISTANCE))
            .find(can_push_by)
    }
}

impl<T: RollContext<Event>> RoundResolver<'_, T> {
    /// Pushes `loser_id` back if there is room (C21), and returns the offset.
    pub fn push_loser(&mut self, winner_id: FigureId, loser_id: FigureId) -> Option<Point> {
        let push_offset = self.make_view().find_push_offset(winner_id, loser_id);
        let loser_figure = self.get_figure_mut(loser_id);
        let loser_destination = push_offset.map(|push_offset| loser_figure.position + push_offset);
        loser_figure.position = loser_destination.unwrap_or(loser_figure.position);
        self.roll_context.emit_event(Event::PushedBack {
            figure_name: self.get_figure_name(loser_id),
            destination: loser_destination,
        });
        push_offset
    }

    /// The winner moves as the loser did or, if that position is taken, straight toward him (C25, CQ18).
    pub fn follow_up(&mut self, winner_id: FigureId, loser_id: FigureId, push_offset: Point) {
        let battle_view = self.make_view();
        let does_follow_up = battle_view.should_follow_up(winner_id)
            && battle_view.get_figure(winner_id).is_upright_and_not_fleeing()
            && battle_view.iter_touching_enemies(winner_id).all(|enemy_id| enemy_id == loser_id);
        if !does_follow_up {
            return;
        }
        let [winner_position, loser_position] =
            [winner_id, loser_id].map(|figure_id| battle_view.get_figure(figure_id).position);
        let can_winner_stand_at =
            |destination: &Point| battle_view.can_stand_at(winner_id, *destination);
        let find_direct_destination = || {
            Some(offset_point_along_direction(
                loser_position,
                winner_position - loser_position,
                CONTACT_DISTANCE,
            ))
            .filter(|destination| {
                self.rules.revision_rulings.allows_deflected_push
                    && can_winner_stand_at(destination)
            })
        };
        if let Some(destination) = Some(winner_position + push_offset)
            .filter(can_winner_stand_at)
            .or_else(find_direct_destination)
        {
            self.get_figure_mut(winner_id).position = destination;
            self.roll_context.emit_event(Event::FollowedUp {
                figure_name: self.get_figure_name(winner_id),
                destination,
                rides_past: false,
            });
        }
    }

    /// Moves `rider_id` 3 inches on, or 3.1 to clear `loser_id` (CQ48). Returns whether he moved.
    pub fn move_rider_past_loser(
        &mut self,
        rider_id: FigureId,
        loser_id: FigureId,
        ride_direction: Point,
    ) -> bool {
        let (battle_view, start_position) =
            (self.make_view(), self.state.figures[rider_id].position);
        let candidate_destinations = [3 * INCH, 3 * INCH + INCH / 10]
            .map(|ride_distance| start_position + ride_direction.with_length(ride_distance));
        let is_path_blocked_by = |candidate_destination: Point, possible_blocker_id: FigureId| {
            possible_blocker_id != loser_id
                && (battle_view.are_figures_within(rider_id, possible_blocker_id, CONTACT_DISTANCE)
                    || start_position.is_point_near_segment(
                        candidate_destination - start_position,
                        battle_view.get_figure(possible_blocker_id).position,
                        BASE_DIAMETER,
                    ))
        };
        let can_ride_to = |&destination: &Point| {
            battle_view.can_stand_at(rider_id, destination)
                && battle_view.is_line_clear(start_position, destination)
                && !battle_view
                    .iter_enemies(rider_id)
                    .any(|enemy_id| is_path_blocked_by(destination, enemy_id))
        };
        let Some(destination) = candidate_destinations.into_iter().find(can_ride_to) else {
            return false;
        };
        self.get_figure_mut(rider_id).position = destination;
        self.roll_context.emit_event(Event::FollowedUp {
            figure_name: self.get_figure_name(rider_id),
            destination,
            rides_past: true,
        });
        true
    }
}
