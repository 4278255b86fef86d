//! Orders from YAML, in their short forms and their mapping forms.

use super::read_combat::CombatOrderReader;
use super::read_figures::{make_name_resolver, take_square};
use super::read_moves::{MoveOrderReader, parse_square_pair};
use crate::input::{
    Diagnostic, DiagnosticKind, Diagnostics, FieldReader, Keyword, TokenStream, YamlNode,
    YamlValue, normalize_key, split_words,
};
use crate::rules::{SideColor, keep_most_specific_orders};
use crate::rulesets::no_brain::model::{
    Figure, HitPriorityList, Orders, ScenarioConfig, Square, StandingOrders, StandingOrdersChange,
    State, SyntaxError, SyntaxHint, TypeNames,
};

pub fn read_orders(
    scenario_config: &ScenarioConfig,
    state: &State,
    side: SideColor,
    orders_fields: &mut FieldReader,
    diagnostics: &mut Diagnostics,
) -> Orders {
    let type_names = scenario_config.get_type_names();
    let (board_before_moves, name_resolver) =
        (&state.board, &make_name_resolver(type_names, &state.board, side));
    let mut move_reader = MoveOrderReader {
        board: board_before_moves,
        side,
        is_hex_grid: scenario_config.options.is_hex_grid,
        type_names,
        name_resolver,
        moves: Vec::new(),
        staying_groups: Vec::new(),
    };
    for item_node in list_order_nodes(orders_fields.get("moves"), type_names) {
        let move_item_parse_result = match item_node.is_map() {
            true => move_reader.read_mapping_form_order(&item_node, diagnostics),
            false => TokenStream::new(&item_node)
                .and_then(|move_tokens| move_reader.read_short_form_orders(move_tokens)),
        };
        diagnostics.ok_or_record(move_item_parse_result.map_err(|move_diagnostic| {
            move_diagnostic.with_fallback_hint(SyntaxHint::MoveExample)
        }));
    }
    let (move_orders, board_after_moves) = move_reader.into_moves_and_board(diagnostics);
    let (board_after_moves, name_resolver) =
        (&board_after_moves, &make_name_resolver(type_names, &board_after_moves, side));
    let mut combat_reader = CombatOrderReader {
        scenario_config,
        board: board_after_moves,
        name_resolver,
        is_advance_list: false,
        attacks: Vec::new(),
        advances: Vec::new(),
    };
    for list_key in ["attacks", "advance"] {
        combat_reader.is_advance_list = list_key == "advance";
        for item_node in list_order_nodes(orders_fields.get(list_key), type_names) {
            let combat_order_read_result = match item_node.is_map() {
                true => combat_reader.read_mapping_form_order(&item_node, diagnostics),
                false => TokenStream::new(&item_node)
                    .and_then(|combat_tokens| combat_reader.read_short_form_orders(combat_tokens)),
            };
            diagnostics.ok_or_record(combat_order_read_result.map_err(|combat_diagnostic| {
                combat_diagnostic.with_fallback_hint(SyntaxHint::AttackExample)
            }));
        }
    }
    // Reports list the attacks under this key.
    if let Some(combat_entry) = orders_fields.find_entry("combat") {
        orders_fields.get("combat");
        let unknown_key_error = DiagnosticKind::UnknownKey { key: combat_entry.raw_key.clone() };
        diagnostics.add(
            Diagnostic::new(combat_entry.key_line_number, unknown_key_error)
                .with_suggestion("attacks"),
        );
    }
    Orders {
        moves: move_orders,
        attacks: keep_most_specific_orders(combat_reader.attacks),
        advances: keep_most_specific_orders(combat_reader.advances),
        sweep_direction: orders_fields.read_keyword("sweep", diagnostics),
        standing_orders_change: read_standing_orders_change(
            orders_fields.get("standing"),
            type_names,
            diagnostics,
        ),
    }
}

/// Returns the orders in a list. A line such as `c4: at c5` is a short form that has a colon.
fn list_order_nodes(list_node: Option<&YamlNode>, type_names: &TypeNames) -> Vec<YamlNode> {
    let to_short_form = |(key_node, value_node): (YamlNode, &YamlNode)| {
        let (subject_text, predicate_text) = (key_node.as_text().ok()?, value_node.as_text().ok()?);
        let lowercase_order_subject = subject_text.to_lowercase();
        let subject_words: Vec<_> = split_words(&lowercase_order_subject).collect();
        let names_square_or_troop_type = subject_words
            .iter()
            .any(|&subject_word| Square::parse(subject_word).is_some() || subject_word == "all")
            || type_names.list_spellings().any(|(type_spelling, _)| {
                subject_words
                    .windows(type_spelling.split('-').count())
                    .any(|word_window| word_window.join("-") == type_spelling)
            });
        // `melee: 2` is part of a mapping form.
        let is_short_form_entry = names_square_or_troop_type
            && (subject_text.contains(char::is_numeric)
                || (predicate_text.len() > 3 && value_node.parse_bool().is_err()));
        is_short_form_entry.then(|| {
            YamlNode::from_text(key_node.line_number, format!("{subject_text}: {predicate_text}"))
        })
    };
    let expand_mapping = |item_node: &YamlNode| {
        item_node.iter_entries().ok()?.map(to_short_form).collect::<Option<Vec<_>>>()
    };
    let mut order_nodes: Vec<YamlNode> = Vec::new();
    for item_node in list_node
        .into_iter()
        .flat_map(YamlNode::iter_items)
        .flat_map(|item_node| expand_mapping(item_node).unwrap_or_else(|| vec![item_node.clone()]))
    {
        // In `[c4 at c5, advance]`, YAML has split one order at its comma.
        let is_order_continuation = |_: &&str| {
            TokenStream::new(&item_node).is_ok_and(|mut tokens| {
                tokens.try_parse_next_token(parse_square_pair).is_none()
                    && take_square(&mut tokens).is_err()
            })
        };
        match (order_nodes.last_mut(), item_node.as_text().ok().filter(is_order_continuation)) {
            (
                Some(YamlNode { line_number, value: YamlValue::Text(previous_text), .. }),
                Some(continuation_text),
            ) if *line_number == item_node.line_number => {
                previous_text.extend([", ", continuation_text]);
            }
            _ => order_nodes.push(item_node),
        }
    }
    order_nodes
}

fn read_standing_orders_change(
    standing_orders_node: Option<&YamlNode>,
    type_names: &TypeNames,
    diagnostics: &mut Diagnostics,
) -> StandingOrdersChange {
    let mut standing_orders_fields = FieldReader::from_optional(standing_orders_node, diagnostics);
    let default_standing_orders = StandingOrders::new(type_names);
    let standing_orders_change = StandingOrdersChange {
        loss_priority: standing_orders_fields.read_field("lose", diagnostics, |list_node| {
            read_figure_priority(list_node, type_names, default_standing_orders.loss_priority)
        }),
        figure_retreat_priority: standing_orders_fields.read_field(
            "retreat",
            diagnostics,
            |list_node| {
                read_figure_priority(
                    list_node,
                    type_names,
                    default_standing_orders.figure_retreat_priority,
                )
            },
        ),
        retreats_chief_if_safe: standing_orders_fields.read_field(
            "chief-first-if-safe",
            diagnostics,
            YamlNode::parse_bool,
        ),
    };
    standing_orders_fields.diagnose_unknown_keys(diagnostics);
    standing_orders_change
}

/// Returns the kinds that `list_node` names, followed by the others in `default_kind_order`.
fn read_figure_priority(
    list_node: &YamlNode,
    type_names: &TypeNames,
    default_kind_order: HitPriorityList,
) -> Result<HitPriorityList, Diagnostic> {
    let mut listed_kinds = Vec::new();
    for item_node in list_node.split_comma_items() {
        let raw_kind_name = item_node.as_text()?;
        let figure_kind =
            type_names.find_by_spelling(&normalize_key(raw_kind_name)).ok_or_else(|| {
                let unknown_name_error = DiagnosticKind::UnknownName {
                    raw: raw_kind_name.into(),
                    expected: Figure::NOUN_PHRASE,
                };
                item_node
                    .create_diagnostic(unknown_name_error)
                    .with_suggestion_or_choices(raw_kind_name, &type_names.list_names())
            })?;
        if listed_kinds.contains(&figure_kind) {
            return Err(item_node.create_diagnostic(SyntaxError::DuplicateKindInPriority {
                raw_kind_name: raw_kind_name.into(),
            }));
        }
        listed_kinds.push(figure_kind);
    }
    // A chief at the end of the list comes last of all, after the omitted kinds.
    let has_multiple_kinds = listed_kinds.len() > 1;
    listed_kinds.pop_if(|last_kind| *last_kind == Figure::Chief && has_multiple_kinds);
    let mut figure_kinds_by_priority = default_kind_order.as_slice().to_vec();
    figure_kinds_by_priority.sort_by_key(|figure_kind| {
        listed_kinds.iter().position(|listed_kind| listed_kind == figure_kind).unwrap_or(usize::MAX)
    });
    Ok(figure_kinds_by_priority.into_iter().collect())
}
