//! One figure's plan from YAML.

use crate::input::{Diagnostic, TokenStream, YamlNode, find_closest_spelling};
use crate::rules::{
    ADVANCE_VERBS, ATTACK_VERBS, BACKWARD_MOVE_KEYWORDS, Bounds, CHARGE_VERBS,
    FORWARD_MOVE_KEYWORDS, Facing, INCH, Length, MOVE_VERBS, NEAREST_KEYWORDS, NameResolver,
    OrderKeywords, Point, RETREAT_VERBS, RelativeOwner, SHOOT_VERBS, SideColor,
    TARGET_PREPOSITIONS, skip_stay_phrase, take_length, take_point_or_reject_number,
};
use crate::rulesets::skirmish::model::{
    BASE_DIAMETER, FigurePlan, Intention, PlanBranch, PlanSyntaxError, SyntaxHint,
    TargetPreferences, View,
};

/// The distance of a `keep away` that specifies none.
const DEFAULT_KEEP_AWAY_DISTANCE: Length = 8 * INCH;
/// The largest number of actions that a list in a plan can be for.
const MAX_BRANCH_ACTION_COUNT: u32 = 12;

pub const ORDER_KEYWORDS: OrderKeywords = OrderKeywords {
    verb_lists: &[],
    non_verb_keywords: &["him", "wants", "want", "default", "none"],
};

enum IntentionVerb {
    WithTargets(fn(TargetPreferences) -> Intention),
    WithoutArguments(Intention),
    KeepAway,
    Go,
    /// It could mean to keep a distance, or to go somewhere.
    Retreat,
}

static PHRASES_BY_VERB: [(&[&str], IntentionVerb); 18] = [
    (
        &["close-with", "closes-with", "close", "approach"],
        IntentionVerb::WithTargets(Intention::CloseToWeaponReach),
    ),
    (ADVANCE_VERBS, IntentionVerb::WithTargets(Intention::CloseToWeaponReach)),
    (&["engage", "engages"], IntentionVerb::WithTargets(Intention::CloseToBaseContact)),
    (&["fight", "fights"], IntentionVerb::WithTargets(Intention::Fight)),
    (CHARGE_VERBS, IntentionVerb::WithTargets(Intention::Charge)),
    (ATTACK_VERBS, IntentionVerb::WithTargets(Intention::Charge)),
    (SHOOT_VERBS, IntentionVerb::WithTargets(Intention::Shoot)),
    (&["challenge", "challenges"], IntentionVerb::WithTargets(Intention::Challenge)),
    (&["keep-away", "keeps-away"], IntentionVerb::KeepAway),
    (MOVE_VERBS, IntentionVerb::Go),
    (&["run", "runs", "join", "joins", "follow", "follows", "stay-with"], IntentionVerb::Go),
    (RETREAT_VERBS, IntentionVerb::Retreat),
    (&["flee", "run-away", "move-away"], IntentionVerb::Retreat),
    (&["ride-past"], IntentionVerb::WithoutArguments(Intention::RidePast)),
    (&["rally", "rallies"], IntentionVerb::WithoutArguments(Intention::Rally)),
    (&["dismount", "dismounts"], IntentionVerb::WithoutArguments(Intention::Dismount)),
    (&["pray", "prays"], IntentionVerb::WithoutArguments(Intention::Pray)),
    (
        &["offer-peace", "peace", "peace-of-god"],
        IntentionVerb::WithoutArguments(Intention::OfferPeace),
    ),
];
static HOLD_VERB: IntentionVerb = IntentionVerb::WithoutArguments(Intention::Hold);

pub fn list_verb_phrases() -> impl Iterator<Item = &'static str> {
    PHRASES_BY_VERB.iter().flat_map(|(verb_phrases, _)| verb_phrases.iter().copied())
}

fn take_verb(tokens: &mut TokenStream) -> Option<&'static IntentionVerb> {
    let phrase_verb_pairs = PHRASES_BY_VERB.iter().flat_map(|(verb_phrases, intention_verb)| {
        verb_phrases.iter().map(move |verb_phrase| (verb_phrase, intention_verb))
    });
    tokens
        .take_matching_phrase_value(phrase_verb_pairs)
        .or_else(|| skip_stay_phrase(tokens).then_some(&HOLD_VERB))
}

fn is_stationary_intention(intention: &Intention) -> bool {
    matches!(
        intention,
        Intention::Shoot(_) | Intention::Fight(_) | Intention::Rally | Intention::Pray
    )
}

#[derive(Clone, Copy)]
pub struct PlanReader<'a> {
    pub view: View<'a>,
    pub side: SideColor,
    pub name_resolver: &'a NameResolver,
    /// Where the figure stands. It is absent if the plan is only being checked for errors.
    pub figure_position: Option<Point>,
    /// Whether the plan is for later rounds too, when the figures stand elsewhere.
    pub is_standing_plan: bool,
    /// Whether a move by a length that leads off the table ends at its edge, as in a group's plan.
    pub stops_at_table_edge: bool,
}

impl PlanReader<'_> {
    pub fn read_plan(self, plan_node: &YamlNode) -> Result<FigurePlan, Diagnostic> {
        if !plan_node.is_map() {
            let intentions = self.read_intentions(plan_node)?;
            return Ok(Vec::from_iter(
                (!intentions.is_empty()).then_some(PlanBranch { min_action_count: 0, intentions }),
            ));
        }
        let read_branch = |(action_count_node, intentions_node): (YamlNode, &YamlNode)| {
            let branch_intentions = self.read_intentions(intentions_node)?;
            let branch_key_hint = SyntaxHint::BranchKeyFormat.get_text();
            let action_threshold_result = YamlNode::from_text(
                action_count_node.line_number,
                action_count_node.as_text()?.trim_end_matches('+'),
            )
            .parse_integer_in_range(1..=MAX_BRANCH_ACTION_COUNT);
            let branch_action_threshold = action_threshold_result
                .map_err(|diagnostic| diagnostic.with_hint(branch_key_hint))?
                as u8;
            if branch_intentions.is_empty() {
                return Err(intentions_node.create_diagnostic(PlanSyntaxError::EmptyBranch));
            }
            Ok(PlanBranch {
                min_action_count: branch_action_threshold,
                intentions: branch_intentions,
            })
        };
        let mut plan_branches = plan_node
            .iter_entries()?
            .map(read_branch)
            .collect::<Result<FigurePlan, Diagnostic>>()?;
        plan_branches.sort_by_key(|branch| branch.min_action_count);
        Ok(plan_branches)
    }

    fn read_intentions(self, intentions_node: &YamlNode) -> Result<Vec<Intention>, Diagnostic> {
        let (mut tokens, mut intentions) =
            (TokenStream::from_node_keeping_decimals(intentions_node)?, Vec::new());
        if tokens.skip_phrase(&["default"]) {
            return tokens.expect_end().map(|()| intentions);
        }
        while tokens.peek().is_some() {
            intentions.push(self.take_intention(&mut tokens, &intentions)?);
            if matches!(intentions.last(), Some(Intention::Challenge(_))) {
                tokens.skip_phrase(&["to-a-duel"]);
            }
            while tokens.skip_phrase(&["and", "then"]) {}
        }
        // "Stand and shoot" is to shoot from where he stands.
        let hold_index = intentions.iter().position(|intention| *intention == Intention::Hold);
        if let Some(hold_index) = hold_index.filter(|hold_index| hold_index + 1 < intentions.len())
        {
            if !intentions[hold_index + 1..].iter().all(is_stationary_intention) {
                return Err(intentions_node.create_diagnostic(PlanSyntaxError::IntentionAfterHold));
            }
            intentions.remove(hold_index);
        }
        Ok(intentions)
    }

    /// `earlier_intentions` precede this one in the list.
    fn take_intention(
        self,
        tokens: &mut TokenStream,
        earlier_intentions: &[Intention],
    ) -> Result<Intention, Diagnostic> {
        let line_number = tokens.line_number();
        // "Hold fire" is not "hold, then fire".
        if tokens.clone().skip_phrase(&["hold-fire", "holds-fire"])
            && !tokens.peek_raw_text(2).contains(',')
        {
            tokens.skip_tokens(2);
            return Ok(Intention::Hold);
        } else if let Some(destination) =
            self.take_relative_move_destination(tokens, earlier_intentions)?
        {
            return Ok(Intention::GoToPoint(destination));
        }
        let Some(intention_verb) = take_verb(tokens) else {
            let unknown_verb_diagnostic = tokens.create_unexpected_token_error("an intention");
            return Err(
                match find_closest_spelling(tokens.peek_raw_text(1), list_verb_phrases()) {
                    Some(suggested_phrase) => {
                        unknown_verb_diagnostic.with_suggestion(&suggested_phrase.replace('-', " "))
                    }
                    None => unknown_verb_diagnostic,
                },
            );
        };
        match intention_verb {
            IntentionVerb::WithTargets(make_intention)
                if !self.name_resolver.is_name_next(tokens) && tokens.skip_phrase(&["him"]) =>
            {
                let pronoun_referent_targets = earlier_intentions
                    .last()
                    .and_then(Intention::get_target_preferences)
                    .filter(|target_preferences| target_preferences.enemy_names.len() == 1);
                pronoun_referent_targets
                    .cloned()
                    .map(make_intention)
                    .ok_or_else(|| Diagnostic::new(line_number, PlanSyntaxError::AmbiguousPronoun))
            }
            IntentionVerb::WithTargets(make_intention) => {
                if matches!(
                    make_intention(TargetPreferences::default()),
                    Intention::CloseToWeaponReach(_)
                ) {
                    if let Some(destination) =
                        self.take_relative_move_destination(tokens, earlier_intentions)?
                    {
                        return Ok(Intention::GoToPoint(destination));
                    }
                    self.reject_incomplete_relative_move(tokens)?;
                }
                self.take_targets(tokens, earlier_intentions).map(make_intention)
            }
            IntentionVerb::WithoutArguments(intention) => Ok(intention.clone()),
            IntentionVerb::KeepAway => {
                let keep_away_distance = take_length(tokens).unwrap_or(DEFAULT_KEEP_AWAY_DISTANCE);
                if tokens.skip_phrase(&["from"]) {
                    return Err(Diagnostic::new(line_number, PlanSyntaxError::KeepAwayWithTarget));
                }
                Ok(Intention::KeepAway(keep_away_distance))
            }
            IntentionVerb::Go => self.take_movement_intention(tokens, earlier_intentions),
            IntentionVerb::Retreat => {
                Err(Diagnostic::new(line_number, PlanSyntaxError::RetreatWithoutDistance))
            }
        }
    }

    /// Returns the position after `earlier_intentions`, unless it depends on other figures.
    fn predict_position(self, earlier_intentions: &[Intention]) -> Option<Point> {
        earlier_intentions.iter().fold(self.figure_position, |predicted_position, intention| {
            match *intention {
                Intention::GoToPoint(destination) => Some(destination),
                Intention::CloseToWeaponReach(_)
                | Intention::CloseToBaseContact(_)
                | Intention::Charge(_)
                | Intention::KeepAway(_)
                | Intention::GoToFriendOrFeature(_) => None,
                _ => predicted_position,
            }
        })
    }

    /// Reads a compass point and a length, in either order, and returns the point that they lead
    /// to. A plan stores only points.
    fn take_relative_move_destination(
        self,
        tokens: &mut TokenStream,
        earlier_intentions: &[Intention],
    ) -> Result<Option<Point>, Diagnostic> {
        let mut lookahead_tokens = tokens.clone();
        let (leading_length, compass_direction) =
            (take_length(&mut lookahead_tokens), Facing::take_from_tokens(&mut lookahead_tokens));
        lookahead_tokens.skip_phrase(&["by"]);
        let Some((compass_direction, displacement_distance)) =
            compass_direction.zip(leading_length.or_else(|| take_length(&mut lookahead_tokens)))
        else {
            return Ok(None);
        };
        *tokens = lookahead_tokens;
        let make_error_result = |syntax_error: PlanSyntaxError| {
            Err(Diagnostic::new(tokens.line_number(), syntax_error))
        };
        let destination = match self.predict_position(earlier_intentions) {
            _ if self.is_standing_plan => {
                return make_error_result(PlanSyntaxError::DisplacementInStandingPlan);
            }
            Some(start_position) => {
                start_position + compass_direction.to_vector_of_length(displacement_distance)
            }
            None if self.figure_position.is_none() => Point::default(),
            None => {
                return make_error_result(PlanSyntaxError::DisplacementWithoutStart);
            }
        };
        if self.stops_at_table_edge {
            let Bounds { min_corner, max_corner } =
                self.view.rules.get_table_bounds().with_margin(-BASE_DIAMETER / 2);
            return Ok(Some(Point {
                x: destination.x.clamp(min_corner.x, max_corner.x),
                y: destination.y.clamp(min_corner.y, max_corner.y),
            }));
        } else if destination.x < 0 || destination.y < 0 {
            return make_error_result(PlanSyntaxError::DisplacementOffTable);
        }
        Ok(Some(destination))
    }

    /// Rejects a length with no compass point, or a direction with no length.
    fn reject_incomplete_relative_move(self, tokens: &TokenStream) -> Result<(), Diagnostic> {
        let mut lookahead_tokens = tokens.clone();
        let leading_length = take_length(&mut lookahead_tokens);
        let forward_facing =
            if self.side == SideColor::Red { Facing::North } else { Facing::South };
        let take_forward_or_backward_facing =
            |lookahead_tokens: &mut TokenStream| match lookahead_tokens
                .skip_phrase(FORWARD_MOVE_KEYWORDS)
            {
                true => Some(forward_facing),
                false => lookahead_tokens
                    .skip_phrase(BACKWARD_MOVE_KEYWORDS)
                    .then(|| forward_facing.to_opposite()),
            };
        let displacement_direction = Facing::take_from_tokens(&mut lookahead_tokens)
            .or_else(|| take_forward_or_backward_facing(&mut lookahead_tokens));
        let displacement_distance = leading_length.or_else(|| take_length(&mut lookahead_tokens));
        if self.name_resolver.is_name_next(tokens)
            || (leading_length.is_none() && displacement_direction.is_none())
        {
            return Ok(());
        }
        let (suggested_direction, suggested_distance) = (
            displacement_direction.unwrap_or(forward_facing),
            displacement_distance.unwrap_or(6 * INCH),
        );
        Err(Diagnostic::new(
            tokens.line_number(),
            PlanSyntaxError::IncompleteDisplacement { suggested_direction, suggested_distance },
        ))
    }

    fn take_movement_intention(
        self,
        tokens: &mut TokenStream,
        earlier_intentions: &[Intention],
    ) -> Result<Intention, Diagnostic> {
        tokens.skip_phrase(&["to", "toward", "towards", "into"]);
        if let Some(destination) =
            self.take_relative_move_destination(tokens, earlier_intentions)?
        {
            return Ok(Intention::GoToPoint(destination));
        }
        // A number alone is more likely half of a point.
        let mut tokens_after_length = tokens.clone();
        if take_length(&mut tokens_after_length).is_none()
            || tokens_after_length.skip_phrase(FORWARD_MOVE_KEYWORDS)
            || tokens_after_length.skip_phrase(BACKWARD_MOVE_KEYWORDS)
        {
            self.reject_incomplete_relative_move(tokens)?;
        }
        if let Some(destination) = take_point_or_reject_number(tokens)? {
            return Ok(Intention::GoToPoint(destination));
        } else if tokens.clone().skip_phrase(NEAREST_KEYWORDS) {
            return self
                .take_targets(tokens, earlier_intentions)
                .map(Intention::CloseToWeaponReach);
        }
        let allowed_owners = if tokens.clone().skip_phrase(&["enemy", "the-enemy"]) {
            &[RelativeOwner::Enemy]
        } else {
            RelativeOwner::ALL_OWNERS
        };
        let destination_name = self.name_resolver.take_single_name(tokens, allowed_owners)?;
        let is_enemy = self
            .view
            .state
            .find_figure_id(destination_name)
            .is_some_and(|figure_id| self.view.get_figure(figure_id).side != self.side);
        Ok(if is_enemy {
            Intention::CloseToWeaponReach(TargetPreferences {
                enemy_names: vec![destination_name],
                is_limited_to_names: false,
            })
        } else {
            Intention::GoToFriendOrFeature(destination_name)
        })
    }

    /// A type name expands to its figures, nearest first by their current positions.
    fn take_targets(
        self,
        tokens: &mut TokenStream,
        earlier_intentions: &[Intention],
    ) -> Result<TargetPreferences, Diagnostic> {
        let (mut target_preferences, mut is_target_required) =
            (TargetPreferences::default(), tokens.skip_phrase(TARGET_PREPOSITIONS));
        loop {
            if tokens.skip_phrase(NEAREST_KEYWORDS) && !self.name_resolver.is_name_next(tokens) {
                // `nearest` needs no fallback, so `else hold` after it has no effect.
                tokens.skip_phrase(&["enemy"]);
                tokens.skip_phrase(&["else-hold"]);
                return Ok(target_preferences);
            } else if tokens.skip_phrase(&["else-hold"]) {
                return Ok(target_preferences);
            } else if is_target_required
                && !target_preferences.enemy_names.is_empty()
                && tokens.skip_phrase(&["hold"])
            {
                return Ok(TargetPreferences { is_limited_to_names: true, ..target_preferences });
            }
            // A token that is not a name is left for the next intention, if it can start one.
            let is_at_next_intention =
                tokens.peek().is_none_or(|next_token| ["and", "then"].contains(&next_token))
                    || (!self.name_resolver.is_name_next(tokens)
                        && take_verb(&mut tokens.clone()).is_some());
            if is_at_next_intention && !is_target_required {
                return Ok(target_preferences);
            }
            let mut enemy_names =
                self.name_resolver.take_nonempty_piece_group(tokens, &[RelativeOwner::Enemy])?;
            let predicted_position = self
                .predict_position(earlier_intentions)
                .or(self.figure_position)
                .unwrap_or_default();
            enemy_names.sort_by_key(|&enemy_name| {
                self.view.state.find_figure_id(enemy_name).map(|figure_id| {
                    (self.view.get_figure(figure_id).position - predicted_position).length_squared()
                })
            });
            target_preferences.enemy_names.extend(enemy_names);
            is_target_required = tokens.skip_phrase(&["else", "or"]);
            if !is_target_required {
                return Ok(target_preferences);
            }
        }
    }
}
