//! When cavalry must test to cross a defence (B5, B11, BQ24, BQ25).

use super::resolved_move::{MoveKind, ResolvedMove};
use crate::rules::{Bounds, Identifier, Point, Shape};
use crate::rulesets::trial_by_battle::model::{FieldDefence, UnitIndex, View};

impl View<'_> {
    /// Returns the defence that the unit must test to cross in `resolved_move`.
    pub fn find_defence_needing_crossing_test(
        self,
        unit_index: UnitIndex,
        resolved_move: &ResolvedMove,
    ) -> Option<Identifier> {
        let is_cavalry_move_or_charge = self.get_unit_type(unit_index).is_cavalry
            && matches!(resolved_move.kind, MoveKind::PlainMove | MoveKind::Charge(_));
        if !is_cavalry_move_or_charge || self.state.defences.is_empty() {
            return None;
        }
        let path_bounds = resolved_move.path.get_bounds();
        self.state
            .defences
            .iter()
            .filter(|defence| defence.may_overlap_bounds(path_bounds))
            .find(|defence| self.is_crossing_defence(unit_index, resolved_move, defence))
            .map(|defence| defence.name)
    }

    fn is_crossing_defence(
        self,
        unit_index: UnitIndex,
        resolved_move: &ResolvedMove,
        defence: &FieldDefence,
    ) -> bool {
        let (moving_unit, unit_base) = (self.get_unit(unit_index), self.get_base_shape(unit_index));
        let (defence_shape, move_path) = (defence.get_shape(), &resolved_move.path);
        let displacement = resolved_move.end_pose.position - moving_unit.position;
        let is_exempt_from_crossing_test = |start_shape: &Shape| {
            self.rules.revision.tests_only_when_crossing_defence
                && is_moving_along_or_away(start_shape, displacement, &defence_shape)
        };
        if unit_base.overlaps(&defence_shape) {
            // Going back needs no test (B11, BQ27), and nor does moving on once the front is out.
            let is_exiting_by_entry_edge = defence.is_area_defence()
                && moving_unit
                    .defence_entry_edge
                    .is_some_and(|entry_edge| displacement.is_in_front_arc(entry_edge));
            // A unit whose centre is on a line of stakes has crossed it with its front.
            let is_astride_stakes = self.rules.revision.tests_only_when_crossing_defence
                && !defence.is_area_defence()
                && defence_shape.contains(moving_unit.position);
            return !is_exiting_by_entry_edge
                && !is_astride_stakes
                && move_path.front_edge_intersects(&defence_shape)
                && !is_exempt_from_crossing_test(
                    &Bounds::from_centre(moving_unit.position, 0).into(),
                );
        }
        // A plain move's second segment is its final pivot, which crosses nothing.
        let [travel_segment, _] = &move_path.0;
        let has_touched_defence = if self.rules.revision.tests_only_when_crossing_defence
            && resolved_move.is_plain_move()
        {
            travel_segment.intersects(&defence_shape)
        } else {
            move_path.intersects(&defence_shape)
        };
        has_touched_defence && !is_exempt_from_crossing_test(&unit_base)
    }
}

/// Whether all of `start_shape` is outside one edge of `defence_shape`, and `displacement` brings it
/// no nearer to that edge.
fn is_moving_along_or_away(
    start_shape: &Shape,
    displacement: Point,
    defence_shape: &Shape,
) -> bool {
    let (defence_corners, start_corners) = (defence_shape.get_corners(), start_shape.get_corners());
    (0..4).any(|corner_index| {
        let edge_start = defence_corners[corner_index];
        // The corners are clockwise, so the inside is to the right of each edge.
        let inward_normal =
            (defence_corners[(corner_index + 1) % 4] - edge_start).to_perpendicular();
        displacement.dot(inward_normal) <= 0
            && start_corners
                .iter()
                .all(|&start_corner| (start_corner - edge_start).dot(inward_normal) <= 0)
    })
}
