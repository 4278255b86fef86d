//! A player of the card game in `examples/two-crowns`.

use serde_json::Value;

pub const TWO_CROWNS_SCENARIO_YAML: &str =
    include_str!("../../../examples/two-crowns/scenario.yaml");

/// Returns the next orders of the side whose private view is `private_view_json`, which plays its first card.
pub fn choose_two_crowns_orders(private_view_json: &Value) -> String {
    let (side, state_json) =
        (private_view_json["side"].as_str().unwrap(), &private_view_json["state"]);
    let (other_side, crown_counter_sign) =
        if side == "north" { ("south", 1) } else { ("north", -1) };
    let court_deck_json = &state_json["decks"]["court"];
    if private_view_json["turn"] == 1 {
        return "actions: [deal 4 from court]\n".into();
    }
    let Some(card_name) = private_view_json["hand"]["court"][0].as_str() else {
        let has_lost = (state_json["counters"]["crown"].as_i64().unwrap() > 0) == (side == "south");
        return if has_lost { "concede: true\n" } else { "say: Your move.\n" }.into();
    };
    let mut action_texts = vec![format!("play {card_name}")];
    for secret_roll_json in private_view_json["secret_rolls"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|secret_roll_json| secret_roll_json["total"].as_i64() >= Some(4))
    {
        action_texts.extend([
            format!("open {}", secret_roll_json["for"].as_str().unwrap()),
            format!("crown {:+}", 2 * crown_counter_sign),
        ]);
    }
    match card_name {
        "Levy" => action_texts.push(format!("crown {crown_counter_sign:+}")),
        "Battle" => action_texts.extend([
            "roll battle for Fight".into(),
            format!("if Fight is Victory then crown {:+}", 2 * crown_counter_sign),
            format!("if Fight is Defeat then crown {:+}", -crown_counter_sign),
        ]),
        "Spy" if court_deck_json["hidden"]["hands"][other_side].is_null() => {}
        "Spy" => action_texts.push(format!("steal 1 from {other_side}")),
        _ => action_texts
            .push(format!("roll 1d6 secretly for Plot of turn {}", private_view_json["turn"])),
    }
    action_texts.extend((court_deck_json["draw_count"] != 0).then(|| "draw 1 from court".into()));
    format!("actions:\n  - {}\n", action_texts.join("\n  - "))
}
