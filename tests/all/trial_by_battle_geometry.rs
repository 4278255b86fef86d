//! Random orders on random Trial by Battle tables, checked by floating-point geometry that shares
//! no code with the rules.

use serde_json::Value;
use turnseal::internals::dice::DiceStream;
use turnseal::internals::rules::Position;
use turnseal::{Digest, Engine, RawJson};

use crate::support::parse_orders_yaml;

const RANDOM_GAME_COUNT: u32 = 24;
const TURNS_PER_GAME: u32 = 10;
const TABLE_SIZE_CENTI_INCHES: i64 = 3600;
const FACING_NAMES: [&str; 8] =
    ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];
/// Each unit type with its move distance in inches, from rules B14 to B23.
const MOVE_INCHES_BY_UNIT_TYPE: [(&str, f64); 6] = [
    ("mounted-knights", 9.0),
    ("light-cavalry", 12.0),
    ("archers", 6.0),
    ("light-infantry", 9.0),
    ("pikemen", 4.0),
    ("artillery", 2.0),
];
const TERRAIN_TYPES: [&str; 7] = ["woods", "hill", "rough", "lake", "wall", "town", "road"];
/// A diagonal base's corners are rounded by up to this many inches.
const MAX_ROUNDING_ERROR_INCHES: f64 = 0.03;

/// Whether the x axis and the y axis are flipped.
#[derive(Clone, Copy, Debug)]
struct AxisReflection(bool, bool);

impl AxisReflection {
    fn reflect_point(self, [x, y]: [i64; 2]) -> [i64; 2] {
        [
            if self.0 { TABLE_SIZE_CENTI_INCHES - x } else { x },
            if self.1 { TABLE_SIZE_CENTI_INCHES - y } else { y },
        ]
    }

    fn reflect_facing(self, facing_index: usize) -> &'static str {
        let facing_index = if self.0 { 8 - facing_index } else { facing_index };
        FACING_NAMES[if self.1 { 12 - facing_index } else { facing_index } % 8]
    }

    fn reflect_state(self, state_json: &Value) -> Value {
        let facing_index = state_json.as_str().and_then(|json_string| {
            FACING_NAMES.iter().position(|facing_name| *facing_name == json_string)
        });
        match (state_json, facing_index, serde_json::from_value(state_json.clone())) {
            (_, Some(facing_index), _) => self.reflect_facing(facing_index).into(),
            (.., Ok(point)) => self.reflect_point(point).to_vec().into(),
            (Value::Array(array_elements), ..) => array_elements
                .iter()
                .map(|array_element| self.reflect_state(array_element))
                .collect(),
            (Value::Object(object_fields), ..) => object_fields
                .iter()
                .map(|(field_name, field_value)| {
                    (field_name.clone(), self.reflect_state(field_value))
                })
                .collect(),
            _ => state_json.clone(),
        }
    }
}

/// Generates random scenarios and orders. Two generators with the same seed and different mirrors
/// produce mirrored YAML.
struct RandomBattleYamlGenerator(DiceStream, AxisReflection);

impl RandomBattleYamlGenerator {
    fn pick_random_index(&mut self, choice_count: usize) -> usize {
        self.0.roll_die(choice_count as u32) as usize - 1
    }

    fn format_random_point_near(
        &mut self,
        [centre_x, centre_y]: [i64; 2],
        max_offset_per_axis: usize,
    ) -> String {
        let random_point = [centre_x, centre_y].map(|centre_coordinate| {
            (centre_coordinate + self.pick_random_index(2 * max_offset_per_axis + 1) as i64
                - max_offset_per_axis as i64)
                .clamp(0, TABLE_SIZE_CENTI_INCHES)
        });
        let [x, y] = self.1.reflect_point(random_point);
        format!("[{}, {}]", x as f64 / 100.0, y as f64 / 100.0)
    }

    fn pick_facing(&mut self) -> &'static str {
        let facing_index = self.pick_random_index(8);
        self.1.reflect_facing(facing_index)
    }

    fn generate_scenario(&mut self) -> String {
        let mut scenario_yaml =
            String::from("rules: trial-by-battle\noptions: {break-point: 99}\nterrain:\n");
        for terrain_index in 0..3 {
            let (terrain_type, terrain_centre) = (
                TERRAIN_TYPES[self.pick_random_index(TERRAIN_TYPES.len())],
                [0; 2].map(|_| 400 + self.pick_random_index(2800) as i64),
            );
            scenario_yaml += &format!(
                "  ground-{terrain_index}: {{type: {terrain_type}, from: {}, to: {}}}\n",
                self.format_random_point_near(terrain_centre, 400),
                self.format_random_point_near(terrain_centre, 400)
            );
        }
        scenario_yaml += "armies:\n";
        for (side, centre_y) in [("red", 1200), ("blue", 2400)] {
            scenario_yaml += &format!(
                "  {side}:\n    general: {{at: {}, facing: {}}}\n",
                self.format_random_point_near([1800, centre_y], 600),
                self.pick_facing()
            );
            for unit_index in 0..4 {
                let (unit_type, position_yaml) = (
                    MOVE_INCHES_BY_UNIT_TYPE
                        [self.pick_random_index(MOVE_INCHES_BY_UNIT_TYPE.len())]
                    .0,
                    self.format_random_point_near([750 + unit_index * 700, centre_y], 300),
                );
                scenario_yaml += &format!(
                    "    {side}-{unit_index}: {{type: {unit_type}, at: {position_yaml}, facing: {}}}\n",
                    self.pick_facing()
                );
            }
        }
        let (pits_position_yaml, stakes_position_yaml) = (
            self.format_random_point_near([1800, 1800], 900),
            self.format_random_point_near([1800, 1800], 900),
        );
        scenario_yaml
            + &format!(
                "  defences:\n    pits: {{type: pits, at: {pits_position_yaml}, facing: {0}}}\n    stakes: {{type: stakes, at: {stakes_position_yaml}, facing: {0}}}\n",
                self.pick_facing()
            )
    }

    fn generate_unit_order(&mut self, own_side: &str, enemy_side: &str) -> String {
        let (target_index, move_inches) =
            (self.pick_random_index(4), 1 + self.pick_random_index(9));
        match self.pick_random_index(12) {
            0..=3 => format!("charge {enemy_side}-{target_index}"),
            4..=6 => format!("move toward {enemy_side}-{target_index}"),
            7 => format!("go to {}", self.format_random_point_near([1800, 1800], 900)),
            8 => format!("move {} {move_inches}, face {}", self.pick_facing(), self.pick_facing()),
            9 => format!("join {own_side}-{target_index}"),
            10 => format!("move toward ground-{}, otherwise retire", target_index % 3),
            _ => "advance".into(),
        }
    }

    /// Returns legal orders, trying four random orders for each unit and keeping the first legal one.
    fn generate_parsed_legal_orders(&mut self, position: &dyn Position) -> Option<RawJson> {
        let (side, mut orders_yaml) = (position.list_due_sides()[0], String::from("units:\n"));
        let (own_side, enemy_side) = [("red", "blue"), ("blue", "red")][side.index()];
        for unit_name in
            (0..4).map(|unit_index| format!("{own_side}-{unit_index}")).chain(["general".into()])
        {
            let candidate_orders_yamls: Vec<_> = (0..4)
                .map(|_| {
                    format!(
                        "{orders_yaml}  {unit_name}: {}\n",
                        self.generate_unit_order(own_side, enemy_side)
                    )
                })
                .collect();
            orders_yaml = candidate_orders_yamls
                .into_iter()
                .find(|candidate_yaml| parse_orders_yaml(position, side, candidate_yaml).is_ok())
                .unwrap_or(orders_yaml);
        }
        parse_orders_yaml(position, side, &orders_yaml).unwrap()
    }
}

fn convert_point_to_inches(point_json: &Value) -> [f64; 2] {
    [0, 1].map(|axis_index| point_json[axis_index].as_f64().unwrap() / 100.0)
}

/// Returns the corners of `unit_json`, inset by `MAX_ROUNDING_ERROR_INCHES`.
fn compute_base_corners(unit_json: &Value) -> [[f64; 2]; 4] {
    let (facing_sin, facing_cos) =
        (FACING_NAMES.iter().position(|facing_name| unit_json["facing"] == *facing_name).unwrap()
            as f64
            * 45.0)
            .to_radians()
            .sin_cos();
    let ([centre_x, centre_y], half_width) = (
        convert_point_to_inches(&unit_json["at"]),
        if unit_json["type"] == "artillery" { 1.0 } else { 2.0 },
    );
    [(1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0)].map(|(right_offset, forward_offset)| {
        let (right_offset, forward_offset) = (
            right_offset * (half_width - MAX_ROUNDING_ERROR_INCHES),
            forward_offset * (1.0 - MAX_ROUNDING_ERROR_INCHES),
        );
        [
            centre_x + right_offset * facing_cos + forward_offset * facing_sin,
            centre_y - right_offset * facing_sin + forward_offset * facing_cos,
        ]
    })
}

/// Returns whether the bases are disjoint: all corners of one lie outside some edge of the other.
fn are_two_bases_disjoint(
    first_base_corners: &[[f64; 2]; 4],
    second_base_corners: &[[f64; 2]; 4],
) -> bool {
    let has_separating_edge = |base_corners: &[[f64; 2]; 4], other_base_corners: &[[f64; 2]; 4]| {
        (0..4).any(|edge_index| {
            let ([edge_start_x, edge_start_y], [edge_end_x, edge_end_y]) =
                (base_corners[edge_index], base_corners[(edge_index + 1) % 4]);
            other_base_corners.iter().all(|[corner_x, corner_y]| {
                (edge_end_x - edge_start_x) * (corner_y - edge_start_y)
                    - (edge_end_y - edge_start_y) * (corner_x - edge_start_x)
                    >= 0.0
            })
        })
    };
    has_separating_edge(first_base_corners, second_base_corners)
        || has_separating_edge(second_base_corners, first_base_corners)
}

fn check_turn_geometry(state_json: &Value, turn_events_json: &Value) {
    let units_json = state_json["units"].as_array().unwrap();
    let base_corners_per_unit: Vec<_> = units_json
        .iter()
        .filter(|unit_json| unit_json["lost"] != true && unit_json["type"] != "general")
        .map(compute_base_corners)
        .collect();
    for (base_index, base_corners) in base_corners_per_unit.iter().enumerate() {
        assert!(
            base_corners.as_flattened().iter().all(|coordinate| (0.0..=36.0).contains(coordinate)),
            "off the table: {state_json}"
        );
        assert!(
            base_corners_per_unit[..base_index]
                .iter()
                .all(|other_base_corners| are_two_bases_disjoint(base_corners, other_base_corners)),
            "an overlap: {state_json}"
        );
    }
    for event in
        turn_events_json.as_array().unwrap().iter().filter(|event| event.get("from").is_some())
    {
        let unit_type_name = &units_json
            .iter()
            .find(|unit_json| unit_json["name"] == event["unit"])
            .unwrap()["type"];
        let max_move_inches = MOVE_INCHES_BY_UNIT_TYPE
            .iter()
            .find(|(type_name, _)| unit_type_name == type_name)
            .map_or(12.0, |(_, move_inches)| *move_inches);
        // Squaring up is free: a front centre swings round its base's, and may shift along a face.
        let free_alignment_inches = if event["type"] == "charged" { 4.0 } else { 0.0 };
        let ([from_x, from_y], [to_x, to_y]) =
            (convert_point_to_inches(&event["from"]), convert_point_to_inches(&event["to"]));
        assert!(
            (to_x - from_x).hypot(to_y - from_y) <= max_move_inches + free_alignment_inches + 1e-9,
            "too far: {event}"
        );
    }
}

/// Plays one random game, and returns every position and all events as JSON text.
fn play_random_game(game_index: u32, reflection: AxisReflection) -> (Vec<Value>, String) {
    let mut yaml_generator = RandomBattleYamlGenerator(
        DiceStream::new(Digest::from_text(&format!("table {game_index}"))),
        reflection,
    );
    let engine: Box<dyn Engine> = std::iter::repeat_with(|| yaml_generator.generate_scenario())
        .find_map(|scenario_yaml| {
            turnseal::internals::rulesets::read_scenario(&scenario_yaml, None, &[]).ok()
        })
        .unwrap();
    let (mut position, mut dice_stream) = (
        engine.create_initial_position(&mut |_| 1).0,
        DiceStream::new(Digest::from_text(&format!("dice {game_index}"))),
    );
    let (mut state_per_turn, mut all_events_text) = (Vec::new(), String::new());
    for _ in 0..TURNS_PER_GAME {
        let (side, orders_json) =
            (position.list_due_sides()[0], yaml_generator.generate_parsed_legal_orders(&*position));
        let turn_events_json = position
            .play_turn(&[(side, orders_json.as_ref())], &mut |side_count| {
                dice_stream.roll_die(side_count)
            })
            .unwrap()
            .events_json;
        let state_json = position.to_json().decode().unwrap();
        check_turn_geometry(&state_json, &turn_events_json.decode().unwrap());
        assert_eq!(
            engine.load_position(&position.to_json()).err(),
            None,
            "a game file could not hold {state_json}"
        );
        let reparsed_engine = turnseal::internals::rulesets::read_scenario(
            &position.write_scenario_yaml(),
            None,
            &[],
        )
        .unwrap();
        assert_eq!(
            reparsed_engine.create_initial_position(&mut |_| 1).0.to_json(),
            position.to_json(),
            "a position is its own scenario"
        );
        all_events_text += turn_events_json.as_str();
        state_per_turn.push(state_json);
    }
    (state_per_turn, all_events_text)
}

#[test]
fn random_games_are_geometrically_valid_and_symmetric() {
    let mut all_events_text = String::new();
    for game_index in 0..RANDOM_GAME_COUNT {
        let reflection =
            [AxisReflection(true, false), AxisReflection(false, true), AxisReflection(true, true)]
                [game_index as usize % 3];
        let ((original_states, game_events_text), (mirrored_states, _)) = (
            play_random_game(game_index, AxisReflection(false, false)),
            play_random_game(game_index, reflection),
        );
        for (turn_index, (original_state, mirrored_state)) in
            original_states.iter().zip(&mirrored_states).enumerate()
        {
            let expected_state = reflection.reflect_state(original_state);
            for (expected_unit, mirrored_unit) in expected_state["units"]
                .as_array()
                .unwrap()
                .iter()
                .zip(mirrored_state["units"].as_array().unwrap())
            {
                assert_eq!(
                    expected_unit.to_string(),
                    mirrored_unit.to_string(),
                    "table {game_index}, turn {turn_index}, {reflection:?}"
                );
            }
        }
        all_events_text += &game_events_text;
    }
    for event_type in [
        "moved", "charged", "turned", "joined", "hindered", "tested", "struck", "removed", "flank",
        "rear",
    ] {
        assert!(
            all_events_text.contains(&format!("\"{event_type}\"")),
            "no game had an event `{event_type}`"
        );
    }
}
