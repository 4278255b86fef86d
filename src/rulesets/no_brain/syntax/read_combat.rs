//! Attacks and advances from YAML.

use super::read_figures::{
    OrderSubject, convert_identifier_to_square, convert_square_to_identifier,
    make_expected_token_error, read_figure_counts, read_square, skip_advance_verb,
    take_figure_selection, take_order_subject, take_square,
};
use crate::input::{Diagnostic, Diagnostics, FieldReader, TokenStream, YamlNode};
use crate::rules::{
    ADVANCE_VERBS, ATTACK_VERBS, CHARGE_VERBS, MatchedPiece, NameResolver, NameSpecificity,
    RelativeOwner, SHOOT_VERBS, TARGET_PREPOSITIONS, skip_negated_verb, skip_stay_phrase,
};
use crate::rulesets::no_brain::model::{
    Advance, Attack, Board, ExpectedToken, FIGHT_VERBS, FigureGroup, ScenarioConfig, Square,
    SyntaxError, TypeNames,
};

/// Reads any verbs and prepositions before a target, and returns whether there were some.
fn skip_attack_verbs(tokens: &mut TokenStream) -> bool {
    let keyword_lists = [ATTACK_VERBS, SHOOT_VERBS, FIGHT_VERBS, TARGET_PREPOSITIONS, &["vs"]];
    let initial_token_count = tokens.remaining_count();
    while keyword_lists.iter().any(|verb_keywords| tokens.skip_phrase(verb_keywords)) {}
    tokens.remaining_count() < initial_token_count
}

pub struct CombatOrderReader<'a> {
    pub scenario_config: &'a ScenarioConfig,
    /// The board after the moves.
    pub board: &'a Board,
    pub name_resolver: &'a NameResolver,
    /// Whether the list contains only advances.
    pub is_advance_list: bool,
    pub attacks: Vec<(MatchedPiece, Attack)>,
    pub advances: Vec<(MatchedPiece, Advance)>,
}

impl CombatOrderReader<'_> {
    pub fn read_short_form_orders(&mut self, mut tokens: TokenStream) -> Result<(), Diagnostic> {
        if tokens.skip_phrase(&["none"]) {
            return Err(Diagnostic::new(tokens.line_number(), SyntaxError::AmbiguousNoneInAttacks));
        }
        loop {
            let is_advance = skip_advance_verb(&mut tokens) || self.is_advance_list;
            let order_subject = take_order_subject(
                &mut tokens,
                self.scenario_config.get_type_names(),
                self.name_resolver,
            )?;
            let predicate_tokens = tokens.clone();
            for &from_square in &order_subject.squares {
                tokens = predicate_tokens.clone();
                self.read_order_for_square(&order_subject, from_square, is_advance, &mut tokens)?;
            }
            if tokens.peek().is_none() {
                return Ok(());
            }
        }
    }

    /// Reads the order for the square `from_square` of `order_subject`.
    fn read_order_for_square(
        &mut self,
        order_subject: &OrderSubject,
        from_square: Square,
        is_advance: bool,
        tokens: &mut TokenStream,
    ) -> Result<(), Diagnostic> {
        let type_names = self.scenario_config.get_type_names();
        let leading_figures = if order_subject.figures.is_some() {
            order_subject.figures
        } else {
            take_figure_selection(tokens, type_names)?
        };
        if skip_advance_verb(tokens) || is_advance {
            let advance_order =
                take_advance_order(from_square, leading_figures, type_names, tokens)?;
            self.push_attack_and_advance(
                order_subject.match_square_with_specificity(from_square),
                None,
                advance_order,
            );
            return Ok(());
        }
        let attack_order = take_attack_order(
            from_square,
            leading_figures,
            type_names,
            self.name_resolver,
            tokens,
        )?;
        let figures_on_square = self.board.get_figures_on(from_square);
        if order_subject.are_squares_inferred
            && !attack_order.is_hold_only()
            && attack_order.figures.clamp_to(figures_on_square) != figures_on_square
        {
            return Err(Diagnostic::new(
                tokens.line_number(),
                SyntaxError::AmbiguousPartialSquareAttack {
                    parsed_attack: attack_order,
                    scenario_type_names: Box::new(*type_names),
                },
            ));
        }
        tokens.skip_phrase(&["and", "then"]);
        skip_negated_verb(tokens, &[ADVANCE_VERBS]);
        let follow_up_advance = match (tokens.skip_phrase(&["no"]), skip_advance_verb(tokens)) {
            (false, true) => take_advance_order(from_square, None, type_names, tokens)?,
            (true, false) => {
                return Err(make_expected_token_error(tokens, ExpectedToken::AdvanceKeyword));
            }
            _ => None,
        };
        self.push_attack_and_advance(
            order_subject.match_square_with_specificity(from_square),
            Some(attack_order),
            follow_up_advance,
        );
        Ok(())
    }

    pub fn read_mapping_form_order(
        &mut self,
        order_node: &YamlNode,
        diagnostics: &mut Diagnostics,
    ) -> Result<(), Diagnostic> {
        let (mut order_fields, type_names) =
            (FieldReader::new(order_node)?, self.scenario_config.get_type_names());
        let from_square = order_fields.require_field("from").and_then(read_square);
        let advance_destination_squares = read_squares(
            order_fields.get(if self.is_advance_list { "into" } else { "if-into" }),
            diagnostics,
        );
        let (figure_selection, line_number) = (
            read_figure_counts(&mut order_fields, type_names, diagnostics)
                .unwrap_or(FigureGroup::ALL_FIGURES_SELECTION),
            order_node.line_number,
        );
        if self.is_advance_list {
            order_fields.diagnose_unknown_keys(diagnostics);
            let advance_origin_square = from_square?;
            self.push_attack_and_advance(
                match_square_by_name(advance_origin_square),
                None,
                Some(Advance {
                    from_square: advance_origin_square,
                    allowed_destination_squares: advance_destination_squares,
                    figures: figure_selection,
                    line_number,
                }),
            );
            return Ok(());
        }
        let target_squares = read_squares(order_fields.get("at"), diagnostics);
        let disables_default_target =
            order_fields.read_field("hold", diagnostics, YamlNode::parse_bool).unwrap_or(false);
        let advance_node = order_fields.get("advance");
        order_fields.diagnose_unknown_keys(diagnostics);
        let (from_square, mut parsed_advance_order) = (from_square?, None);
        if advance_node.is_some() || !advance_destination_squares.is_empty() {
            let mut advance_tokens =
                TokenStream::new(advance_node.unwrap_or(&YamlNode::from_text(line_number, "")))?;
            parsed_advance_order =
                take_advance_order(from_square, None, type_names, &mut advance_tokens)?;
            parsed_advance_order.iter_mut().for_each(|advance_order| {
                advance_order.allowed_destination_squares.extend(&advance_destination_squares)
            });
            advance_tokens.expect_end()?;
        }
        let has_any_attack_field = disables_default_target
            || figure_selection != FigureGroup::ALL_FIGURES_SELECTION
            || !target_squares.is_empty();
        self.push_attack_and_advance(
            match_square_by_name(from_square),
            has_any_attack_field.then_some(Attack {
                target_squares,
                from_square,
                disables_default_target,
                figures: figure_selection,
                line_number,
            }),
            parsed_advance_order,
        );
        Ok(())
    }

    /// Adds an attack, an advance or both. An advance that comes with an attack defaults to that
    /// attack's figures and adjacent targets.
    fn push_attack_and_advance(
        &mut self,
        square_reference: MatchedPiece,
        attack_order: Option<Attack>,
        mut post_combat_advance: Option<Advance>,
    ) {
        if let Some((attack_order, advance_order)) =
            attack_order.as_ref().zip(post_combat_advance.as_mut())
        {
            if advance_order.figures == FigureGroup::ALL_FIGURES_SELECTION
                && !attack_order.is_hold_only()
            {
                advance_order.figures = attack_order.figures;
            }
            if advance_order.allowed_destination_squares.is_empty()
                && !attack_order.target_squares.is_empty()
            {
                let neighbouring_squares =
                    self.scenario_config.get_squares_within(attack_order.from_square, 1);
                advance_order.allowed_destination_squares.extend(
                    attack_order
                        .target_squares
                        .iter()
                        .filter(|&&target_square| neighbouring_squares.contains(target_square)),
                );
                post_combat_advance
                    .take_if(|advance_order| advance_order.allowed_destination_squares.is_empty());
            }
        }
        self.attacks.extend(attack_order.map(|attack_order| (square_reference, attack_order)));
        self.advances.extend(
            post_combat_advance.map(|advance_to_record| (square_reference, advance_to_record)),
        );
    }
}

fn match_square_by_name(square: Square) -> MatchedPiece {
    MatchedPiece { name: convert_square_to_identifier(square), specificity: NameSpecificity::Name }
}

/// Reads a square, or a type that is on exactly one enemy square, such as `the chief`.
fn take_target_square(
    name_resolver: &NameResolver,
    tokens: &mut TokenStream,
) -> Result<Square, Diagnostic> {
    if tokens.peek().and_then(Square::parse).is_none() && name_resolver.is_name_next(tokens) {
        return name_resolver
            .take_single_name(tokens, &[RelativeOwner::Enemy])
            .map(convert_identifier_to_square);
    }
    take_square(tokens)
}

fn read_squares(list_node: Option<&YamlNode>, diagnostics: &mut Diagnostics) -> Vec<Square> {
    let item_nodes = list_node.map(YamlNode::split_comma_items).unwrap_or_default();
    item_nodes
        .iter()
        .filter_map(|item_node| diagnostics.ok_or_record(read_square(item_node)))
        .collect()
}

fn take_attack_order(
    from_square: Square,
    leading_figures: Option<FigureGroup>,
    type_names: &TypeNames,
    name_resolver: &NameResolver,
    tokens: &mut TokenStream,
) -> Result<Attack, Diagnostic> {
    let raw_verb_text = tokens.peek_raw_text(1).to_owned();
    if tokens.skip_phrase(CHARGE_VERBS) {
        let target_square = take_target_square(name_resolver, tokens)?;
        return Err(Diagnostic::new(
            tokens.line_number(),
            SyntaxError::AmbiguousCharge { verb: raw_verb_text, from_square, target_square },
        ));
    } else if !raw_verb_text.to_lowercase().starts_with("hold") && skip_stay_phrase(tokens) {
        return Err(Diagnostic::new(
            tokens.line_number(),
            SyntaxError::AmbiguousStayInAttacks { verb: raw_verb_text, from_square },
        ));
    }
    let ends_in_preposition =
        tokens.iter().last().is_some_and(|last_token| TARGET_PREPOSITIONS.contains(&last_token));
    let mut disables_default_target =
        skip_negated_verb(tokens, &[ATTACK_VERBS, SHOOT_VERBS, FIGHT_VERBS]);
    let (mut target_squares, has_attack_verb) =
        (Vec::new(), !disables_default_target && skip_attack_verbs(tokens));
    let is_attack_terminator = |token: &str| {
        ["with", "and", "then", "hold", "holds"].contains(&token)
            || skip_advance_verb(&mut tokens.clone())
    };
    if has_attack_verb
        && tokens.peek().map_or(ends_in_preposition, |next_token| !is_attack_terminator(next_token))
    {
        target_squares.push(take_target_square(name_resolver, tokens)?);
    } else if !disables_default_target {
        // `c4-c5` under `attacks` can only be an attack.
        target_squares.extend(tokens.try_parse_next_token(Square::parse));
    }
    while !disables_default_target {
        let has_alternative = !target_squares.is_empty() && tokens.skip_phrase(&["else", "or"]);
        disables_default_target = (has_alternative || target_squares.is_empty())
            && tokens.skip_phrase(&["hold", "holds"]);
        if disables_default_target {
            tokens.skip_phrase(&["fire"]);
        } else if has_alternative {
            skip_attack_verbs(tokens);
            target_squares.push(take_target_square(name_resolver, tokens)?);
        } else {
            break;
        }
    }
    let is_selection_explicit = leading_figures.is_some() || tokens.peek() == Some("with");
    let figure_selection = if leading_figures.is_some() {
        leading_figures
    } else {
        take_figure_selection(tokens, type_names)?
    };
    if figure_selection.is_some() && !is_selection_explicit && tokens.peek().is_some() {
        return Err(Diagnostic::new(tokens.line_number(), SyntaxError::AmbiguousAttackFigures));
    }
    if !has_attack_verb
        && !disables_default_target
        && target_squares.is_empty()
        && figure_selection.is_none()
    {
        return Err(make_expected_token_error(tokens, ExpectedToken::CombatVerb));
    }
    Ok(Attack {
        target_squares,
        from_square,
        disables_default_target,
        figures: figure_selection.unwrap_or(FigureGroup::ALL_FIGURES_SELECTION),
        line_number: tokens.line_number(),
    })
}

/// Reads what follows `advance`: the figures and the destinations.
fn take_advance_order(
    from_square: Square,
    mut figure_selection: Option<FigureGroup>,
    type_names: &TypeNames,
    tokens: &mut TokenStream,
) -> Result<Option<Advance>, Diagnostic> {
    if tokens.skip_phrase(&["none", "no", "false"]) {
        return Ok(None);
    }
    tokens.skip_phrase(&["true", "yes"]);
    if figure_selection.is_none() {
        figure_selection = take_figure_selection(tokens, type_names)?;
    }
    // Reports append this phrase to every advance.
    let consume_if_it_can_phrase = |tokens: &mut TokenStream| tokens.skip_phrase(&["if-it-can"]);
    let (mut destination_squares, has_condition_phrase) =
        (Vec::new(), consume_if_it_can_phrase(tokens));
    // A square that is followed by more tokens starts the line's next order.
    let mut has_more_destinations = !has_condition_phrase
        && (tokens.skip_phrase(&["if"]) | tokens.skip_phrase(&["into", "to"])
            || tokens.remaining_count() == 1);
    while has_more_destinations {
        destination_squares.push(take_square(tokens)?);
        has_more_destinations = tokens.skip_phrase(&["or", "else"]);
    }
    if figure_selection.is_none() {
        figure_selection = take_figure_selection(tokens, type_names)?;
    }
    consume_if_it_can_phrase(tokens);
    Ok(Some(Advance {
        from_square,
        allowed_destination_squares: destination_squares,
        figures: figure_selection.unwrap_or(FigureGroup::ALL_FIGURES_SELECTION),
        line_number: tokens.line_number(),
    }))
}
