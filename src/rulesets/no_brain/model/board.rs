//! The figures on each square.

use super::figures::{Figure, FigureGroup};
use super::square::{Square, SquareSet};
use crate::rules::SideColor;

/// A square contains at most four figures (A6).
pub const SQUARE_CAPACITY: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Board {
    figures_by_square: [FigureGroup; 64],
    occupied_squares_by_side: [SquareSet; 2],
    chief_squares: SquareSet,
}

impl Default for Board {
    fn default() -> Self {
        Self {
            figures_by_square: [FigureGroup::default(); 64],
            occupied_squares_by_side: Default::default(),
            chief_squares: SquareSet::default(),
        }
    }
}

impl Board {
    /// Returns the figures on `square`, of either side.
    pub fn get_figures_on(&self, square: Square) -> FigureGroup {
        self.figures_by_square[square.index()]
    }

    pub fn get_occupied_squares(&self, side: SideColor) -> SquareSet {
        self.occupied_squares_by_side[side.to_index()]
    }

    pub fn find_chief_square(&self, side: SideColor) -> SquareSet {
        self.chief_squares & self.get_occupied_squares(side)
    }

    pub fn is_square_full(&self, square: Square) -> bool {
        self.get_figures_on(square).count_figures() >= SQUARE_CAPACITY
    }

    /// Iterates over the squares of `side` and their figures, from a1 to h8.
    pub fn iter_figure_groups(
        &self,
        side: SideColor,
    ) -> impl Iterator<Item = (Square, FigureGroup)> {
        self.get_occupied_squares(side).iter().map(|square| (square, self.get_figures_on(square)))
    }

    pub fn sum_side_figures(&self, side: SideColor) -> FigureGroup {
        self.iter_figure_groups(side)
            .fold(FigureGroup::default(), |total_figures, (_, figure_group)| {
                total_figures + figure_group
            })
    }

    pub fn add_figures(
        &mut self,
        side: SideColor,
        square: Square,
        added_figure_group: FigureGroup,
    ) {
        self.set_figures_on(side, square, self.get_figures_on(square) + added_figure_group);
    }

    pub fn remove_figures(
        &mut self,
        side: SideColor,
        square: Square,
        removed_figure_group: FigureGroup,
    ) {
        self.set_figures_on(side, square, self.get_figures_on(square) - removed_figure_group);
    }

    pub fn move_figures(
        &mut self,
        side: SideColor,
        from_square: Square,
        to_square: Square,
        moved_figure_group: FigureGroup,
    ) {
        self.remove_figures(side, from_square, moved_figure_group);
        self.add_figures(side, to_square, moved_figure_group);
    }

    fn set_figures_on(&mut self, side: SideColor, square: Square, figure_group: FigureGroup) {
        self.figures_by_square[square.index()] = figure_group;
        self.occupied_squares_by_side[side.to_index()]
            .set_membership(square, !figure_group.is_empty());
        self.chief_squares.set_membership(square, figure_group[Figure::Chief] > 0);
    }
}
