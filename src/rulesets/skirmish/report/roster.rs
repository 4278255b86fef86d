//! The figures as a list.

use crate::document::{DocumentBlock, DocumentTable, format_list};
use crate::rules::{InchesDisplay, SideColor, filter_phrases_by_condition, round_up_to_tenth_inch};
use crate::rulesets::skirmish::model::{FigureId, Health, Intention, TargetPreferences, View};
use crate::rulesets::skirmish::syntax::format_plan;

/// The maximum number of shooting targets on a figure's line of an order form.
const MAX_TARGETS_PER_FORM_LINE: usize = 3;

impl View<'_> {
    pub fn render_roster(self) -> DocumentBlock {
        let render_row = |figure_id: FigureId| {
            let described_figure = self.get_figure(figure_id);
            let position_text = if described_figure.is_lost() {
                String::new()
            } else {
                described_figure.position.round_to_tenths().to_string()
            };
            vec![
                self.get_map_letter(figure_id),
                described_figure.name.to_string(),
                described_figure.type_name.to_title_case(),
                position_text,
                self.list_status_notes(figure_id).join(", "),
            ]
        };
        let roster_table = DocumentTable {
            column_headings: vec!["", "Figure", "Type", "At", "Notes"],
            rows: (0..self.state.figures.len()).map(render_row).collect(),
        };
        DocumentBlock::Table(roster_table)
    }

    /// Returns a figure's label on the map: upper case for Red, and lower case for Blue.
    pub fn get_map_letter(self, figure_id: FigureId) -> String {
        let side = self.get_figure(figure_id).side;
        let index_within_side = self.state.figures[..figure_id]
            .iter()
            .filter(|candidate_figure| candidate_figure.side == side)
            .count() as u8;
        char::from(if side == SideColor::Red { b'A' } else { b'a' } + index_within_side).into()
    }

    fn list_status_notes(self, figure_id: FigureId) -> Vec<String> {
        let described_figure = self.get_figure(figure_id);
        if described_figure.is_lost() {
            return vec![if described_figure.has_fled { "fled" } else { "dead" }.into()];
        }
        let conditional_notes = [
            (described_figure.is_leader, "leader"),
            (described_figure.is_mounted, "mounted"),
            (described_figure.health == Health::Light, "light wound"),
            (described_figure.health == Health::Serious, "serious wound"),
            (described_figure.is_prone, "prone"),
            (described_figure.is_fleeing, "FLEEING"),
            (described_figure.is_disgraced, "cannot rally"),
            (described_figure.has_acted, "has acted"),
            (self.find_shielding_pavisier(figure_id).is_some(), "behind a pavise"),
        ];
        let contact_note =
            (described_figure.is_on_table() && self.is_engaged(figure_id)).then(|| {
                let touching_enemy_names = self
                    .iter_touching_enemies(figure_id)
                    .map(|enemy_id| self.get_figure(enemy_id).name.to_string());
                format!("touches {}", format_list(touching_enemy_names))
            });
        let weapon_note =
            described_figure.weapon_override.map(|weapon_note| weapon_note.to_string());
        let duel_note = described_figure
            .duel_opponent_name
            .map(|opponent_name| format!("duels {opponent_name}"));
        let arrival_note = described_figure
            .arrival_round
            .map(|arrival_round| format!("arrives in round {arrival_round}"));
        arrival_note
            .into_iter()
            .chain(weapon_note)
            .chain(filter_phrases_by_condition(conditional_notes))
            .chain(duel_note)
            .chain(contact_note)
            .collect()
    }

    /// A figure's line on an order form.
    pub fn render_order_form_line(self, figure_id: FigureId) -> String {
        format!("{}: {}", self.get_figure(figure_id).name, self.describe_for_orders(figure_id))
    }

    /// Describes a figure's type, position, state and reach.
    pub fn describe_for_orders(self, figure_id: FigureId) -> String {
        let described_figure = self.get_figure(figure_id);
        let mut description_parts = vec![format!(
            "{} at {}",
            described_figure.type_name,
            described_figure.position.round_to_tenths()
        )];
        description_parts.extend(self.list_status_notes(figure_id));
        description_parts.extend(self.describe_targets_and_standing_plan(figure_id));
        description_parts.join(", ")
    }

    /// Returns a figure's move for each action, and what it can reach.
    pub fn describe_order_hint(self, figure_id: FigureId) -> String {
        let mut description_parts = vec![format!(
            "moves {}\"",
            InchesDisplay(self.get_distance_per_move_action(figure_id))
        )];
        description_parts.extend(self.describe_special_actions(figure_id));
        description_parts.extend(self.describe_targets_and_standing_plan(figure_id));
        format!("{} {}", self.get_figure(figure_id).name, description_parts.join("; "))
    }

    /// Names the actions that only some figures have, if this one has any.
    fn describe_special_actions(self, figure_id: FigureId) -> Option<String> {
        let labelled_candidate_intentions = [
            ("rally", Intention::Rally),
            ("challenge", Intention::Challenge(TargetPreferences::default())),
            ("pray", Intention::Pray),
        ];
        let action_names: Vec<_> = labelled_candidate_intentions
            .iter()
            .filter(|(_, intention)| self.find_unavailable_action(figure_id, intention).is_none())
            .map(|(action_name, _)| *action_name)
            .collect();
        (!action_names.is_empty()).then(|| format!("can {}", action_names.join(" or ")))
    }

    /// Describes the figure's shooting targets or else its nearest enemy, and any standing plan.
    fn describe_targets_and_standing_plan(self, figure_id: FigureId) -> Vec<String> {
        let (described_figure, mut description_parts) = (self.get_figure(figure_id), Vec::new());
        let describe_enemy = |enemy_id: FigureId| {
            let distance_to_enemy =
                round_up_to_tenth_inch(self.measure_distance(figure_id, enemy_id));
            format!("{} ({distance_to_enemy}\")", self.get_figure(enemy_id).name)
        };
        let mut enemy_ids: Vec<_> = self.iter_enemies(figure_id).collect();
        enemy_ids.sort_by_key(|&enemy_id| self.measure_distance(figure_id, enemy_id));
        let shooting_target_descriptions: Vec<_> = enemy_ids
            .iter()
            .copied()
            .filter(|&enemy_id| {
                self.get_missile_weapon(figure_id).is_some()
                    && self.can_shoot_target(figure_id, enemy_id)
            })
            .take(MAX_TARGETS_PER_FORM_LINE)
            .map(describe_enemy)
            .collect();
        description_parts.extend(if shooting_target_descriptions.is_empty() {
            enemy_ids.first().map(|&enemy_id| format!("nearest {}", describe_enemy(enemy_id)))
        } else {
            Some(format!("can shoot {}", shooting_target_descriptions.join(", ")))
        });
        description_parts.extend(
            (!described_figure.standing_plan.is_empty()).then(|| {
                format!("standing plan: {}", format_plan(&described_figure.standing_plan))
            }),
        );
        description_parts
    }
}
