//! Squares, and selections of figures such as `with chief, 2 melee` or `with *MM`, in short forms.

use crate::input::{
    Diagnostic, Diagnostics, FieldReader, Keyword, OrderGrammar, PieceSpelling, TokenStream,
    YamlNode, find_closest_spelling, normalize_key,
};
use crate::rules::{
    ADVANCE_VERBS, Identifier, MatchedPiece, NameResolver, NameSpecificity, NamedPiece,
    RelativeOwner, SideColor,
};
use crate::rulesets::no_brain::model::{
    ADVANCE_SYNONYM_VERBS, Board, ExpectedToken, FIGURE_NOUNS, Figure, FigureGroup, ORDER_KEYWORDS,
    Square, SyntaxError, TypeNames, is_order_keyword,
};

/// Above a square's capacity, so that validation can cite the rule, but below the "all" count.
const MAX_PARSED_FIGURE_COUNT: u8 = 99;
const COUNTS_BY_WORD: [(&str, u8); 6] = [
    ("a", 1),
    ("one", 1),
    ("two", 2),
    ("three", 3),
    ("four", 4),
    ("all", FigureGroup::ALL_OF_KIND_WILDCARD),
];

/// Returns a resolver for the types of figure on `board`, in which a piece is an occupied square.
pub fn make_name_resolver(
    type_names: &TypeNames,
    board: &Board,
    own_side: SideColor,
) -> NameResolver {
    let list_pieces = |side: SideColor| {
        board.iter_figure_groups(side).map(move |(occupied_square, figure_group)| NamedPiece {
            type_names: figure_group
                .iter_kind_counts()
                .flat_map(|(figure_kind, _)| type_names.list_name_and_aliases(figure_kind))
                .map(Identifier::new_unchecked)
                .collect(),
            is_included_in_groups: true,
            ..NamedPiece::new(
                convert_square_to_identifier(occupied_square),
                RelativeOwner::from_sides(side, own_side),
            )
        })
    };
    // `archers` selects projectile figures, so it must not name a square of `horse-archers`.
    NameResolver::new(
        SideColor::ALL.iter().copied().flat_map(list_pieces).collect(),
        ORDER_KEYWORDS,
    )
    .without_partial_type_names()
}

/// A side's own squares are those that it occupies, and the empty ones that it could move to.
pub fn make_order_grammar(
    type_names: &TypeNames,
    board: &Board,
    is_hex_grid: bool,
) -> OrderGrammar {
    let mut grammar = ORDER_KEYWORDS.to_grammar();
    make_name_resolver(type_names, board, SideColor::Red)
        .add_to_grammar(&mut grammar, SideColor::Red);
    let unoccupied_squares =
        !(board.get_occupied_squares(SideColor::Red) | board.get_occupied_squares(SideColor::Blue));
    for unoccupied_square in unoccupied_squares.iter() {
        let sides_bordering_current_square = SideColor::ALL.iter().filter(|&&side| {
            board.get_occupied_squares(side).get_neighbours(is_hex_grid).contains(unoccupied_square)
        });
        for side_name in
            sides_bordering_current_square.map(|side| Some(side.name().into())).chain([None])
        {
            grammar.add_piece_spelling(PieceSpelling {
                hyphenated_name: unoccupied_square.to_string(),
                side_name,
                is_generic_name: false,
            });
        }
    }
    grammar
}

pub fn convert_square_to_identifier(square: Square) -> Identifier {
    Identifier::new_unchecked(&square.to_string())
}

/// Converts the name of a piece from [`make_name_resolver`].
pub fn convert_identifier_to_square(square_identifier: Identifier) -> Square {
    Square::parse(square_identifier.as_str()).unwrap_or_default()
}

/// Reads a verb for an advance, if one comes next.
pub fn skip_advance_verb(tokens: &mut TokenStream) -> bool {
    tokens.skip_phrase(ADVANCE_VERBS) || tokens.skip_phrase(ADVANCE_SYNONYM_VERBS)
}

/// Returns the error for finding the next token instead of `expected_token`.
pub fn make_expected_token_error(
    tokens: &TokenStream,
    expected_token: ExpectedToken,
) -> Diagnostic {
    tokens.create_unexpected_token_error(&expected_token.to_string())
}

pub fn take_square(tokens: &mut TokenStream) -> Result<Square, Diagnostic> {
    tokens.try_parse_next_token(Square::parse).ok_or_else(|| {
        let expected_square_diagnostic = make_expected_token_error(tokens, ExpectedToken::Square);
        let is_off_the_board = tokens.peek().is_some_and(|next_token| {
            next_token.starts_with(char::is_alphabetic) && next_token.ends_with(char::is_numeric)
        });
        if is_off_the_board {
            expected_square_diagnostic.with_rule_number("A1")
        } else {
            expected_square_diagnostic
        }
    })
}

pub fn read_square(square_node: &YamlNode) -> Result<Square, Diagnostic> {
    let mut tokens = TokenStream::new(square_node)?;
    let square = take_square(&mut tokens)?;
    tokens.expect_end().map(|()| square)
}

pub fn parse_figure_count(token: &str) -> Option<u8> {
    let spelled_out_figure_count = COUNTS_BY_WORD
        .iter()
        .find(|(number_word, _)| *number_word == token)
        .map(|&(_, figure_count)| figure_count);
    spelled_out_figure_count.or_else(|| {
        token.parse().ok().filter(|&figure_count| figure_count <= MAX_PARSED_FIGURE_COUNT)
    })
}

/// Reads the name or alias of a kind of figure, if one comes next.
pub fn take_figure_kind(tokens: &mut TokenStream, type_names: &TypeNames) -> Option<Figure> {
    tokens.take_matching_phrase_value(type_names.list_spellings())
}

/// Parses the board's symbols, as in `mmp` or `2m`. Those of added types can spell a keyword.
fn parse_figure_symbols(token: &str, type_names: &TypeNames) -> Option<FigureGroup> {
    if is_order_keyword(token) {
        return None;
    }
    let token_without_count_prefix = token
        .trim_start_matches(|possible_count_digit: char| possible_count_digit.is_ascii_digit());
    let count_per_symbol = match &token[..token.len() - token_without_count_prefix.len()] {
        "" => 1,
        count_digits => {
            parse_figure_count(count_digits).filter(|_| token_without_count_prefix.len() == 1)?
        }
    };
    let parse_symbol = |symbol: char| {
        Some(FigureGroup::from_single_kind(type_names.find_by_symbol(symbol)?, count_per_symbol))
    };
    token_without_count_prefix
        .chars()
        .map(parse_symbol)
        .reduce(|total_figures, figure_group| Some(total_figures? + figure_group?))?
}

/// Whether the chief's symbol comes before the next token. Attached to a word, `*` is emphasis.
fn is_chief_symbol_next(
    tokens: &TokenStream,
    type_names: &TypeNames,
    is_after_figure_symbol: bool,
) -> bool {
    let text_before_next_token = tokens.peek_separator_text();
    let is_figure_symbol_next = tokens
        .peek()
        .is_none_or(|next_token| parse_figure_symbols(next_token, type_names).is_some());
    text_before_next_token.contains('*')
        && (is_after_figure_symbol || !text_before_next_token.starts_with('*'))
        && (is_figure_symbol_next || !text_before_next_token.ends_with('*'))
}

/// Reads a selection of figures, if one comes next. A kind with no count is all of that kind.
pub fn take_figure_selection(
    tokens: &mut TokenStream,
    type_names: &TypeNames,
) -> Result<Option<FigureGroup>, Diagnostic> {
    take_figure_selection_until(tokens, type_names, |_| false)
}

/// [`take_figure_selection`], stopping where `is_next_order` finds that another order starts.
pub fn take_figure_selection_until(
    tokens: &mut TokenStream,
    type_names: &TypeNames,
    is_next_order: impl Fn(&TokenStream) -> bool,
) -> Result<Option<FigureGroup>, Diagnostic> {
    let has_with_keyword = tokens.skip_phrase(&["with"]);
    let (mut is_figure_required, mut is_after_figure_symbol, mut figure_selection) =
        (has_with_keyword, false, None::<FigureGroup>);
    loop {
        if has_with_keyword && is_chief_symbol_next(tokens, type_names, is_after_figure_symbol) {
            (figure_selection, is_figure_required) = (
                Some(
                    figure_selection.unwrap_or_default()
                        + FigureGroup::from_single_kind(Figure::Chief, 1),
                ),
                false,
            );
        }
        if !is_figure_required && is_next_order(tokens) {
            return Ok(figure_selection);
        }
        tokens.skip_phrase(&["the"]);
        let figure_count = tokens.try_parse_next_token(parse_figure_count);
        if figure_count == Some(FigureGroup::ALL_OF_KIND_WILDCARD) {
            tokens.skip_phrase(&["the"]);
        }
        let named_kind = take_figure_kind(tokens, type_names);
        let symbol_figures = tokens.try_parse_next_token(|token| {
            let count_prefixed_symbol = figure_count
                .filter(|_| token.len() == 1)
                .map(|figure_count| format!("{figure_count}{token}"));
            let uncounted_symbol_token = figure_count.is_none().then_some(token);
            parse_figure_symbols(
                count_prefixed_symbol
                    .as_deref()
                    .or(uncounted_symbol_token)
                    .filter(|_| has_with_keyword && named_kind.is_none())?,
                type_names,
            )
        });
        is_after_figure_symbol = symbol_figures.is_some();

        let current_term_figures = match (symbol_figures.ok_or(named_kind), figure_count) {
            (Ok(figure_group), _) => figure_group,
            // `all - chief` would otherwise be read as the chief alone.
            (Err(Some(Figure::Chief)), Some(FigureGroup::ALL_OF_KIND_WILDCARD)) => {
                return Err(Diagnostic::new(
                    tokens.line_number(),
                    SyntaxError::UnsupportedFigureExclusion,
                ));
            }
            (Err(Some(figure_kind)), _) => FigureGroup::from_single_kind(
                figure_kind,
                figure_count.unwrap_or(FigureGroup::ALL_OF_KIND_WILDCARD),
            ),
            (Err(None), Some(FigureGroup::ALL_OF_KIND_WILDCARD)) => {
                FigureGroup::ALL_FIGURES_SELECTION
            }
            (Err(None), None) if !is_figure_required => return Ok(figure_selection),
            _ => {
                let expected_kind_diagnostic =
                    make_expected_token_error(tokens, ExpectedToken::FigureKind);
                return Err(expected_kind_diagnostic.with_suggestion_or_choices(
                    tokens.peek().unwrap_or_default(),
                    &type_names.list_names(),
                ));
            }
        };
        tokens.skip_phrase(FIGURE_NOUNS);
        figure_selection = Some(figure_selection.unwrap_or_default() + current_term_figures);
        is_figure_required =
            tokens.skip_phrase(&["and"]) && !skip_advance_verb(&mut tokens.clone());
    }
}

/// Reads counts such as `melee: 2` from a mapping, if it has any.
pub fn read_figure_counts<'a>(
    figure_count_fields: &mut FieldReader<'a>,
    type_names: &'a TypeNames,
    diagnostics: &mut Diagnostics,
) -> Option<FigureGroup> {
    let read_count = |count_node: &YamlNode| match &*normalize_key(count_node.as_text()?) {
        "all" => Ok(FigureGroup::ALL_OF_KIND_WILDCARD),
        _ => count_node.parse_bool().map(u8::from).or_else(|_| {
            count_node
                .parse_integer_in_range(0..=MAX_PARSED_FIGURE_COUNT.into())
                .map(|figure_count| figure_count as u8)
        }),
    };
    let read_count_of_kind = |&figure_kind: &Figure| {
        Some(FigureGroup::from_single_kind(
            figure_kind,
            figure_count_fields.read_field(
                type_names.get_name(figure_kind).as_str(),
                diagnostics,
                read_count,
            )?,
        ))
    };
    type_names
        .get_kinds()
        .iter()
        .filter_map(read_count_of_kind)
        .reduce(|total_figures, figure_group| total_figures + figure_group)
}

/// The squares that an order applies to.
pub struct OrderSubject {
    pub squares: Vec<Square>,
    /// The figures that were named before or instead of a square.
    pub figures: Option<FigureGroup>,
    /// Whether the squares were found from a type or `all`.
    pub are_squares_inferred: bool,
}

impl OrderSubject {
    /// `all` has lower precedence than any order that names one of its squares.
    pub fn match_square_with_specificity(&self, square: Square) -> MatchedPiece {
        let is_all_keyword = self.are_squares_inferred && self.figures.is_none();
        MatchedPiece {
            name: convert_square_to_identifier(square),
            specificity: if is_all_keyword { NameSpecificity::All } else { NameSpecificity::Name },
        }
    }
}

/// Reads `c3`, `2 melee from c3`, or, with no square, `the chief` or `all`.
pub fn take_order_subject(
    tokens: &mut TokenStream,
    type_names: &TypeNames,
    name_resolver: &NameResolver,
) -> Result<OrderSubject, Diagnostic> {
    let mut name_lookahead_stream = tokens.clone();
    let subject_figures = take_figure_selection(tokens, type_names)?;
    let has_preposition =
        tokens.skip_phrase(&["from"]) || (subject_figures.is_some() && tokens.skip_phrase(&["in"]));
    let is_square_next =
        tokens.peek().is_some_and(|next_token| next_token.contains(char::is_numeric));
    if has_preposition
        || is_square_next
        || (subject_figures.is_none() && !name_resolver.is_name_next(tokens))
    {
        let subject_square = take_square(tokens).map_err(|square_diagnostic| {
            add_figure_kind_suggestion(square_diagnostic, tokens, type_names)
        })?;
        return Ok(OrderSubject {
            squares: vec![subject_square],
            figures: subject_figures,
            are_squares_inferred: false,
        });
    }
    // A number of figures can come from only one square.
    let has_count = name_lookahead_stream
        .try_parse_next_token(|token| {
            parse_figure_count(token)
                .filter(|&figure_count| figure_count != FigureGroup::ALL_OF_KIND_WILDCARD)
        })
        .is_some();
    let square_names = match has_count {
        true => vec![
            name_resolver.take_single_name(&mut name_lookahead_stream, &[RelativeOwner::Own])?,
        ],
        false => name_resolver
            .take_nonempty_piece_group(&mut name_lookahead_stream, &[RelativeOwner::Own])?,
    };
    if name_lookahead_stream.remaining_count() < tokens.remaining_count() {
        *tokens = name_lookahead_stream;
    }
    let subject_figures =
        subject_figures.filter(|&figure_group| figure_group != FigureGroup::ALL_FIGURES_SELECTION);
    Ok(OrderSubject {
        squares: square_names.into_iter().map(convert_identifier_to_square).collect(),
        figures: subject_figures,
        are_squares_inferred: true,
    })
}

fn add_figure_kind_suggestion(
    original_diagnostic: Diagnostic,
    tokens: &TokenStream,
    type_names: &TypeNames,
) -> Diagnostic {
    match find_closest_spelling(tokens.peek_raw_text(1), type_names.list_names()) {
        Some(suggested_name) => original_diagnostic.with_suggestion(suggested_name),
        None => original_diagnostic,
    }
}
