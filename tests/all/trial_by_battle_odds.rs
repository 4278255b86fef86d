//! Probabilities derived from Trial by Battle's written rules, compared with an enumeration of
//! every roll in the rule code.

use std::collections::BTreeMap;

use serde_json::Value;
use turnseal::RawJson;

use crate::support::{OutcomeEnumerator, sum_probability};

fn create_outcome_enumerator(scenario_yaml: &str) -> OutcomeEnumerator {
    OutcomeEnumerator::new("trial-by-battle", scenario_yaml)
}

fn compute_kill_probability_percent(
    attacker_yaml: &str,
    defender_yaml: &str,
    attacker_orders_yaml: &str,
) -> f64 {
    let outcome_enumerator = create_outcome_enumerator(&format!(
        "armies: {{red: {{us: {attacker_yaml}}}, blue: {{foe: {defender_yaml}}}}}"
    ));
    (100.0
        * sum_probability(
            &outcome_enumerator.list_resulting_positions(attacker_orders_yaml),
            |end_state_json| end_state_json["units"][1]["lost"] == true,
        ))
    .round()
}

#[test]
fn mean_attacks_to_destroy_match_the_rules() {
    let mean_attacks_by_attacker = [
        ("pikemen", [4.5, 3.1, 2.5, 2.1]),
        ("foot-knights", [5.6, 3.9, 3.1, 2.5]),
        ("infantry", [7.7, 5.3, 4.1, 3.4]),
        ("light-infantry", [11.4, 7.8, 6.0, 4.9]),
    ];
    for (attacker_type, mean_attacks_by_defender) in mean_attacks_by_attacker {
        for (defender_type, expected_mean_attacks) in
            ["foot-knights", "infantry", "archers", "light-infantry"]
                .into_iter()
                .zip(mean_attacks_by_defender)
        {
            let outcome_enumerator = create_outcome_enumerator(&format!(
                "armies: {{red: {{us: {{type: {attacker_type}, at: [10, 4], fights: foe}}}}, blue: {{foe: {{type: {defender_type}, at: [10, 6]}}}}}}"
            ));
            let mut probability_by_stamina_lost = BTreeMap::new();
            for (end_state_json, probability) in outcome_enumerator.list_resulting_positions("") {
                *probability_by_stamina_lost
                    .entry(6 - end_state_json["units"][1]["stamina"].as_u64().unwrap() as usize)
                    .or_insert(0.0) += probability;
            }
            let mut mean_attacks_by_stamina = [0.0; 7];
            for initial_stamina in 1..=6_usize {
                let mean_later_attacks: f64 = probability_by_stamina_lost
                    .range(1..)
                    .map(|(&lost_stamina, probability)| {
                        probability
                            * mean_attacks_by_stamina[initial_stamina.saturating_sub(lost_stamina)]
                    })
                    .sum();
                mean_attacks_by_stamina[initial_stamina] =
                    (1.0 + mean_later_attacks) / (1.0 - probability_by_stamina_lost[&0]);
            }
            assert_eq!(
                (mean_attacks_by_stamina[6] * 10.0).round() / 10.0,
                expected_mean_attacks,
                "{attacker_type} against {defender_type}"
            );
        }
    }
}

#[test]
fn pit_crossing_probability_matches_the_rules() {
    for (general_yaml, expected_crossing_percent) in [("", 34.0), (", general: {with: us}", 52.0)] {
        let outcome_enumerator = create_outcome_enumerator(&format!(
            "armies: {{red: {{us: {{type: mounted-knights, at: [10, 10]}}{general_yaml}}}, blue: {{foe: infantry}}, defences: {{pits: {{type: pits, at: [10, 14]}}}}}}"
        ));
        let mut crossing_probability = 0.0;
        for (mut intermediate_state, first_round_probability) in
            outcome_enumerator.list_resulting_positions("units: {us: advance}")
        {
            intermediate_state["next"] = "red".into();
            let second_round_state_probabilities = outcome_enumerator
                .list_resulting_positions_from(
                    &RawJson::from_value(&intermediate_state),
                    "units: {us: advance}",
                );
            let is_unit_past_pits = |resulting_state_json: &Value| {
                resulting_state_json["units"][0]["at"][1].as_i64() >= Some(1800)
            };
            crossing_probability += first_round_probability
                * sum_probability(&second_round_state_probabilities, is_unit_past_pits);
        }
        assert_eq!((100.0 * crossing_probability).round(), expected_crossing_percent);
    }
}

#[test]
fn charge_kill_probability_depends_on_facing() {
    let knights_yaml = "{type: mounted-knights, at: [10, 4]}";
    for (archers_facing, expected_destroyed_percent) in [("south", 6.0), ("east", 54.0)] {
        assert_eq!(
            compute_kill_probability_percent(
                knights_yaml,
                &format!("{{type: archers, at: [10, 10], facing: {archers_facing}}}"),
                "units: {us: charge foe}"
            ),
            expected_destroyed_percent
        );
    }
}

#[test]
fn handgun_kill_probability_matches_the_rules() {
    assert_eq!(
        compute_kill_probability_percent(
            "{type: handgunners, at: [10, 4]}",
            "{type: archers, at: [10, 16]}",
            ""
        ),
        21.0
    );
}
