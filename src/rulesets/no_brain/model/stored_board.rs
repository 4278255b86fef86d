//! The serialized form of a board: one entry for each occupied square.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::board::{Board, SQUARE_CAPACITY};
use super::figures::{Figure, FigureGroup};
use super::square::Square;
use crate::format::is_default;
use crate::rules::SideColor;

/// A stored square that is overfull, is listed twice, or contains a second chief.
pub struct StoredSquareError {
    pub square: Square,
}

#[derive(Serialize, Deserialize)]
struct StoredSquare {
    #[serde(default, skip_serializing_if = "is_default")]
    #[serde(rename = "cavalry")]
    cavalry_count: u8,
    #[serde(rename = "chief")]
    chief_count: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    #[serde(rename = "huscarl")]
    huscarl_count: u8,
    #[serde(rename = "melee")]
    melee_figure_count: u8,
    #[serde(rename = "projectile")]
    projectile_figure_count: u8,
    side: SideColor,
    square: Square,
    #[serde(default, skip_serializing_if = "is_default")]
    #[serde(rename = "type-1")]
    custom_type_1_count: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    #[serde(rename = "type-2")]
    custom_type_2_count: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    #[serde(rename = "type-3")]
    custom_type_3_count: u8,
}

pub fn serialize<S: Serializer>(board: &Board, serializer: S) -> Result<S::Ok, S::Error> {
    let list_stored_squares = |side| {
        board.iter_figure_groups(side).map(move |(square, figure_group)| StoredSquare {
            cavalry_count: figure_group[Figure::Cavalry],
            chief_count: figure_group[Figure::Chief],
            huscarl_count: figure_group[Figure::Huscarl],
            melee_figure_count: figure_group[Figure::Melee],
            projectile_figure_count: figure_group[Figure::Projectile],
            side,
            square,
            custom_type_1_count: figure_group[Figure::Added1],
            custom_type_2_count: figure_group[Figure::Added2],
            custom_type_3_count: figure_group[Figure::Added3],
        })
    };
    serializer.collect_seq(
        list_stored_squares(SideColor::Red).chain(list_stored_squares(SideColor::Blue)),
    )
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Board, D::Error> {
    let mut board = Board::default();
    for stored_square in Vec::<StoredSquare>::deserialize(deserializer)? {
        let figure_group =
            FigureGroup::from_single_kind(Figure::Cavalry, stored_square.cavalry_count)
                + FigureGroup::from_single_kind(Figure::Chief, stored_square.chief_count)
                + FigureGroup::from_single_kind(Figure::Huscarl, stored_square.huscarl_count)
                + FigureGroup::from_single_kind(Figure::Melee, stored_square.melee_figure_count)
                + FigureGroup::from_single_kind(
                    Figure::Projectile,
                    stored_square.projectile_figure_count,
                )
                + FigureGroup::from_single_kind(Figure::Added1, stored_square.custom_type_1_count)
                + FigureGroup::from_single_kind(Figure::Added2, stored_square.custom_type_2_count)
                + FigureGroup::from_single_kind(Figure::Added3, stored_square.custom_type_3_count);
        let side_chief_count = u32::from(stored_square.chief_count)
            + board.find_chief_square(stored_square.side).count_squares();
        if figure_group.count_figures() > SQUARE_CAPACITY
            || side_chief_count > 1
            || !board.get_figures_on(stored_square.square).is_empty()
        {
            return Err(Error::custom(StoredSquareError { square: stored_square.square }));
        }
        board.add_figures(stored_square.side, stored_square.square, figure_group);
    }
    Ok(board)
}
