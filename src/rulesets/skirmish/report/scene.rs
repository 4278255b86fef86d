//! Builds the map of the table, with marks for events and plans.

use crate::document::{
    AnnotationKind, BoardAnnotation, BoardLayout, BoardScene, DocumentBlock, Map, MapPiece,
    PieceIcon,
};
use crate::rules::{LoggedEvent, Point, filter_phrases_by_condition};
use crate::rulesets::skirmish::model::{
    Ability, Event, FigureId, Health, Intention, Orders, SPEAR_REACH_DISTANCE,
    SkirmishTerrainFeature, State, View,
};

/// A point on a figure's path, and whether the figure fled to it.
#[derive(Clone, Copy)]
struct Waypoint {
    position: Point,
    is_reached_by_fleeing: bool,
}

impl View<'_> {
    pub fn render_map(self, annotations: Vec<BoardAnnotation>) -> DocumentBlock {
        let map_pieces = self.state.iter_figures_on_table().map(|(figure_id, figure_on_table)| {
            let conditional_figure_status_notes = [
                (figure_on_table.is_leader, "leader"),
                (figure_on_table.is_fleeing, "FLEEING"),
                (figure_on_table.is_prone, "prone"),
                (figure_on_table.health == Health::Light, "light wound"),
                (figure_on_table.health == Health::Serious, "serious wound"),
            ];
            MapPiece {
                side_index: figure_on_table.side.to_index(),
                short_label: self.get_map_letter(figure_id),
                name: figure_on_table.name.to_string(),
                icon: self.select_icon(figure_id),
                position: figure_on_table.position.into(),
                base_outline: None,
                facing_octant: None,
                current_and_initial_strength: [
                    Health::Dead as u8 - figure_on_table.health as u8,
                    Health::Dead as u8,
                ],
                is_leader: figure_on_table.is_leader,
                status_note: filter_phrases_by_condition(conditional_figure_status_notes)
                    .collect::<Vec<_>>()
                    .join(", "),
            }
        });
        let terrain_features =
            SkirmishTerrainFeature::to_drawable_terrain_features(&self.rules.terrain_features, &[])
                .collect();
        let battle_map = Map {
            size_in_units: self.rules.get_table_bounds().max_corner.into(),
            terrain_features,
            pieces: map_pieces.collect(),
        };
        DocumentBlock::Board(BoardScene {
            layout: BoardLayout::Map(battle_map),
            side_names: self.rules.side_names.to_array(),
            annotations,
        })
    }

    fn select_icon(self, figure_id: FigureId) -> PieceIcon {
        let figure_type = self.get_figure_type(figure_id);
        match self.get_foot_weapon(figure_id).1 {
            _ if self.get_figure(figure_id).is_mounted => PieceIcon::Horse,
            _ if figure_type.missile_weapon_name.is_some() => PieceIcon::Bow,
            _ if figure_type.has_ability(Ability::Pray) => PieceIcon::Cross,
            _ if figure_type.has_ability(Ability::Pavise) => PieceIcon::Shield,
            melee_weapon if melee_weapon.has_reach => PieceIcon::Spear,
            melee_weapon if melee_weapon.save_modifier < 0 => PieceIcon::Axe,
            _ => PieceIcon::Sword,
        }
    }

    /// Returns marks for each figure's path since `previous_state`, its shots from where it then
    /// stood, its fights, and the losses.
    pub fn build_event_annotations(
        self,
        previous_state: &State,
        events: &[LoggedEvent<Event>],
    ) -> Vec<BoardAnnotation> {
        let mut waypoints_by_figure: Vec<_> = previous_state
            .figures
            .iter()
            .map(|figure| {
                vec![Waypoint { position: figure.position, is_reached_by_fleeing: false }]
            })
            .collect();
        let (mut annotations, mut fighter_id_pairs) = (Vec::new(), Vec::new());
        let find_figure_id = |figure_name| {
            previous_state
                .find_figure_id(figure_name)
                .filter(|&figure_id| figure_id < self.state.figures.len())
        };
        let get_last_point =
            |path_waypoints: &[Waypoint]| path_waypoints[path_waypoints.len() - 1].position;
        for logged_event in events {
            match logged_event.event {
                Event::FigureMoved { figure_name, destination, .. }
                | Event::FollowedUp { figure_name, destination, .. }
                | Event::PushedBack { figure_name, destination: Some(destination) } => {
                    let is_reached_by_fleeing =
                        matches!(logged_event.event, Event::FigureMoved { is_fleeing: true, .. });
                    if let Some(figure_id) = find_figure_id(figure_name) {
                        waypoints_by_figure[figure_id]
                            .push(Waypoint { position: destination, is_reached_by_fleeing });
                    }
                }
                Event::ShotFired { shooter_name, target_name, .. }
                    if let Some((shooter_id, target_id)) =
                        find_figure_id(shooter_name).zip(find_figure_id(target_name)) =>
                {
                    annotations.push(BoardAnnotation::new_arrow(
                        previous_state.figures[shooter_id].side.to_index(),
                        AnnotationKind::Shot,
                        get_last_point(&waypoints_by_figure[shooter_id]),
                        get_last_point(&waypoints_by_figure[target_id]),
                    ));
                }
                Event::MeleeFought { fighter_names: [attacker_name, defender_name], .. }
                    if let Some((attacker_id, defender_id)) =
                        find_figure_id(attacker_name).zip(find_figure_id(defender_name)) =>
                {
                    fighter_id_pairs.retain(|&fighter_ids| {
                        fighter_ids != [attacker_id, defender_id]
                            && fighter_ids != [defender_id, attacker_id]
                    });
                    fighter_id_pairs.push([attacker_id, defender_id]);
                }
                _ => {}
            }
        }
        annotations.dedup();
        // A fight between figures that have since separated would be drawn on empty ground.
        for [attacker_id, defender_id] in
            fighter_id_pairs.into_iter().filter(|&[attacker_id, defender_id]| {
                self.are_figures_within(
                    attacker_id,
                    defender_id,
                    SPEAR_REACH_DISTANCE + SPEAR_REACH_DISTANCE / 2,
                )
            })
        {
            let [attacker_figure, defender_figure] =
                [attacker_id, defender_id].map(|figure_id| self.get_figure(figure_id));
            annotations.push(BoardAnnotation::new_arrow(
                attacker_figure.side.to_index(),
                AnnotationKind::Melee,
                attacker_figure.position,
                defender_figure.position,
            ));
        }
        for (figure_id, waypoints) in
            waypoints_by_figure.into_iter().enumerate().take(self.state.figures.len())
        {
            annotations.extend(self.list_figure_path_annotations(figure_id, &waypoints));
            if self.get_figure(figure_id).is_lost() && !previous_state.figures[figure_id].is_lost()
            {
                annotations.push(self.build_dead_or_fled_marker(figure_id));
            }
        }
        annotations
    }

    /// Returns an arrow for each run of flight or of other moves in `waypoints`. A run too short to
    /// draw, such as pushes in a fight, has none.
    fn list_figure_path_annotations(
        self,
        figure_id: FigureId,
        waypoints: &[Waypoint],
    ) -> Vec<BoardAnnotation> {
        let (mut start_position, side_index) =
            (waypoints[0].position, self.get_figure(figure_id).side.to_index());
        let build_annotation = |same_kind_waypoints: &[Waypoint]| {
            let Waypoint { position: end_position, is_reached_by_fleeing } =
                *same_kind_waypoints.last()?;
            let arrow_points: Vec<_> =
                std::iter::once(std::mem::replace(&mut start_position, end_position))
                    .chain(same_kind_waypoints.iter().map(|waypoint| waypoint.position))
                    .filter(|&arrow_point| {
                        !(end_position - arrow_point).is_no_longer_than(SPEAR_REACH_DISTANCE)
                    })
                    .chain([end_position])
                    .map(Into::into)
                    .collect();
            let annotation_kind =
                if is_reached_by_fleeing { AnnotationKind::Retreat } else { AnnotationKind::Move };
            (arrow_points.len() > 1)
                .then(|| BoardAnnotation::from_points(side_index, annotation_kind, arrow_points))
        };
        waypoints[1..]
            .chunk_by(|previous_waypoint, next_waypoint| {
                previous_waypoint.is_reached_by_fleeing == next_waypoint.is_reached_by_fleeing
            })
            .filter_map(build_annotation)
            .collect()
    }

    fn build_dead_or_fled_marker(self, figure_id: FigureId) -> BoardAnnotation {
        let marked_figure = self.get_figure(figure_id);
        let loss_status_text = if marked_figure.has_fled { "fled" } else { "dead" };
        let lost_figure_marker = BoardAnnotation::new_badge(
            marked_figure.side.to_index(),
            AnnotationKind::Loss,
            marked_figure.position,
            self.get_map_letter(figure_id),
        );
        BoardAnnotation {
            removed_piece_description: format!("{}, {loss_status_text}", marked_figure.name),
            ..lost_figure_marker
        }
    }

    /// Returns marks for the destinations and targets of each plan in `orders`.
    pub fn build_plan_annotations(self, orders: &Orders) -> Vec<BoardAnnotation> {
        let mut annotations = Vec::new();
        for plan_assignment in orders.current_round_plans.iter().chain(&orders.standing_plans) {
            let Some(figure_id) = self
                .state
                .find_figure_id(plan_assignment.figure_name)
                .filter(|&figure_id| self.get_figure(figure_id).is_on_table())
            else {
                continue;
            };
            let (side_index, mut predicted_position) =
                (self.get_figure(figure_id).side.to_index(), self.get_figure(figure_id).position);
            for intention in
                plan_assignment.plan.last().into_iter().flat_map(|branch| &branch.intentions)
            {
                let enemy_id = intention.get_target_preferences().and_then(|target_preferences| {
                    self.choose_target(figure_id, target_preferences, |_| true)
                });
                let goal_position = match *intention {
                    Intention::GoToPoint(destination) => Some(destination),
                    Intention::GoToFriendOrFeature(destination_name) => {
                        let destination_feature = self
                            .rules
                            .terrain_features
                            .iter()
                            .find(|terrain_feature| terrain_feature.name == destination_name);
                        self.state
                            .find_figure_id(destination_name)
                            .map(|friend_id| self.get_figure(friend_id).position)
                            .or(destination_feature.map(|destination_feature| {
                                destination_feature.get_centre_rounded_toward(predicted_position)
                            }))
                    }
                    _ => enemy_id.map(|enemy_id| self.get_figure(enemy_id).position),
                };
                let Some(goal_position) =
                    goal_position.filter(|&goal_position| goal_position != predicted_position)
                else {
                    continue;
                };
                let annotation_kind = match intention {
                    Intention::Shoot(_) => AnnotationKind::Shot,
                    _ if enemy_id.is_some()
                        && (goal_position - predicted_position)
                            .is_no_longer_than(SPEAR_REACH_DISTANCE) =>
                    {
                        AnnotationKind::Melee
                    }
                    Intention::Fight(_) | Intention::Challenge(_) => continue,
                    _ => AnnotationKind::Move,
                };
                annotations.push(BoardAnnotation::new_arrow(
                    side_index,
                    annotation_kind,
                    predicted_position,
                    goal_position,
                ));
                predicted_position = if annotation_kind == AnnotationKind::Move {
                    goal_position
                } else {
                    predicted_position
                };
            }
        }
        annotations
    }
}
