//! Figures that arrive during the fight (CQ57).

use super::round::RoundResolver;
use crate::rules::{Facing, Point, RollContext, SideColor, list_points_around_entry};
use crate::rulesets::skirmish::model::{CONTACT_DISTANCE, Event, FigureId, View};

impl View<'_> {
    /// Returns the free point nearest to the figure's entry point that is on the same side of every
    /// wall, and touches no enemy.
    fn find_arrival_position(self, figure_id: FigureId) -> Option<Point> {
        let arriving_figure = self.get_figure(figure_id);
        let forward_facing =
            if arriving_figure.side == SideColor::Red { Facing::North } else { Facing::South };
        list_points_around_entry(arriving_figure.position, forward_facing).into_iter().find(
            |&candidate_position| {
                self.can_stand_at(figure_id, candidate_position)
                    && self.is_line_clear(arriving_figure.position, candidate_position)
                    && self
                        .state
                        .iter_figures_near(candidate_position, CONTACT_DISTANCE)
                        .all(|(_, other_figure)| other_figure.side == arriving_figure.side)
            },
        )
    }
}

impl<T: RollContext<Event>> RoundResolver<'_, T> {
    /// Places the figures that are due, before a round's orders. One that finds no room waits a round.
    pub fn place_arriving_figures(&mut self) {
        let first_arrival_round =
            self.state.figures.iter().filter_map(|figure| figure.arrival_round).min();
        let Some(first_arrival_round) = first_arrival_round.filter(|_| self.state.ending.is_none())
        else {
            return;
        };
        // A round with an empty bag cannot be played, so the next arrivals come early.
        let arrival_cutoff_round = match self.state.iter_figures_on_table().next() {
            Some(_) => self.state.round_number,
            None => self.state.round_number.max(first_arrival_round),
        };
        for figure_id in 0..self.state.figures.len() {
            if self.state.figures[figure_id]
                .arrival_round
                .is_some_and(|arrival_round| arrival_round <= arrival_cutoff_round)
                && let Some(arrival_position) = self.make_view().find_arrival_position(figure_id)
            {
                let arriving_figure = self.get_figure_mut(figure_id);
                (arriving_figure.arrival_round, arriving_figure.position) =
                    (None, arrival_position);
                let (side, figure_name) = (arriving_figure.side, arriving_figure.name);
                self.roll_context.emit_event(Event::Arrived {
                    side,
                    figure_name,
                    position: arrival_position,
                });
            }
        }
    }
}
