//! The default positions and leaders of a band.

use crate::rules::{INCH, Point, SideColor};
use crate::rulesets::skirmish::Skirmish;
use crate::rulesets::skirmish::model::{Ability, State};

impl Skirmish {
    /// Returns the default position of figure `figure_index`: in a line 5.5 inches from the side's edge,
    /// filled from the centre outward.
    pub fn get_deployment_position(&self, side: SideColor, figure_index: usize) -> Point {
        let (far_corner, figure_spacing) = (
            self.get_table_bounds().max_corner,
            (self.get_table_bounds().max_corner.x / 14).clamp(INCH, 2 * INCH),
        );
        let x_offset = (figure_index as i32 / 2 * figure_spacing + figure_spacing / 2)
            * if figure_index.is_multiple_of(2) { -1 } else { 1 };
        let red_position = Point { x: far_corner.x / 2 + x_offset, y: 11 * INCH / 2 };
        if side == SideColor::Red { red_position } else { far_corner - red_position }
    }

    /// Unless one is named, the first knight leads, or else the first figure (CQ30).
    pub fn appoint_leader(&self, state: &mut State, side: SideColor) {
        let side_figures =
            state.figures.iter_mut().filter(|candidate_figure| candidate_figure.side == side);
        let leader_figure = side_figures.min_by_key(|side_figure| {
            (
                !side_figure.is_leader,
                !self.catalogues.figure_types[&side_figure.type_name].has_ability(Ability::Rally),
            )
        });
        leader_figure.into_iter().for_each(|appointed_figure| appointed_figure.is_leader = true);
    }
}
