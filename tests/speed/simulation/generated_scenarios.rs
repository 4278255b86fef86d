//! Random scenarios, in which both sides have the same force and the same ground.

use std::fmt::Write;

use turnseal::Engine;
use turnseal::internals::rules::make_simulation_roll_fn;
use turnseal::internals::rulesets::read_scenario;

/// The seed of the scenarios that the skirmish bot is trained on, and that the bots are tuned on.
#[allow(dead_code, reason = "the trainer uses it")]
pub const TRAINING_SEED: u64 = 1;
/// The seed of the scenarios that the bots are measured on.
#[allow(dead_code, reason = "the benchmark uses it")]
pub const EVALUATION_SEED: u64 = 2;

struct ScenarioGenerator<F>(F);

impl<F: FnMut(u32) -> u32> ScenarioGenerator<F> {
    fn pick_number(&mut self, min_value: u32, max_value: u32) -> u32 {
        min_value + self.0(max_value - min_value + 1) - 1
    }

    fn pick_item<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.0(items.len() as u32) as usize - 1]
    }

    /// Writes pairs of features between the deployment zones, each a half-turn rotation of the other.
    fn generate_terrain_yaml(
        &mut self,
        [table_width, table_depth]: [u32; 2],
        candidate_terrain_kind_names: &[&str],
    ) -> String {
        let mut terrain_yaml = String::from("terrain:\n");
        for pair_index in 0..self.pick_number(0, 3) {
            let terrain_kind = self.pick_item(candidate_terrain_kind_names);
            let feature_width = self.pick_number(3, 7);
            let feature_depth =
                if ["wall", "hedge"].contains(&terrain_kind) { 0 } else { self.pick_number(3, 6) };
            let west_x = self.pick_number(0, table_width - feature_width);
            let south_y = self.pick_number(8, table_depth - 8 - feature_depth);
            let mirrored_corner =
                [table_width - west_x - feature_width, table_depth - south_y - feature_depth];
            for (half_name, [x, y]) in [("first", [west_x, south_y]), ("second", mirrored_corner)] {
                let (east_x, north_y) = (x + feature_width, y + feature_depth);
                let _ = writeln!(
                    terrain_yaml,
                    "  {half_name}-{pair_index}: {{type: {terrain_kind}, from: [{x}, {y}], to: [{east_x}, {north_y}]}}"
                );
            }
        }
        terrain_yaml
    }

    fn generate_skirmish_yaml(&mut self) -> String {
        const FOLLOWER_ENTRIES: [&str; 12] = [
            "man-at-arms",
            "man-at-arms",
            "sergeant",
            "sergeant",
            "{type: sergeant, weapon: bill}",
            "{type: sergeant, weapon: sword}",
            "archer",
            "elite-archer",
            "crossbowman",
            "knight",
            "{type: knight, mounted: true}",
            "priest",
        ];
        let [table_width, table_depth] = [self.pick_number(24, 48), self.pick_number(24, 48)];
        let terrain_yaml = self.generate_terrain_yaml(
            [table_width, table_depth],
            &["rough", "woods", "hedge", "wall", "building"],
        );
        let leader_entry =
            self.pick_item(&["knight", "knight", "{type: knight, mounted: true}", "man-at-arms"]);
        let follower_lines: String = (1..self.pick_number(5, 12))
            .map(|figure_number| {
                format!("    man-{figure_number}: {}\n", self.pick_item(&FOLLOWER_ENTRIES))
            })
            .collect();
        format!(
            "options: {{width: {table_width}, depth: {table_depth}}}\n{terrain_yaml}armies:\n  red:\n    captain: {leader_entry}\n{follower_lines}  blue: mirror\n"
        )
    }

    fn generate_trial_by_battle_yaml(&mut self) -> String {
        const UNIT_TYPE_NAMES: [&str; 12] = [
            "mounted-knights",
            "mounted-knights",
            "light-cavalry",
            "foot-knights",
            "infantry",
            "infantry",
            "archers",
            "light-infantry",
            "arbalesters",
            "handgunners",
            "pikemen",
            "artillery",
        ];
        let [table_width, table_depth] = [self.pick_number(36, 48), self.pick_number(30, 40)];
        let terrain_yaml = self.generate_terrain_yaml(
            [table_width, table_depth],
            &["hill", "woods", "rough", "town", "hedge", "lake"],
        );
        let chosen_unit_type_names: Vec<_> =
            (0..self.pick_number(4, 8)).map(|_| self.pick_item(&UNIT_TYPE_NAMES)).collect();
        let format_army_yaml = |side_name: &str| {
            let unit_lines: String = chosen_unit_type_names
                .iter()
                .zip(1..)
                .map(|(type_name, unit_number)| {
                    format!("    {side_name}-{unit_number}: {type_name}\n")
                })
                .collect();
            format!("  {side_name}:\n{unit_lines}    general: general\n")
        };
        let attacking_side_name = self.pick_item(&["red", "blue"]);
        format!(
            "options: {{width: {table_width}, depth: {table_depth}, attacker: {attacking_side_name}}}\n{terrain_yaml}armies:\n{}{}",
            format_army_yaml("red"),
            format_army_yaml("blue")
        )
    }

    fn generate_no_brain_yaml(&mut self) -> String {
        let mut scenario_yaml = format!(
            "options:\n  retreat-on: {}\n  moves-per-turn: {}\n",
            self.pick_number(4, 5),
            self.pick_number(3, 6)
        );
        for option_name in ["hexes", "cavalry", "huscarls"] {
            let _ = writeln!(scenario_yaml, "  {option_name}: {}", self.pick_item(&[true, false]));
        }
        scenario_yaml += self.pick_item(&[
            "",
            "types: {slinger: {range: 3}}\n",
            "types: {runner: {move: 2, dice: 2, kill: none}}\n",
        ]);
        scenario_yaml += "terrain:\n";
        let first_terrain_file_index = self.pick_number(0, 7);
        for pair_index in 0..self.pick_number(0, 3) {
            let (file_index, rank_number) =
                ((first_terrain_file_index + 3 * pair_index) as u8 % 8, self.pick_number(3, 4));
            let terrain_kind = self.pick_item(&["blocked", "cover"]);
            for (file_index, rank_number) in
                [(file_index, rank_number), (7 - file_index, 9 - rank_number)]
            {
                let _ = writeln!(
                    scenario_yaml,
                    "  {}{rank_number}: {terrain_kind}",
                    char::from(b'a' + file_index)
                );
            }
        }
        scenario_yaml
    }
}

/// Returns scenario `scenario_index` of `seed`, for the wargame `rule_set_name`.
pub fn generate_scenario(rule_set_name: &str, seed: u64, scenario_index: u64) -> Box<dyn Engine> {
    let mut generator = ScenarioGenerator(make_simulation_roll_fn(seed, scenario_index));
    let scenario_body_yaml = match rule_set_name {
        "skirmish" => generator.generate_skirmish_yaml(),
        "trial-by-battle" => generator.generate_trial_by_battle_yaml(),
        _ => generator.generate_no_brain_yaml(),
    };
    let scenario_yaml = format!("rules: {rule_set_name}\n{scenario_body_yaml}");
    read_scenario(&scenario_yaml, None, &[])
        .unwrap_or_else(|diagnostics| panic!("{diagnostics:?} in\n{scenario_yaml}"))
}
