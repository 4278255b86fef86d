//! Moves from YAML.

use super::read_figures::{
    OrderSubject, convert_square_to_identifier, read_figure_counts, read_square, take_figure_kind,
    take_figure_selection, take_figure_selection_until, take_order_subject, take_square,
};
use crate::input::{Diagnostic, Diagnostics, FieldReader, TokenStream, YamlNode};
use crate::rules::{
    ADVANCE_VERBS, ALL_PIECES_KEYWORDS, BACKWARD_MOVE_KEYWORDS, FORWARD_MOVE_KEYWORDS, MOVE_VERBS,
    MatchedPiece, NameResolver, NameSpecificity, RETREAT_VERBS, SideColor,
    create_multiple_matches_diagnostic, keep_most_specific_orders, skip_stay_phrase,
};
use crate::rulesets::no_brain::model::{Board, FigureGroup, Move, Square, SyntaxError, TypeNames};

/// An offset in files to the east and ranks to the north.
type SquareOffset = (isize, isize);

pub struct MoveOrderReader<'a> {
    pub board: &'a Board,
    pub side: SideColor,
    pub is_hex_grid: bool,
    pub type_names: &'a TypeNames,
    pub name_resolver: &'a NameResolver,
    /// The move is `None` for a square that is ordered to stay.
    pub moves: Vec<(MatchedPiece, Option<Move>)>,
    /// The figures that are ordered to stay.
    pub staying_groups: Vec<(Square, FigureGroup)>,
}

/// Parses `c3c4`.
pub fn parse_square_pair(token: &str) -> Option<(Square, Square)> {
    let (from_square_name, to_square_name) = token.split_at_checked(2)?;
    Square::parse(from_square_name).zip(Square::parse(to_square_name))
}

impl MoveOrderReader<'_> {
    pub fn read_short_form_orders(&mut self, mut tokens: TokenStream) -> Result<(), Diagnostic> {
        if tokens.skip_phrase(&["none", "pass", "no-move", "no-moves"]) {
            return tokens.expect_end();
        }
        loop {
            tokens.skip_phrase(MOVE_VERBS);
            self.read_short_form_move(&mut tokens)?;
            match tokens.peek() {
                None => return Ok(()),
                Some("with") => return tokens.expect_end(),
                Some(_) => tokens.skip_phrase(&["and", "then"]),
            };
        }
    }

    fn read_short_form_move(&mut self, tokens: &mut TokenStream) -> Result<(), Diagnostic> {
        // In `advance c3`, the direction comes first.
        let leading_step_offset =
            tokens.skip_phrase(ADVANCE_VERBS).then_some((0, self.get_forward_rank_offset()));
        let (line_number, tokens_at_order_start) = (tokens.line_number(), tokens.clone());
        let mut lookahead_tokens = tokens.clone();
        let selected_figures = take_figure_selection(&mut lookahead_tokens, self.type_names)?;
        lookahead_tokens.skip_phrase(&["from"]);
        let (order_subject, destination_squares) =
            match lookahead_tokens.try_parse_next_token(parse_square_pair) {
                Some((from_square, to_square)) => {
                    *tokens = lookahead_tokens;
                    (
                        OrderSubject {
                            squares: vec![from_square],
                            figures: selected_figures,
                            are_squares_inferred: false,
                        },
                        vec![Some(to_square)],
                    )
                }
                None => {
                    let mut order_subject =
                        take_order_subject(tokens, self.type_names, self.name_resolver)?;
                    self.take_additional_subject_squares(tokens, &mut order_subject);
                    let destination_squares = self.take_destinations(
                        &tokens_at_order_start,
                        tokens,
                        &order_subject,
                        leading_step_offset,
                    )?;
                    (order_subject, destination_squares)
                }
            };
        let selected_figures = match order_subject.figures {
            Some(subject_figures) => Some(subject_figures),
            None => self.take_trailing_figures(tokens)?,
        };
        for (&from_square, to_square) in order_subject.squares.iter().zip(destination_squares) {
            let figure_selection = selected_figures.unwrap_or(FigureGroup::ALL_FIGURES_SELECTION);
            let square_reference = order_subject.match_square_with_specificity(from_square);
            if to_square.is_none() && square_reference.specificity == NameSpecificity::Name {
                self.staying_groups.push((
                    from_square,
                    figure_selection.clamp_to(self.board.get_figures_on(from_square)),
                ));
            }
            self.moves.push((
                square_reference,
                to_square.map(|to_square| Move {
                    from_square,
                    to_square,
                    figures: figure_selection,
                    line_number,
                }),
            ));
        }
        Ok(())
    }

    /// Reads the rest of `c3, d3 and e3 forward`. Without a direction, `c3, d3` is one move.
    fn take_additional_subject_squares(
        &self,
        tokens: &mut TokenStream,
        order_subject: &mut OrderSubject,
    ) {
        let (mut lookahead_tokens, mut additional_squares) = (tokens.clone(), Vec::new());
        while lookahead_tokens.peek_separator_text().contains(',')
            | lookahead_tokens.skip_phrase(&["and"])
        {
            let Some(additional_square) = lookahead_tokens.try_parse_next_token(Square::parse)
            else {
                return;
            };
            additional_squares.push(additional_square);
        }
        let mut predicate_tokens = lookahead_tokens.clone();
        predicate_tokens.skip_phrase(MOVE_VERBS);
        if order_subject.figures.is_none()
            && (skip_stay_phrase(&mut predicate_tokens)
                || self.take_direction_offset(&mut predicate_tokens) != Ok(None))
        {
            order_subject.squares.append(&mut additional_squares);
            *tokens = lookahead_tokens;
        }
    }

    fn get_forward_rank_offset(&self) -> isize {
        if self.side == SideColor::Red { 1 } else { -1 }
    }

    /// Reads the figures after a move. Without `with`, they must end the line.
    fn take_trailing_figures(
        &self,
        tokens: &mut TokenStream,
    ) -> Result<Option<FigureGroup>, Diagnostic> {
        // In `c3-c4, chief to d1`, the chief starts the next move.
        let is_next_move_start = |tokens: &TokenStream| {
            let mut lookahead_tokens = tokens.clone();
            lookahead_tokens.skip_phrase(&["the"]);
            let starts_with_order_subject =
                take_figure_kind(&mut lookahead_tokens, self.type_names).is_some()
                    || lookahead_tokens.skip_phrase(ALL_PIECES_KEYWORDS);
            lookahead_tokens.skip_phrase(MOVE_VERBS);
            starts_with_order_subject
                && (lookahead_tokens.skip_phrase(&["to"])
                    || skip_stay_phrase(&mut lookahead_tokens)
                    || self.take_direction_offset(&mut lookahead_tokens) != Ok(None))
        };
        let has_with_keyword = tokens.peek() == Some("with");
        let selected_figures =
            take_figure_selection_until(tokens, self.type_names, is_next_move_start)?;
        let is_ambiguous_next_token =
            |next_token: &str| !has_with_keyword || ["from", "to"].contains(&next_token);
        if selected_figures.is_some() && tokens.peek().is_some_and(is_ambiguous_next_token) {
            return Err(Diagnostic::new(tokens.line_number(), SyntaxError::AmbiguousMoveFigures));
        }
        Ok(selected_figures)
    }

    /// Reads where `order_subject` goes, and returns the destination of each of its squares.
    fn take_destinations(
        &self,
        tokens_at_order_start: &TokenStream,
        tokens: &mut TokenStream,
        order_subject: &OrderSubject,
        leading_step_offset: Option<SquareOffset>,
    ) -> Result<Vec<Option<Square>>, Diagnostic> {
        let tokens_after_subject = tokens.clone();
        if skip_stay_phrase(tokens) {
            // Under `attacks`, a bare `holds` means not to fight.
            let is_hold_verb = tokens_after_subject
                .peek()
                .is_some_and(|verb_token| verb_token.starts_with("hold"));
            if is_hold_verb
                && tokens_after_subject.remaining_count() == tokens.remaining_count() + 1
            {
                let raw_hold_verb = tokens_after_subject.peek_raw_text(1).into();
                return Err(Diagnostic::new(
                    tokens_at_order_start.line_number(),
                    SyntaxError::AmbiguousHoldInMoves { verb: raw_hold_verb },
                ));
            }
            return Ok(vec![None; order_subject.squares.len()]);
        }
        tokens.skip_phrase(MOVE_VERBS);
        let (direction_word, step_offset) =
            (tokens.peek_raw_text(1).to_owned(), self.take_direction_offset(tokens)?);
        let (direction_word, step_offset) = match step_offset {
            Some(_) => (direction_word, step_offset),
            None => (ADVANCE_VERBS[0].into(), leading_step_offset),
        };
        if step_offset.is_some()
            && !tokens.skip_phrase(&["one-square", "1-square", "one-hex", "1-hex"])
            && tokens.remaining_count() == 1
        {
            tokens.skip_phrase(&["1", "one"]);
        }
        let has_move_separator =
            leading_step_offset.is_some() && tokens.has_arrow_before_next_token();
        let has_destination_marker = tokens.skip_phrase(&["to", "into"]) || has_move_separator;
        let apply_step = |from_square: Square, (file_offset, rank_offset): SquareOffset| {
            let add_coordinate_offset = |file_or_rank_index: usize, coordinate_offset| {
                file_or_rank_index
                    .checked_add_signed(coordinate_offset)
                    .filter(|&coordinate| coordinate < 8)
            };
            let destination_coordinates = add_coordinate_offset(from_square.file(), file_offset)
                .zip(add_coordinate_offset(from_square.rank(), rank_offset));
            let make_off_board_error = || SyntaxError::MoveOffBoard {
                direction_word: direction_word.clone(),
                from_square,
            };
            destination_coordinates
                .map(|(file_index, rank_index)| Some(Square::new(file_index, rank_index)))
                .ok_or_else(|| {
                    Diagnostic::new(tokens_at_order_start.line_number(), make_off_board_error())
                })
        };
        match (step_offset.filter(|_| !has_destination_marker), &order_subject.squares[..]) {
            (Some(step_offset), origin_squares) => origin_squares
                .iter()
                .map(|&from_square| apply_step(from_square, step_offset))
                .collect(),
            (None, [_]) => Ok(vec![Some(take_square(tokens)?)]),
            (None, origin_squares) => {
                let origin_square_names: Vec<_> =
                    origin_squares.iter().copied().map(convert_square_to_identifier).collect();
                Err(create_multiple_matches_diagnostic(
                    tokens_at_order_start,
                    &tokens_after_subject,
                    &origin_square_names,
                ))
            }
        }
    }

    /// Reads a direction. Left and right are relative to the side's facing, as for `sweep`.
    fn take_direction_offset(
        &self,
        tokens: &mut TokenStream,
    ) -> Result<Option<SquareOffset>, Diagnostic> {
        let forward_rank_offset = self.get_forward_rank_offset();
        if tokens.skip_phrase(ADVANCE_VERBS) | tokens.skip_phrase(FORWARD_MOVE_KEYWORDS) {
            return Ok(Some((0, forward_rank_offset)));
        } else if tokens.skip_phrase(RETREAT_VERBS) || tokens.skip_phrase(BACKWARD_MOVE_KEYWORDS) {
            return Ok(Some((0, -forward_rank_offset)));
        }
        let raw_direction = tokens.peek_raw_text(1).to_owned();
        let step_offset = tokens.take_matching_phrase_value([
            ("north", (0, 1)),
            ("south", (0, -1)),
            ("east", (1, 0)),
            ("west", (-1, 0)),
            ("left", (-forward_rank_offset, 0)),
            ("right", (forward_rank_offset, 0)),
        ]);
        if self.is_hex_grid && step_offset.is_some_and(|(file_offset, _)| file_offset != 0) {
            return Err(Diagnostic::new(
                tokens.line_number(),
                SyntaxError::AmbiguousHexDirection { direction_word: raw_direction },
            ));
        }
        Ok(step_offset)
    }

    pub fn read_mapping_form_order(
        &mut self,
        order_node: &YamlNode,
        diagnostics: &mut Diagnostics,
    ) -> Result<(), Diagnostic> {
        let mut order_fields = FieldReader::new(order_node)?;
        let [from_square, to_square] = ["from", "to"].map(|square_field_key| {
            order_fields.require_field(square_field_key).and_then(read_square)
        });
        let figure_selection = read_figure_counts(&mut order_fields, self.type_names, diagnostics)
            .unwrap_or(FigureGroup::ALL_FIGURES_SELECTION);
        order_fields.diagnose_unknown_keys(diagnostics);
        let (from_square, to_square) = (from_square?, to_square?);
        let matched_origin_piece = MatchedPiece {
            name: convert_square_to_identifier(from_square),
            specificity: NameSpecificity::Name,
        };
        self.moves.push((
            matched_origin_piece,
            Some(Move {
                from_square,
                to_square,
                figures: figure_selection,
                line_number: order_node.line_number,
            }),
        ));
        Ok(())
    }

    /// Returns the moves, and the board after them, on which attacks name their figures. An illegal
    /// move is applied as far as it can be.
    pub fn into_moves_and_board(self, diagnostics: &mut Diagnostics) -> (Vec<Move>, Board) {
        let move_orders: Vec<_> =
            keep_most_specific_orders(self.moves).into_iter().flatten().collect();
        let mut board_after_moves = *self.board;
        for &Move { from_square, to_square, figures: figure_selection, line_number } in &move_orders
        {
            let is_stay_order_violated =
                |&(staying_square, staying_figures): &(Square, FigureGroup)| {
                    let figures_left_on_origin = board_after_moves.get_figures_on(from_square)
                        - figure_selection.clamp_to(self.board.get_figures_on(from_square));
                    staying_square == from_square
                        && staying_figures.clamp_to(figures_left_on_origin) != staying_figures
                };
            if self.staying_groups.iter().any(is_stay_order_violated) {
                diagnostics.add(Diagnostic::new(
                    line_number,
                    SyntaxError::MoveContradictsStay { from_square, to_square },
                ));
            }
            if self.board.get_occupied_squares(self.side).contains(from_square)
                && !self.board.get_occupied_squares(self.side.get_enemy()).contains(to_square)
            {
                let figures_to_move = figure_selection
                    .clamp_to(self.board.get_figures_on(from_square))
                    .clamp_to(board_after_moves.get_figures_on(from_square));
                board_after_moves.move_figures(self.side, from_square, to_square, figures_to_move);
            }
        }
        (move_orders, board_after_moves)
    }
}
