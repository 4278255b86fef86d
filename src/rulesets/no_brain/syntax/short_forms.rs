//! Writes figures and orders in the short forms that the readers accept.

use std::fmt;

use crate::rulesets::no_brain::model::{
    Advance, Attack, Figure, FigureGroup, Move, TypeNames, WithTypeNames,
};

/// Formats as "chief, 2 melee", which is valid in orders.
impl fmt::Display for WithTypeNames<FigureGroup> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self(figure_group, type_names) = self;
        for (kind_index, (figure_kind, figure_count)) in figure_group.iter_kind_counts().enumerate()
        {
            f.write_str(if kind_index > 0 { ", " } else { "" })?;
            match (figure_kind, figure_count) {
                (Figure::Chief, 1 | FigureGroup::ALL_OF_KIND_WILDCARD) => f.write_str("chief"),
                (_, FigureGroup::ALL_OF_KIND_WILDCARD) => {
                    write!(f, "all {}", type_names.get_name(figure_kind))
                }
                (Figure::Huscarl, 2..) => write!(f, "{figure_count} huscarls"),
                _ => write!(f, "{figure_count} {}", type_names.get_name(figure_kind)),
            }?;
        }
        Ok(())
    }
}

fn write_figure_selection(
    f: &mut fmt::Formatter,
    figure_selection: FigureGroup,
    type_names: &TypeNames,
) -> fmt::Result {
    if figure_selection == FigureGroup::ALL_FIGURES_SELECTION {
        Ok(())
    } else {
        write!(f, " with {}", WithTypeNames(figure_selection, *type_names))
    }
}

impl fmt::Display for WithTypeNames<&Move> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self(move_order, type_names) = self;
        write!(f, "{}-{}", move_order.from_square, move_order.to_square)?;
        write_figure_selection(f, move_order.figures, type_names)
    }
}

impl fmt::Display for WithTypeNames<&Attack> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self(attack_order, type_names) = self;
        write!(f, "{}", attack_order.from_square)?;
        for (target_index, target_square) in attack_order.target_squares.iter().enumerate() {
            write!(f, " {} {target_square}", if target_index == 0 { "at" } else { "else" })?;
        }
        match (attack_order.disables_default_target, attack_order.target_squares.is_empty()) {
            (true, true) => f.write_str(" holds")?,
            (true, false) => f.write_str(" else hold")?,
            (false, true) => f.write_str(" attacks")?,
            (false, false) => {}
        }
        write_figure_selection(f, attack_order.figures, type_names)
    }
}

impl fmt::Display for WithTypeNames<&Advance> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self(advance_order, type_names) = self;
        write!(f, "{} advances", advance_order.from_square)?;
        for (destination_index, destination_square) in
            advance_order.allowed_destination_squares.iter().enumerate()
        {
            write!(
                f,
                " {} {destination_square}",
                if destination_index == 0 { "into" } else { "or" }
            )?;
        }
        write_figure_selection(f, advance_order.figures, type_names)
    }
}
