//! Converts a board and its events to a drawable scene.

use crate::document::{
    AnnotationKind, BoardAnnotation, BoardLayout, BoardScene, DocumentBlock, Grid, GridTerrainCell,
    OccupiedGridCell, PieceIcon,
};
use crate::input::Keyword;
use crate::rules::{LoggedEvent, SideColor};
use crate::rulesets::no_brain::model::{
    Board, Event, Figure, HitOutcome, ScenarioConfig, Square, TerrainKind,
};
use crate::rulesets::no_brain::play::{AttackGroupsFromSquare, Plan};

const FIGURE_ICONS: [PieceIcon; Figure::BUILT_IN_KIND_COUNT] =
    [PieceIcon::Crown, PieceIcon::Axe, PieceIcon::Horse, PieceIcon::Sword, PieceIcon::Bow];

impl From<Square> for [i32; 2] {
    fn from(square: Square) -> Self {
        [square.file() as i32, square.rank() as i32]
    }
}

pub fn build_board_block(
    scenario_config: &ScenarioConfig,
    board: &Board,
    annotations: Vec<BoardAnnotation>,
) -> DocumentBlock {
    let (type_names, mut occupied_cells) = (scenario_config.get_type_names(), Vec::new());
    for &side in SideColor::ALL {
        occupied_cells.extend(board.iter_figure_groups(side).map(|(square, figure_group)| {
            OccupiedGridCell {
                file_index: square.file(),
                rank_index: square.rank(),
                side_index: side.to_index(),
                piece_symbols: figure_group
                    .iter_kind_of_each_figure()
                    .map(|figure_kind| type_names.get_symbol(figure_kind))
                    .collect(),
            }
        }));
    }
    let is_figure_kind_present = |figure_kind: &&Figure| {
        occupied_cells.iter().any(|occupied_cell| {
            occupied_cell.piece_symbols.contains(&type_names.get_symbol(**figure_kind))
        })
    };
    let legend = type_names
        .get_kinds()
        .iter()
        .filter(is_figure_kind_present)
        .map(|&figure_kind| {
            (
                type_names.get_symbol(figure_kind),
                FIGURE_ICONS.get(figure_kind as usize).copied(),
                type_names.get_name(figure_kind).to_string(),
            )
        })
        .collect();
    let grid = Grid {
        is_hex_grid: scenario_config.options.is_hex_grid,
        file_count: 8,
        rank_count: 8,
        occupied_cells,
        symbol_legend: legend,
        terrain_cells: scenario_config.terrain.iter_squares().map(make_terrain_cell).collect(),
    };
    DocumentBlock::Board(BoardScene {
        layout: BoardLayout::Grid(grid),
        side_names: scenario_config.side_names.to_array(),
        annotations,
    })
}

fn make_terrain_cell((square, terrain_kind): (Square, TerrainKind)) -> GridTerrainCell {
    // The texture of woods is `*`, which in text is the chief.
    let (fill_character, texture_symbol) = match terrain_kind {
        TerrainKind::Blocked => ('#', '#'),
        TerrainKind::Cover => (':', '*'),
    };
    GridTerrainCell {
        file_index: square.file(),
        rank_index: square.rank(),
        kind_name: terrain_kind.name(),
        fill_character,
        texture_character: texture_symbol,
    }
}

pub fn get_attack_annotation_kind(
    scenario_config: &ScenarioConfig,
    from_square: Square,
    target_square: Square,
) -> AnnotationKind {
    let is_adjacent = scenario_config.get_squares_within(from_square, 1).contains(target_square);
    if is_adjacent { AnnotationKind::Melee } else { AnnotationKind::Shot }
}

fn make_attack_annotation(
    scenario_config: &ScenarioConfig,
    side: SideColor,
    from_square: Square,
    target_square: Square,
) -> BoardAnnotation {
    let annotation_kind = get_attack_annotation_kind(scenario_config, from_square, target_square);
    BoardAnnotation::new_arrow(side.to_index(), annotation_kind, from_square, target_square)
}

pub fn list_plan_annotations(
    scenario_config: &ScenarioConfig,
    plan: &Plan,
) -> Vec<BoardAnnotation> {
    let move_annotations = plan.moves.iter().map(|move_order| {
        BoardAnnotation::new_arrow(
            plan.side.to_index(),
            AnnotationKind::Move,
            move_order.from_square,
            move_order.to_square,
        )
    });
    let mut annotations: Vec<_> = move_annotations.collect();
    for from_square in plan.board_after_moves.get_occupied_squares(plan.side).iter() {
        let attack_groups = AttackGroupsFromSquare::from_plan(
            scenario_config,
            &plan.board_after_moves,
            plan,
            from_square,
        );
        annotations.extend(attack_groups.as_slice().iter().map(|attack_group| {
            make_attack_annotation(
                scenario_config,
                plan.side,
                from_square,
                attack_group.target_square,
            )
        }));
    }
    annotations
}

pub fn list_event_annotations(
    scenario_config: &ScenarioConfig,
    events: &[LoggedEvent<Event>],
) -> Vec<BoardAnnotation> {
    let (mut annotations, mut lost_figures) = (Vec::new(), Vec::new());
    for logged_event in events {
        match logged_event.event {
            Event::Moved { side, from_square, to_square, .. }
            | Event::Advanced { side, from_square, to_square, .. } => {
                annotations.push(BoardAnnotation::new_arrow(
                    side.to_index(),
                    AnnotationKind::Move,
                    from_square,
                    to_square,
                ));
            }
            Event::Attacked { side, from_square, target_square, .. } => annotations
                .push(make_attack_annotation(scenario_config, side, from_square, target_square)),
            Event::FigureHit {
                owner_side: side,
                square,
                outcome: HitOutcome::Retreated(to_square),
                ..
            } => {
                annotations.push(BoardAnnotation::new_arrow(
                    side.to_index(),
                    AnnotationKind::Retreat,
                    square,
                    to_square,
                ));
            }
            Event::FigureHit { owner_side: side, square, figure_kind, .. } => {
                lost_figures.push((side, square, figure_kind))
            }
            _ => {}
        }
    }
    lost_figures.sort_unstable();
    for square_losses in
        lost_figures.chunk_by(|previous_loss, next_loss| previous_loss.1 == next_loss.1)
    {
        let (side, loss_square, first_figure) = square_losses[0];
        let loss_badge_label = match (first_figure, square_losses.len()) {
            (Figure::Chief, 1) => "chief".into(),
            (Figure::Chief, loss_count) => format!("chief+{}", loss_count - 1),
            (_, loss_count) => loss_count.to_string(),
        };
        annotations.push(BoardAnnotation::new_badge(
            side.to_index(),
            AnnotationKind::Loss,
            loss_square,
            loss_badge_label,
        ));
    }
    annotations.dedup();
    annotations
}
