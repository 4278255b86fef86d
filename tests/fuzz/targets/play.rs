//! Operations that must succeed on every accepted scenario, position and set of orders.

use turnseal::internals::dice::DiceStream;
use turnseal::internals::rules::OrdersDisplayStage;
use turnseal::internals::rules::Position;
use turnseal::{Bot, Digest, Document, Engine, Markup, RawJson, SideId};

pub fn render_markdown_and_svg(document: &Document) {
    document.to_markup(Markup::Markdown);
    document.to_picture().to_svg();
}

/// Renders `position`, and plays one turn from it with `single_side_orders_override`, or else the bot's.
pub fn play_one_turn(
    engine: &dyn Engine,
    position: &mut dyn Position,
    single_side_orders_override: Option<(SideId, Option<&RawJson>)>,
) {
    let (position_before, mut dice_stream) =
        (position.to_json(), DiceStream::new(Digest::from_text("fuzz")));
    let mut orders_by_side = Vec::new();
    for side in position.list_due_sides().into_iter().filter(|_| position.get_verdict().is_none()) {
        position.describe_side_forces(side);
        position.write_order_form(side);
        let side_orders = single_side_orders_override
            .filter(|side_and_orders| side_and_orders.0 == side)
            .map(|side_and_orders| side_and_orders.1.cloned());
        orders_by_side.push((
            side,
            side_orders.unwrap_or_else(|| {
                position.choose_bot_orders(Bot::Simple, side, &mut |choice_count| {
                    dice_stream.roll_die(choice_count)
                })
            }),
        ));
    }
    if let Some((side, orders_json)) = single_side_orders_override {
        position.write_orders_yaml(orders_json);
        render_markdown_and_svg(&position.describe_orders(
            side,
            orders_json,
            OrdersDisplayStage::InTurnReport,
        ));
        render_markdown_and_svg(&position.preview_order_effects(side, orders_json));
    }
    if !orders_by_side.is_empty() {
        let orders_by_side: Vec<_> = orders_by_side
            .iter()
            .map(|(side, side_orders)| (*side, side_orders.as_ref()))
            .collect();
        let turn_result = position
            .play_turn(&orders_by_side, &mut |side_count| dice_stream.roll_die(side_count))
            .expect("checked orders play");
        position
            .build_combat_log(&turn_result.events_json, &turn_result.dice)
            .expect("events read back");
        engine.list_roll_samples(&turn_result.events_json, &turn_result.dice);
        position.list_turn_annotations(&position_before, &turn_result.events_json);
    }
    engine
        .load_position(&position.to_json())
        .expect("play leads to a position that can be played from");
    position.write_scenario_yaml();
    render_markdown_and_svg(&position.describe_state());
}

pub fn smoke_test_opening_turns(engine: &dyn Engine) {
    let mut dice_stream = DiceStream::new(Digest::from_text("set-up"));
    engine.describe_scenario();
    let (mut position, _) =
        engine.create_initial_position(&mut |side_count| dice_stream.roll_die(side_count));
    (0..2).for_each(|_| play_one_turn(engine, &mut *position, None));
}
