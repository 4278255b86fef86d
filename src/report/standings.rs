//! The standings as a report.

use serde::Serialize;

use super::next_steps::describe_pending_actions;
use crate::analysis::{AwaitedSeat, CountedGame, PlayerTotals, Standings, list_awaited_seats};
use crate::dice::Digest;
use crate::document::{Document, DocumentBlock, DocumentTable, format_count, sanitize_user_text};
use crate::format::{Fingerprint, SeatName};

/// The standings with their display text. Serializes to the JSON output of `standings`.
#[derive(Serialize)]
pub struct StandingsReport<'a> {
    /// Sorted by rank, and then by name.
    #[serde(rename = "players")]
    player_rows: Vec<StandingsRow<'a>>,
    #[serde(rename = "games")]
    counted_game_summaries: Vec<CountedGameSummary<'a>>,
    #[serde(rename = "not_counted")]
    excluded_games: Vec<ExcludedGameSummary<'a>>,
    #[serde(rename = "flags")]
    warning_messages: Vec<String>,
    #[serde(rename = "notes")]
    note_messages: Vec<String>,
}

#[derive(Serialize)]
struct StandingsRow<'a> {
    #[serde(rename = "name")]
    player_name: String,
    #[serde(flatten)]
    player_totals: &'a PlayerTotals,
}

#[derive(Serialize)]
struct CountedGameSummary<'a> {
    #[serde(rename = "file")]
    game_path: &'a str,
    game_id: Digest,
    #[serde(rename = "fingerprint")]
    last_turn_fingerprint: Fingerprint,
    /// In seat order, by their names in the table.
    #[serde(rename = "players")]
    player_names: Vec<String>,
    #[serde(rename = "over")]
    is_over: bool,
    #[serde(rename = "awarded")]
    is_decided_by_organiser: bool,
    #[serde(rename = "winner")]
    winning_side: Option<&'a SeatName>,
    #[serde(rename = "awaiting")]
    awaited_seats: Vec<AwaitedSeat>,
    /// How the game ended, or its pending actions.
    #[serde(rename = "words")]
    status_text: String,
}

#[derive(Serialize)]
struct ExcludedGameSummary<'a> {
    #[serde(rename = "file")]
    game_path: &'a str,
    #[serde(rename = "why")]
    reason: String,
}

impl<'a> CountedGameSummary<'a> {
    fn new(
        CountedGame {
            path: game_path,
            game,
            player_ids,
            is_decided_by_organiser: is_awarded,
            winning_side,
        }: &'a CountedGame,
    ) -> Self {
        let player_names: Vec<_> = player_ids.iter().map(ToString::to_string).collect();
        let mut status_text = describe_pending_actions(game);
        if *is_awarded {
            let winning_side_and_player_name = game
                .iter_side_names()
                .zip(&player_names)
                .find(|&(side, _)| Some(side) == winning_side.as_ref());
            let award_recipient_text = winning_side_and_player_name
                .map_or("as a draw".into(), |(_, player_name)| {
                    format!("to {}", sanitize_user_text(player_name))
                });
            status_text = format!(
                "Awarded {award_recipient_text} by the organiser, and not played out. {status_text}"
            );
        }
        Self {
            game_path,
            game_id: game.log().game_id(),
            last_turn_fingerprint: game.log().compute_fingerprint(game.log().closed()),
            player_names,
            is_over: game.is_over(),
            is_decided_by_organiser: *is_awarded,
            winning_side: winning_side.as_ref(),
            awaited_seats: list_awaited_seats(game),
            status_text,
        }
    }
}

impl<'a> StandingsReport<'a> {
    pub fn new(standings: &'a Standings) -> Self {
        let unsorted_rows = standings.player_totals.iter().map(|(player_id, player_totals)| {
            StandingsRow { player_name: player_id.to_string(), player_totals }
        });
        let mut player_rows: Vec<_> = unsorted_rows.collect();
        player_rows.sort_by_cached_key(|player_row| {
            (player_row.player_totals.get_ranking_sort_key(), player_row.player_name.to_lowercase())
        });
        let excluded_games =
            standings.excluded_games.iter().map(|excluded_game| ExcludedGameSummary {
                game_path: &excluded_game.path,
                reason: excluded_game.reason.to_string(),
            });
        Self {
            player_rows,
            counted_game_summaries: standings
                .counted_games
                .iter()
                .map(CountedGameSummary::new)
                .collect(),
            excluded_games: excluded_games.collect(),
            warning_messages: standings.warnings.iter().map(ToString::to_string).collect(),
            note_messages: standings.notes.iter().map(ToString::to_string).collect(),
        }
    }

    pub fn to_document(&self) -> Document {
        let mut document = Document::default();
        document.add_block(DocumentBlock::Title(format!(
            "Standings · {}",
            format_count(self.counted_game_summaries.len(), "game", "games")
        )));
        if self.player_rows.is_empty() {
            document.add_text("No game counts.");
        } else {
            let column_headers =
                vec!["Player", "Played", "Won", "Drawn", "Lost", "Inflicted", "Suffered", "Open"];
            document.add_block(DocumentBlock::Table(DocumentTable {
                column_headings: column_headers,
                rows: self.player_rows.iter().map(format_player_row).collect(),
            }));
            document.add_text(
                "A win counts as two draws. Ties are broken by losses inflicted minus losses \
                 suffered, in figures or units.",
            );
        }
        document.add_list(
            "Flagged:",
            self.warning_messages
                .iter()
                .map(|warning_message| sanitize_user_text(warning_message))
                .collect(),
        );
        let list_game_lines = |is_game_included: fn(&&CountedGameSummary) -> bool| {
            self.counted_game_summaries
                .iter()
                .filter(is_game_included)
                .map(format_game_line)
                .collect()
        };
        document.add_list("Finished:", list_game_lines(|game_summary| game_summary.is_over));
        document.add_list(
            "Awarded:",
            list_game_lines(|game_summary| game_summary.is_decided_by_organiser),
        );
        document.add_list(
            "Open:",
            list_game_lines(|game_summary| {
                !game_summary.is_over && !game_summary.is_decided_by_organiser
            }),
        );
        let exclusion_lines = self.excluded_games.iter().map(|excluded_game| {
            format!("{}: {}", sanitize_user_text(excluded_game.game_path), excluded_game.reason)
        });
        document.add_list("Not counted:", exclusion_lines.collect());
        document.add_list("Notes:", self.note_messages.clone());
        document
    }
}

fn format_player_row(StandingsRow { player_name, player_totals }: &StandingsRow) -> Vec<String> {
    let PlayerTotals {
        played_game_count: played_count,
        win_count,
        draw_count,
        defeat_count,
        organiser_decided_game_count: awarded_count,
        inflicted_piece_loss_count,
        suffered_piece_loss_count,
        open_game_count,
        awaiting_game_paths,
    } = player_totals;
    let format_subtotal_suffix = |subtotal_game_count: u32, subtotal_label: &str| {
        if subtotal_game_count > 0 {
            format!(" ({subtotal_game_count} {subtotal_label})")
        } else {
            String::new()
        }
    };
    let mut cells = vec![
        sanitize_user_text(player_name),
        format!("{played_count}{}", format_subtotal_suffix(*awarded_count, "by award")),
    ];
    cells.extend(
        [
            win_count,
            draw_count,
            defeat_count,
            inflicted_piece_loss_count,
            suffered_piece_loss_count,
        ]
        .map(u32::to_string),
    );
    cells.push(format!(
        "{open_game_count}{}",
        format_subtotal_suffix(awaiting_game_paths.len() as u32, "owed")
    ));
    cells
}

fn format_game_line(game_summary: &CountedGameSummary) -> String {
    let player_names: Vec<_> = game_summary
        .player_names
        .iter()
        .map(|player_name| sanitize_user_text(player_name))
        .collect();
    format!(
        "{}, {}. {}",
        sanitize_user_text(game_summary.game_path),
        player_names.join(" against "),
        game_summary.status_text
    )
}
