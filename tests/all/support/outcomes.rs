//! Computes exact odds by enumerating every sequence of dice that the rule code can roll.

use serde_json::Value;
use turnseal::{Engine, RawJson, SideId};

use super::parse_orders_yaml;

/// Returns the total probability of the `position_probabilities` whose position satisfies `position_filter`.
pub fn sum_probability(
    position_probabilities: &[(Value, f64)],
    position_filter: impl Fn(&Value) -> bool,
) -> f64 {
    position_probabilities
        .iter()
        .filter(|(position_json, _)| position_filter(position_json))
        .map(|(_, probability)| probability)
        .sum()
}

pub struct OutcomeEnumerator(Box<dyn Engine>, RawJson);

impl OutcomeEnumerator {
    pub fn new(rule_set_name: &str, scenario_yaml: &str) -> Self {
        let engine = turnseal::internals::rulesets::read_scenario(
            scenario_yaml,
            turnseal::internals::rulesets::find_rule_set(rule_set_name).ok(),
            &[],
        )
        .unwrap();
        let initial_position_json = engine.create_initial_position(&mut |_| 1).0.to_json();
        Self(engine, initial_position_json)
    }

    /// Returns every position that Red's `orders_yaml` can lead to, with its probability.
    pub fn list_resulting_positions(&self, orders_yaml: &str) -> Vec<(Value, f64)> {
        self.list_resulting_positions_from(&self.1, orders_yaml)
    }

    /// A die rolled against a threshold has two outcomes. Any other has one for each face.
    pub fn list_resulting_positions_from(
        &self,
        start_position_json: &RawJson,
        orders_yaml: &str,
    ) -> Vec<(Value, f64)> {
        let parsed_orders = parse_orders_yaml(
            &*self.0.load_position(start_position_json).unwrap(),
            SideId::new(0),
            orders_yaml,
        )
        .unwrap();
        let (mut position_probabilities, mut pending_roll_sequences) =
            (Vec::new(), vec![(Vec::new(), 1.0)]);
        while let Some((die_face_prefix, prefix_probability)) = pending_roll_sequences.pop() {
            let (mut position, mut scripted_faces) = (
                self.0.load_position(start_position_json).unwrap(),
                die_face_prefix.iter().copied(),
            );
            let all_turn_dice = position
                .play_turn(&[(SideId::new(0), parsed_orders.as_ref())], &mut |_| {
                    scripted_faces.next().unwrap_or(1)
                })
                .unwrap()
                .dice;
            let next_face_weights = match all_turn_dice
                .get(die_face_prefix.len())
                .map(|die| &die.success_thresholds[..])
            {
                Some(&[threshold]) => vec![(1, threshold - 1), (6, 7 - threshold)],
                Some(_) => (1..=6).map(|face| (face, 1)).collect(),
                None => {
                    position_probabilities
                        .push((position.to_json().decode().unwrap(), prefix_probability));
                    continue;
                }
            };
            pending_roll_sequences.extend(next_face_weights.into_iter().map(
                |(face, equivalent_face_count)| {
                    (
                        [&die_face_prefix[..], &[face]].concat(),
                        prefix_probability * f64::from(equivalent_face_count) / 6.0,
                    )
                },
            ));
        }
        position_probabilities
    }
}
