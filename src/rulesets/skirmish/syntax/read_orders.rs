//! Queues, the assignment of plans, and standing orders from YAML.

use super::read_plan::PlanReader;
use crate::input::{Diagnostic, Diagnostics, FieldReader, TokenStream, YamlNode};
use crate::rules::{
    Identifier, MatchedPiece, NameResolver, NameSpecificity, RelativeOwner, SideColor,
    keep_most_specific_orders,
};
use crate::rulesets::skirmish::model::{
    ActivationQueueEntry, FigurePlanAssignment, Orders, PeaceAnswer, StandingOrders, SyntaxHint,
    View,
};

/// Reads either the orders for this round or the standing ones.
struct OrdersReader<'a> {
    view: View<'a>,
    side: SideColor,
    name_resolver: NameResolver,
    reads_standing_orders: bool,
}

pub fn read_orders(
    battle_view: View,
    side: SideColor,
    order_fields: &mut FieldReader,
    diagnostics: &mut Diagnostics,
) -> Orders {
    let [round_orders_reader, standing_orders_reader] =
        [false, true].map(|reads_standing_orders| OrdersReader {
            view: battle_view,
            side,
            name_resolver: battle_view.make_name_resolver(side, !reads_standing_orders),
            reads_standing_orders,
        });
    let mut standing_fields = FieldReader::from_optional(order_fields.get("standing"), diagnostics);
    let [follow_up_figure_names, break_off_figure_names] = standing_orders_reader
        .read_follow_up_and_break_off_names(&mut standing_fields, diagnostics);
    let read_prayer_reroll_triggers = |reroll_triggers_node: &YamlNode| {
        reroll_triggers_node
            .split_comma_items()
            .iter()
            .filter(|trigger_node| trigger_node.as_text() != Ok("none"))
            .map(YamlNode::parse_keyword)
            .collect()
    };
    let read_peace_answer = |peace_answer_node: &YamlNode| {
        peace_answer_node
            .parse_bool()
            .map(|accepts_peace| if accepts_peace { PeaceAnswer::Yes } else { PeaceAnswer::No })
            .or_else(|_| peace_answer_node.parse_keyword())
    };
    let parsed_orders = Orders {
        follow_up_figure_names,
        break_off_figure_names,
        activation_queue: keep_most_specific_orders(
            round_orders_reader.read_activation_queue(order_fields.get("queue"), diagnostics),
        ),
        current_round_plans: round_orders_reader.read_plans(order_fields.get("plans"), diagnostics),
        standing_plans: standing_orders_reader
            .read_plans(standing_fields.get("plans"), diagnostics),
        standing_orders_change: StandingOrders {
            challenge_answer: standing_fields.read_field(
                "challenge",
                diagnostics,
                YamlNode::parse_keyword,
            ),
            peace_answer: standing_fields.read_field("peace", diagnostics, read_peace_answer),
            prayer_reroll_triggers: standing_fields.read_field(
                "prayer",
                diagnostics,
                read_prayer_reroll_triggers,
            ),
            activation_queue: standing_fields.get("queue").map(|queue_node| {
                keep_most_specific_orders(
                    standing_orders_reader.read_activation_queue(Some(queue_node), diagnostics),
                )
            }),
        },
    };
    standing_fields.diagnose_unknown_keys(diagnostics);
    parsed_orders
}

impl OrdersReader<'_> {
    /// Returns who follows up, and who breaks off.
    fn read_follow_up_and_break_off_names(
        &self,
        standing_fields: &mut FieldReader,
        diagnostics: &mut Diagnostics,
    ) -> [Vec<Identifier>; 2] {
        let mut pursuit_flag_by_figure = Vec::new();
        for (field_key, follows_up_after_win) in [("follow-up", true), ("break-off", false)] {
            let listed_figure_entries =
                self.read_activation_queue(standing_fields.get(field_key), diagnostics).into_iter();
            pursuit_flag_by_figure.extend(listed_figure_entries.map(|(matched_figure, _)| {
                (matched_figure, (matched_figure.name, follows_up_after_win))
            }));
        }
        let pursuit_flag_by_figure = keep_most_specific_orders(pursuit_flag_by_figure);
        [true, false].map(|expected_follows_up| {
            let figures_matching_follow_up_flag = pursuit_flag_by_figure
                .iter()
                .filter(|&&(_, follows_up_after_win)| follows_up_after_win == expected_follows_up);
            figures_matching_follow_up_flag.map(|&(figure_name, _)| figure_name).collect()
        })
    }

    fn read_activation_queue(
        &self,
        queue_node: Option<&YamlNode>,
        diagnostics: &mut Diagnostics,
    ) -> Vec<(MatchedPiece, ActivationQueueEntry)> {
        let mut queue_entries = Vec::new();
        for item_node in queue_node.into_iter().flat_map(YamlNode::iter_items) {
            let parse_result = TokenStream::new(item_node).and_then(|mut queue_entry_tokens| {
                while queue_entry_tokens.peek().is_some()
                    && !queue_entry_tokens.skip_phrase(&["none", "default"])
                {
                    let group_members = self
                        .name_resolver
                        .take_piece_group(&mut queue_entry_tokens, &[RelativeOwner::Own])?;
                    let (min_action_count, line_number) =
                        (take_min_action_count(&mut queue_entry_tokens)?, item_node.line_number);
                    queue_entry_tokens.skip_phrase(&["and", "then"]);
                    let make_queue_entry = |matched_figure: MatchedPiece| {
                        (
                            matched_figure,
                            ActivationQueueEntry {
                                figure_name: matched_figure.name,
                                min_action_count,
                                line_number,
                            },
                        )
                    };
                    queue_entries.extend(group_members.into_iter().map(make_queue_entry));
                }
                queue_entry_tokens.expect_end()
            });
            diagnostics.ok_or_record(parse_result);
        }
        queue_entries
    }

    fn read_plans(
        &self,
        plans_node: Option<&YamlNode>,
        diagnostics: &mut Diagnostics,
    ) -> Vec<FigurePlanAssignment> {
        let mut plan_assignments = Vec::new();
        for mapping_node in plans_node.into_iter().flat_map(YamlNode::iter_items) {
            let mapping_entries = mapping_node
                .iter_entries()
                .map_err(|diagnostic| diagnostic.with_hint(SyntaxHint::PlanEntryFormat.get_text()));
            for (figures_node, plan_node) in
                diagnostics.ok_or_record(mapping_entries).into_iter().flatten()
            {
                self.read_plan_entry(&figures_node, plan_node, &mut plan_assignments, diagnostics);
            }
        }
        keep_most_specific_orders(plan_assignments)
    }

    /// Adds to `plan_assignments` the plan in `plan_node`, for each figure that `figures_node` names.
    fn read_plan_entry(
        &self,
        figures_node: &YamlNode,
        plan_node: &YamlNode,
        plan_assignments: &mut Vec<(MatchedPiece, FigurePlanAssignment)>,
        diagnostics: &mut Diagnostics,
    ) {
        let is_plan_blank = plan_node.iter_items().next().is_none();
        let figure_groups =
            self.name_resolver.read_piece_groups_from_key(figures_node).map_err(|diagnostic| {
                match is_plan_blank {
                    // YAML splits `{tom: rally, fight}` into two keys.
                    true => diagnostic.with_hint(SyntaxHint::IntentionListInBraces.get_text()),
                    false => diagnostic,
                }
            });
        let figure_groups = diagnostics.ok_or_record(figure_groups).unwrap_or_default();
        let stops_at_table_edge = self.view.rules.revision_rulings.adapts_group_plans_to_members
            && (figure_groups.len() > 1
                || figure_groups
                    .iter()
                    .flatten()
                    .any(|matched_figure| matched_figure.specificity != NameSpecificity::Name));
        let mut read_plan = |figure_name: Option<Identifier>| {
            let Self { view, side, ref name_resolver, reads_standing_orders } = *self;
            let figure_position = figure_name
                .and_then(|figure_name| view.state.find_figure_id(figure_name))
                .map(|figure_id| view.get_figure(figure_id).position);
            let plan_result = PlanReader {
                view,
                side,
                name_resolver,
                figure_position,
                is_standing_plan: reads_standing_orders,
                stops_at_table_edge,
            }
            .read_plan(plan_node);
            diagnostics.ok_or_record(plan_result.map_err(|diagnostic| {
                diagnostic.with_fallback_hint(SyntaxHint::PlanFormat.get_text())
            }))
        };
        if figure_groups.iter().all(Vec::is_empty) {
            read_plan(None);
        }
        for group_members in figure_groups.iter().filter(|_| !is_plan_blank) {
            for matched_figure in group_members {
                // An error that is common to the group is reported once.
                let Some(mut member_plan) = read_plan(Some(matched_figure.name)) else { return };
                self.view.adapt_plan_to_member(
                    &mut member_plan,
                    matched_figure,
                    group_members,
                    figure_groups.len(),
                );
                plan_assignments.push((
                    *matched_figure,
                    FigurePlanAssignment {
                        figure_name: matched_figure.name,
                        plan: member_plan,
                        line_number: figures_node.line_number,
                    },
                ));
            }
        }
    }
}

/// Reads the number after any `wants`, or else returns 0.
fn take_min_action_count(tokens: &mut TokenStream) -> Result<u8, Diagnostic> {
    if !tokens.skip_phrase(&["wants", "want"]) {
        return Ok(0);
    }
    tokens
        .try_parse_next_token(|token| token.parse().ok())
        .ok_or_else(|| tokens.create_unexpected_token_error("a number of actions"))
}
