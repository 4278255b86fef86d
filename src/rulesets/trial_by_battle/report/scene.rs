//! Builds the map scene, with marks for the moves, attacks and losses of a turn.

use crate::document::{
    AnnotationKind, BoardAnnotation, BoardLayout, BoardScene, DocumentBlock, Map, MapPiece,
    PieceIcon, QuadrilateralOutline, TerrainFeature,
};
use crate::input::Keyword;
use crate::rules::{INCH, Length, LoggedEvent, Shape};
use crate::rulesets::trial_by_battle::model::{
    DefenceKind, Event, State, TerrainAccess, Unit, UnitIndex, UnitType, View, terrain,
};

/// A move of no more than this is not drawn.
const MAX_UNDRAWN_MOVE_DISTANCE: Length = INCH / 2;
/// How far behind a unit the arrow of a short move starts.
const SHORT_MOVE_ARROW_START_OFFSET: Length = 3 * INCH;
/// How far back a lost General's marker is drawn, so that it does not overlap his unit's.
const LOST_GENERAL_MARKER_OFFSET: Length = 3 * INCH / 2;

fn convert_shape_to_outline(shape: Shape) -> QuadrilateralOutline {
    shape.get_corners().map(Into::into)
}

/// Chooses by the type's abilities, so that a scenario's custom types also have an icon.
fn choose_icon(unit_type: &UnitType) -> PieceIcon {
    match unit_type {
        UnitType { is_cavalry: true, .. } => PieceIcon::Horse,
        UnitType { causes_fear: true, .. } => PieceIcon::Gun,
        UnitType { shoot_modifier: Some(_), .. } => PieceIcon::Bow,
        UnitType { terrain_access: TerrainAccess::ClearOnly, .. } => PieceIcon::Spear,
        UnitType { save_threshold: ..=3, .. } => PieceIcon::Shield,
        UnitType { save_threshold: 4, .. } => PieceIcon::Axe,
        _ => PieceIcon::Sword,
    }
}

impl View<'_> {
    pub fn render_map(self, annotations: Vec<BoardAnnotation>) -> DocumentBlock {
        let defence_features = self.state.defences.iter().map(|defence| TerrainFeature {
            name: defence.name.to_string(),
            kind_name: defence.defence_kind.name(),
            fill_character: if defence.defence_kind == DefenceKind::Stakes { 'x' } else { 'o' },
            outline: convert_shape_to_outline(defence.get_shape()),
            is_objective: false,
        });
        let visible_units = self.state.units.iter().enumerate().filter(|(_, unit_state)| {
            unit_state.is_on_table() && unit_state.joined_unit_name.is_none()
        });
        let map_pieces = visible_units.map(|(unit_index, visible_unit)| MapPiece {
            side_index: visible_unit.side.to_index(),
            short_label: self.state.format_map_label(unit_index)
                + if self.get_attached_general_type(unit_index).is_some() { "G" } else { "" },
            name: visible_unit.name.to_string(),
            icon: if visible_unit.is_general() {
                PieceIcon::Crown
            } else {
                choose_icon(self.get_unit_type(unit_index))
            },
            position: visible_unit.position.into(),
            base_outline: visible_unit
                .is_troop()
                .then(|| convert_shape_to_outline(self.get_base_shape(unit_index))),
            facing_octant: visible_unit.is_troop().then_some(visible_unit.facing as usize),
            current_and_initial_strength: [
                visible_unit.stamina,
                self.get_unit_type(unit_index).full_stamina,
            ],
            is_leader: self.get_attached_general_type(unit_index).is_some(),
            status_note: if visible_unit.is_reloading { "reloading" } else { "" }.into(),
        });
        let terrain_features = terrain::BattleTerrainFeature::to_drawable_terrain_features(
            &self.rules.terrain_features,
            &self.rules.objective_names,
        );
        let battlefield_layout_data = Map {
            size_in_units: self.rules.get_table_bounds().max_corner.into(),
            terrain_features: terrain_features.chain(defence_features).collect(),
            pieces: map_pieces.collect(),
        };
        DocumentBlock::Board(BoardScene {
            layout: BoardLayout::Map(battlefield_layout_data),
            side_names: self.rules.side_names.to_array(),
            annotations,
        })
    }

    /// Returns marks for the moves and the losses since `previous_state`.
    pub fn list_change_annotations(self, previous_state: &State) -> Vec<BoardAnnotation> {
        let previous_units = previous_state.units.iter().enumerate().take(self.state.units.len());
        let annotations = previous_units.flat_map(|(unit_index, previous_unit)| {
            [
                self.make_move_annotation(unit_index, previous_unit)
                    .filter(|_| !previous_state.is_deploying()),
                self.make_damage_annotation(unit_index, previous_unit),
            ]
        });
        annotations.flatten().collect()
    }

    fn make_move_annotation(
        self,
        unit_index: UnitIndex,
        previous_unit: &Unit,
    ) -> Option<BoardAnnotation> {
        let current_unit = self.get_unit(unit_index);
        let is_carried_by_host = previous_unit.joined_unit_name.is_some()
            && (current_unit.joined_unit_name == previous_unit.joined_unit_name
                || current_unit.is_lost);
        if is_carried_by_host
            || !previous_unit.is_on_table()
            || (current_unit.position - previous_unit.position)
                .is_no_longer_than(MAX_UNDRAWN_MOVE_DISTANCE)
        {
            return None;
        }
        let host_index = current_unit
            .joined_unit_name
            .and_then(|host_name| self.state.find_unit_index(current_unit.side, host_name));
        let unit_base = self.get_base_shape(host_index.unwrap_or(unit_index));
        // After a short move, the previous position is still under the base.
        let arrow_start = match unit_base.bounds.with_margin(INCH).contains(previous_unit.position)
        {
            true => {
                current_unit.position
                    + (previous_unit.position - current_unit.position)
                        .with_length(SHORT_MOVE_ARROW_START_OFFSET)
            }
            false => previous_unit.position,
        };
        let has_no_base = current_unit.is_general() && current_unit.joined_unit_name.is_none();
        let arrow_end = if has_no_base {
            current_unit.position
        } else {
            arrow_start + unit_base.get_offset_to_boundary(arrow_start)
        };
        Some(BoardAnnotation::new_arrow(
            current_unit.side.to_index(),
            AnnotationKind::Move,
            arrow_start,
            arrow_end,
        ))
    }

    fn make_damage_annotation(
        self,
        unit_index: UnitIndex,
        previous_unit: &Unit,
    ) -> Option<BoardAnnotation> {
        let current_unit = self.get_unit(unit_index);
        let side_index = current_unit.side.to_index();
        if current_unit.is_lost && !previous_unit.is_lost {
            let lost_unit_marker_offset =
                current_unit.facing.to_vector_of_length(if current_unit.is_general() {
                    -LOST_GENERAL_MARKER_OFFSET
                } else {
                    0
                });
            let lost_unit_annotation = BoardAnnotation::new_badge(
                side_index,
                AnnotationKind::Loss,
                current_unit.position + lost_unit_marker_offset,
                self.state.format_map_label(unit_index),
            );
            return Some(BoardAnnotation {
                removed_piece_description: format!("{}, lost", current_unit.name),
                ..lost_unit_annotation
            });
        }
        (current_unit.stamina < previous_unit.stamina).then(|| {
            let damage_label = format!("−{}", previous_unit.stamina - current_unit.stamina);
            BoardAnnotation::new_badge(
                side_index,
                AnnotationKind::Damage,
                self.get_base_shape(unit_index).get_corners()[2],
                damage_label,
            )
        })
    }

    pub fn make_attack_annotation(
        self,
        unit_index: UnitIndex,
        target_index: UnitIndex,
        is_shot: bool,
    ) -> BoardAnnotation {
        let (attacking_unit, front_centre) =
            (self.get_unit(unit_index), self.get_front_centre(unit_index));
        let (annotation_kind, arrow_start, arrow_end) = match is_shot {
            true => (
                AnnotationKind::Shot,
                front_centre,
                front_centre + self.get_vector_to_enemy_unit(unit_index, target_index),
            ),
            false => (
                AnnotationKind::Melee,
                front_centre - attacking_unit.facing.to_vector_of_length(INCH / 2),
                front_centre + attacking_unit.facing.to_vector_of_length(INCH / 2),
            ),
        };
        BoardAnnotation::new_arrow(
            attacking_unit.side.to_index(),
            annotation_kind,
            arrow_start,
            arrow_end,
        )
    }

    pub fn list_turn_annotations(
        self,
        previous_state: &State,
        logged_events: &[LoggedEvent<Event>],
    ) -> Vec<BoardAnnotation> {
        let find_unit_index =
            |unit_name| self.state.units.iter().position(|unit_state| unit_state.name == unit_name);
        let attack_annotations =
            logged_events.iter().filter_map(|logged_event| match logged_event.event {
                Event::HitsRolled { attacker_name, target_name, shot_distance, .. } => {
                    Some(self.make_attack_annotation(
                        find_unit_index(attacker_name)?,
                        find_unit_index(target_name)?,
                        shot_distance.is_some(),
                    ))
                }
                _ => None,
            });
        attack_annotations.chain(self.list_change_annotations(previous_state)).collect()
    }
}
