//! The names and grammar that orders can use.

use super::read_plan::{ORDER_KEYWORDS, list_verb_phrases};
use crate::input::OrderGrammar;
use crate::rules::{
    MatchedPiece, NameResolver, NameSpecificity, NamedPiece, RelativeOwner, SideColor,
};
use crate::rulesets::skirmish::model::{FigurePlan, Intention, View};

impl View<'_> {
    /// In orders that are `is_for_this_round`, a type or `all` includes only those of `side` who still
    /// have a die.
    pub fn make_name_resolver(self, side: SideColor, is_for_this_round: bool) -> NameResolver {
        let named_figures =
            self.state.figures.iter().enumerate().map(|(figure_id, figure)| NamedPiece {
                map_label: Some(self.get_map_letter(figure_id)),
                type_names: vec![figure.type_name],
                is_included_in_groups: !(figure.is_lost()
                    || (is_for_this_round && !figure.is_on_table())
                    || (is_for_this_round && figure.side == side && figure.has_acted)),
                ..NamedPiece::new(figure.name, RelativeOwner::from_sides(figure.side, side))
            });
        let named_terrain_features =
            self.rules.terrain_features.iter().map(|terrain_feature| {
                NamedPiece::new(terrain_feature.name, RelativeOwner::Neutral)
            });
        let mut name_resolver = NameResolver::new(
            named_figures.chain(named_terrain_features).collect(),
            ORDER_KEYWORDS,
        );
        name_resolver.add_own_type_spellings(self.rules.catalogues.figure_types.keys().copied());
        name_resolver
    }

    pub fn make_grammar(self) -> OrderGrammar {
        let mut grammar = ORDER_KEYWORDS.to_grammar();
        grammar.add_verbs(list_verb_phrases());
        self.make_name_resolver(SideColor::Red, false).add_to_grammar(&mut grammar, SideColor::Red);
        grammar
    }

    /// Removes from `plan` what `matched_figure` cannot do, if it is a plan for a group. `group_members` are
    /// the figures of the name that includes him, which is one of `plan_key_name_count` in the plan's key.
    pub fn adapt_plan_to_member(
        self,
        plan: &mut FigurePlan,
        matched_figure: &MatchedPiece,
        group_members: &[MatchedPiece],
        plan_key_name_count: usize,
    ) {
        let can_figure_perform = |figure_name, intention: &Intention| {
            self.state.find_figure_id(figure_name).is_some_and(|figure_id| {
                self.find_unavailable_action(figure_id, intention).is_none()
            })
        };
        let omits_every_impossible_intention =
            self.rules.revision_rulings.adapts_group_plans_to_members
                && (matched_figure.specificity != NameSpecificity::Name || plan_key_name_count > 1);
        let should_omit_intention = |intention: &Intention| match intention {
            &Intention::GoToFriendOrFeature(destination_name) => {
                omits_every_impossible_intention && destination_name == matched_figure.name
            }
            _ => {
                !can_figure_perform(matched_figure.name, intention)
                    && (omits_every_impossible_intention
                        || group_members
                            .iter()
                            .any(|other_member| can_figure_perform(other_member.name, intention)))
            }
        };
        for branch in plan.iter_mut() {
            // A figure that the others are to join waits for them.
            let is_member_the_destination = matches!(&branch.intentions[..], [intention @ Intention::GoToFriendOrFeature(_)] if should_omit_intention(intention));
            branch.intentions.retain(|intention| !should_omit_intention(intention));
            branch.intentions.extend(is_member_the_destination.then_some(Intention::Hold));
        }
        plan.retain(|branch| !branch.intentions.is_empty());
    }
}
