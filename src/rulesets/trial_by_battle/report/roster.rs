//! The roster table, and each unit's line on the order form.

use crate::document::{DocumentBlock, DocumentTable};
use crate::input::Keyword;
use crate::rules::{InchesDisplay, Length, round_up_to_tenth_inch};
use crate::rulesets::trial_by_battle::model::{BaseFace, UnitIndex, View};

impl View<'_> {
    pub fn render_roster(self) -> DocumentBlock {
        let render_row = |unit_index: UnitIndex| {
            let unit_state = self.get_unit(unit_index);
            let position_and_stamina_cells = match unit_state.is_lost {
                true => [String::new(), String::new()],
                false if unit_state.is_general() => {
                    [unit_state.position.to_string(), String::new()]
                }
                false => [
                    format!("{} {}", unit_state.position, unit_state.facing.get_abbreviation()),
                    format!(
                        "{}/{}",
                        unit_state.stamina,
                        self.get_unit_type(unit_index).full_stamina
                    ),
                ],
            };
            let row_cells = [
                self.state.format_map_label(unit_index),
                unit_state.name.to_string(),
                unit_state.type_name.to_title_case(),
            ]
            .into_iter()
            .chain(position_and_stamina_cells);
            row_cells.chain([self.list_status_notes(unit_index).join(", ")]).collect()
        };
        DocumentBlock::Table(DocumentTable {
            column_headings: vec!["", "Unit", "Type", "At", "Stamina", "Notes"],
            rows: (0..self.state.units.len()).map(render_row).collect(),
        })
    }

    fn list_status_notes(self, unit_index: UnitIndex) -> Vec<String> {
        let unit_state = self.get_unit(unit_index);
        if unit_state.is_lost {
            return vec!["lost".into()];
        }
        let flank_attackers = self
            .state
            .iter_attackers(unit_index)
            .map(|(_, attacking_unit)| {
                (
                    attacking_unit.name,
                    BaseFace::from_attack(unit_state.facing, attacking_unit.facing),
                )
            })
            .filter(|(_, attacked_face)| *attacked_face != BaseFace::Front);
        let status_notes = [
            unit_state
                .arrival_round
                .map(|arrival_round| format!("arrives in round {arrival_round}")),
            self.get_unit_type(unit_index)
                .has_slow_fire
                .then(|| if unit_state.is_reloading { "reloading" } else { "loaded" }.into()),
            unit_state.lacks_pavises.then(|| "no pavises".into()),
            unit_state.joined_unit_name.map(|host_name| format!("with {host_name}")),
            unit_state
                .preferred_refuge_unit_name
                .map(|host_name| format!("would flee to {host_name}")),
            unit_state
                .defence_entry_edge
                .map(|entry_edge| format!("entered from the {}", entry_edge.name())),
            unit_state.melee_opponent_name.map(|enemy_name| format!("fights {enemy_name}")),
        ];
        status_notes
            .into_iter()
            .flatten()
            .chain(flank_attackers.map(|(attacker_name, attacked_face)| {
                format!("{attacker_name} on its {}", attacked_face.name())
            }))
            .collect()
    }

    /// Returns the unit's line on an order form: its position, and the units that it can reach.
    pub fn describe_unit_for_form(self, unit_index: UnitIndex) -> String {
        format!(
            "{} ({}): {}.{}",
            self.get_unit_name(unit_index),
            self.state.format_map_label(unit_index),
            self.describe_unit_state(unit_index),
            self.describe_reachable_units(unit_index)
        )
    }

    /// Describes the unit's type, position, stamina and move.
    pub fn describe_unit_state(self, unit_index: UnitIndex) -> String {
        let (unit_state, unit_type) = (self.get_unit(unit_index), self.get_unit_type(unit_index));
        let mut description_phrases =
            vec![format!("{} at {}", unit_state.type_name.to_title_case(), unit_state.position)];
        if !unit_state.is_general() {
            description_phrases.push(format!(
                "facing {}, stamina {}",
                unit_state.facing.name(),
                unit_state.stamina
            ));
        }
        description_phrases.push(format!("move {}", InchesDisplay(unit_type.move_allowance)));
        description_phrases.extend(self.list_status_notes(unit_index));
        description_phrases.join(", ")
    }

    /// Returns the unit's move and what it can reach, unless it can be given no order.
    pub fn describe_order_hint(self, unit_index: UnitIndex) -> Option<String> {
        let unit_state = self.get_unit(unit_index);
        let can_be_ordered = unit_state.is_on_table()
            && !self.state.is_in_melee(unit_index)
            && !self.state.is_deploying();
        let move_allowance = InchesDisplay(self.get_unit_type(unit_index).move_allowance);
        can_be_ordered.then(|| {
            format!(
                "{} moves {move_allowance}\".{}",
                unit_state.name,
                self.describe_reachable_units(unit_index)
            )
        })
    }

    /// Describes the units that the unit can charge, shoot or join, or else the nearest enemy.
    fn describe_reachable_units(self, unit_index: UnitIndex) -> String {
        if self.state.is_in_melee(unit_index) || !self.get_unit(unit_index).is_on_table() {
            return String::new();
        }
        let describe_possible_targets =
            |action_verb: &str,
             describe_target: fn(Self, UnitIndex, UnitIndex) -> Option<String>| {
                let troops_of_both_sides =
                    self.state.iter_troops().filter(|_| !self.state.is_deploying());
                let target_descriptions: Vec<_> = troops_of_both_sides
                    .filter_map(|(other_unit_index, _)| {
                        describe_target(self, unit_index, other_unit_index)
                    })
                    .collect();
                if target_descriptions.is_empty() {
                    String::new()
                } else {
                    format!(" Can {action_verb} {}.", target_descriptions.join(", "))
                }
            };
        if self.get_unit(unit_index).is_general() {
            return describe_possible_targets("join", Self::describe_possible_join);
        }
        let possible_attacks_text =
            describe_possible_targets("charge", Self::describe_possible_charge)
                + &describe_possible_targets("shoot", Self::describe_possible_shot);
        if possible_attacks_text.is_empty() {
            self.describe_nearest_enemy(unit_index).unwrap_or_default()
        } else {
            possible_attacks_text
        }
    }

    fn describe_possible_join(
        self,
        unit_index: UnitIndex,
        host_unit_index: UnitIndex,
    ) -> Option<String> {
        let (general_unit, host_unit) = (self.get_unit(unit_index), self.get_unit(host_unit_index));
        if host_unit.side != general_unit.side
            || general_unit.joined_unit_name == Some(host_unit.name)
        {
            return None;
        }
        Some(self.format_name_and_distance(
            host_unit_index,
            self.plan_general_join(unit_index, host_unit_index, |_| false).ok()?.distance,
        ))
    }

    fn describe_possible_charge(
        self,
        unit_index: UnitIndex,
        target_index: UnitIndex,
    ) -> Option<String> {
        let enemy_unit = Some(self.get_unit(target_index))
            .filter(|enemy_unit| enemy_unit.side != self.get_unit(unit_index).side)?;
        let resolved_move = self.plan_charge(unit_index, target_index).ok()?;
        let courage_test_note = self
            .find_defence_needing_crossing_test(unit_index, &resolved_move)
            .map(|defence_name| format!(", testing to cross {defence_name}"));
        let target_face_name =
            BaseFace::from_attack(enemy_unit.facing, resolved_move.end_pose.facing).name();
        let distance_in_inches = round_up_to_tenth_inch(resolved_move.distance);
        Some(format!(
            "{} ({distance_in_inches}\", {target_face_name}{})",
            enemy_unit.name,
            courage_test_note.unwrap_or_default()
        ))
    }

    fn describe_possible_shot(
        self,
        unit_index: UnitIndex,
        target_index: UnitIndex,
    ) -> Option<String> {
        self.check_can_shoot(unit_index, false)
            .ok()
            .filter(|()| self.get_unit(target_index).side != self.get_unit(unit_index).side)?;
        Some(self.format_name_and_distance(
            target_index,
            self.check_shot(unit_index, target_index).ok()?,
        ))
    }

    fn describe_nearest_enemy(self, unit_index: UnitIndex) -> Option<String> {
        let enemy_units = self.state.iter_side_troops(self.get_unit(unit_index).side.get_enemy());
        let enemy_distances = enemy_units.map(|(enemy_index, enemy_unit)| {
            (
                self.get_vector_to_enemy_unit(unit_index, enemy_index).length(),
                enemy_unit.name,
                enemy_index,
            )
        });
        let (nearest_enemy_distance, _, enemy_index) = enemy_distances.min()?;
        Some(format!(
            " The nearest enemy is {}.",
            self.format_name_and_distance(enemy_index, nearest_enemy_distance)
        ))
    }

    fn format_name_and_distance(self, unit_index: UnitIndex, distance: Length) -> String {
        format!("{} ({}\")", self.get_unit(unit_index).name, round_up_to_tenth_inch(distance))
    }
}
