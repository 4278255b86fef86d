//! What a thread shows, before any of it is compared with a turn's records.

mod authors;
mod copies;
mod hidden_posts;
mod luck_search;
mod namesakes;
mod posts;
mod statements;
mod thread;
mod timeline;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;

use rayon::prelude::*;

pub use self::authors::{AuthorClassifier, PostAuthorRole};
use self::copies::AttachedRecords;
pub use self::hidden_posts::UnparsedLuckPost;
use self::hidden_posts::{LuckLine, find_luck_lines, iter_prefix_matching_luck};
use self::luck_search::index_lines_by_recorded_luck;
use self::namesakes::remove_same_name_game_statements;
pub use self::posts::SubmissionPost;
use self::posts::{SourcePosts, find_posts};
pub use self::statements::{
    ReportStatement, ReportedOrdersForm, StatementKind, StatementOrigin, find_statements,
};
pub use self::thread::{DisplayableThreadLocation, Location, Thread};
pub use self::timeline::{MAIL_TRANSIT_SECONDS, MailChronology, Timeline};
use crate::dice::Luck;
use crate::game::{Audit, Error, Game};
use crate::input::Lexicon;
use crate::session::attach_mail_files_to_submission;

/// The turn of first use of each luck in a game file.
pub type FirstTurnByLuck<'a> = BTreeMap<&'a str, u32>;

pub struct Evidence<'a> {
    pub thread: &'a Thread,
    pub timeline: Timeline,
    pub authors: AuthorClassifier<'a>,
    pub attached_records: AttachedRecords,
    pub turn_by_recorded_luck: FirstTurnByLuck<'a>,
    /// The replies that contain only `submit: yes`.
    pub submit_yes_posts: Vec<SubmissionPost>,
    /// Whether another game of the same name has reports that are not shown to be apart from this one's.
    pub has_same_name_game: bool,
    /// Oldest first, as far as that is known.
    posts: Vec<SubmissionPost>,
    /// A post or a statement that matches no closed turn is under the open turn.
    post_indices_by_turn: BTreeMap<u32, Vec<usize>>,
    /// For a mail that replies to the answer to some posts, the turn numbers that they state.
    ancestor_post_turns_by_source: BTreeMap<usize, Vec<Option<u32>>>,
    post_indices_by_luck: BTreeMap<Luck, Vec<usize>>,
    statements_by_turn: BTreeMap<u32, Vec<ReportStatement>>,
    unparsed_posts_by_turn: BTreeMap<u32, Vec<UnparsedLuckPost>>,
    /// Computed only if some recorded luck is in no post.
    line_locations_by_luck: OnceLock<BTreeMap<String, Vec<Location>>>,
}

impl<'a> Evidence<'a> {
    /// # Errors
    /// If a source exceeds a limit, or is a game file.
    pub fn collect(
        game: &'a Game,
        file_audit: &Audit,
        thread: &'a Thread,
        related_games: &[&Game],
    ) -> Result<Self, Error> {
        let turn_by_recorded_luck: FirstTurnByLuck = game
            .log
            .iter_luck_values()
            .map(|(turn_number, luck_text)| (luck_text, turn_number))
            .collect();
        let lexicon = game.get_turn_lexicon(&game.open_turn);
        let items_per_source: Vec<_> = (0..thread.sources.len())
            .into_par_iter()
            .map(|source_index| {
                extract_source_evidence(
                    game,
                    thread,
                    source_index,
                    &lexicon,
                    &turn_by_recorded_luck,
                )
            })
            .collect();
        // The first source's buffers are reused, since it is often a whole thread.
        let mut items_per_source = items_per_source.into_iter();
        let SourceEvidenceItems { mut statements, mut posts, mut luck_lines, mut other_games_luck } =
            items_per_source.next().transpose()?.unwrap_or_default();
        for source_items in items_per_source {
            let source_items = source_items?;
            statements.extend(source_items.statements);
            posts.extend(source_items.posts);
            luck_lines.extend(source_items.luck_lines);
            other_games_luck.extend(source_items.other_games_luck);
        }
        statements.retain(|statement| {
            !related_games.iter().any(|related_game| statement.is_in_report_of_game(related_game))
                || statement.is_in_report_of_game(game)
        });
        let mut submit_yes_posts: Vec<_> =
            posts.extract_if(.., |post| post.submission.has_only_submit_key()).collect();
        submit_yes_posts.retain(|post| post.submission.get_submit_flag() == Some(true));
        // A line such as "Moves: none" in the judge's reply is not a submission.
        posts.retain(|post| {
            post.turn_number.is_some() || post.side.is_some() || post.posted_luck.is_some()
        });
        let author_classifier =
            AuthorClassifier::new(thread, file_audit, &statements, &posts, &turn_by_recorded_luck);
        for statement in &mut statements {
            if statement.origin == StatementOrigin::Report
                && author_classifier.is_written_by_any_player(statement.location)
            {
                statement.origin = StatementOrigin::UnquotedNonReportText;
            }
        }
        let timeline =
            Timeline::new(thread, &author_classifier, &statements, &posts, &turn_by_recorded_luck);
        let has_same_name_game = remove_same_name_game_statements(game, &timeline, &mut statements);
        // Unlike `sort_by_key`, this needs no buffer of posts, which are large.
        posts.sort_by_cached_key(|post| timeline.get_sort_key(post.location));
        let mut evidence = Self {
            thread,
            timeline,
            authors: author_classifier,
            attached_records: AttachedRecords::collect(game, thread)?,
            turn_by_recorded_luck,
            submit_yes_posts,
            posts,
            post_indices_by_turn: BTreeMap::new(),
            ancestor_post_turns_by_source: BTreeMap::new(),
            post_indices_by_luck: BTreeMap::new(),
            statements_by_turn: BTreeMap::new(),
            unparsed_posts_by_turn: BTreeMap::new(),
            line_locations_by_luck: OnceLock::new(),
            has_same_name_game,
        };
        evidence.build_indices(statements, game.open_turn.number);
        evidence.collect_unparsed_luck_posts(luck_lines, &other_games_luck);
        Ok(evidence)
    }

    fn build_indices(&mut self, statements: Vec<ReportStatement>, open_turn_number: u32) {
        for statement in statements {
            let turn_number = statement.turn_number.min(open_turn_number);
            self.statements_by_turn.entry(turn_number).or_default().push(statement);
        }
        for (post_index, post) in self.posts.iter().enumerate() {
            let turn_number = post
                .turn_number
                .filter(|turn_number| (1..open_turn_number).contains(turn_number))
                .unwrap_or(open_turn_number);
            self.post_indices_by_turn.entry(turn_number).or_default().push(post_index);
            let answer_locations = self.timeline.iter_replies(post.location);
            for follow_up_location in answer_locations
                .flat_map(|answer_location| self.timeline.iter_replies(answer_location))
            {
                self.ancestor_post_turns_by_source
                    .entry(follow_up_location.source_index)
                    .or_default()
                    .push(post.turn_number);
            }
            if let Some(luck_text) = &post.posted_luck {
                self.post_indices_by_luck.entry(luck_text.clone()).or_default().push(post_index);
            }
        }
    }

    fn collect_unparsed_luck_posts(
        &mut self,
        luck_lines: Vec<LuckLine>,
        other_games_luck: &[Luck],
    ) {
        let other_games_luck: BTreeSet<_> = other_games_luck.iter().map(Luck::as_str).collect();
        let all_posted_luck_texts: BTreeSet<_> =
            self.post_indices_by_luck.keys().map(Luck::as_str).collect();
        // Only an earlier post can be quoted, so the host cannot explain a line by posting it again.
        let is_in_or_after_matching_post = |luck_line: &LuckLine| {
            let mut posts_with_matching_luck =
                iter_prefix_matching_luck(&luck_line.luck_text, &all_posted_luck_texts)
                    .flat_map(Luck::normalize)
                    .flat_map(|quoted_luck| self.iter_posts_matching_luck_text(&quoted_luck));
            posts_with_matching_luck.any(|post| {
                let post_contains_luck_line = post.location.source_index
                    == luck_line.location.source_index
                    && (post.location.line_number..=post.get_last_line_number())
                        .contains(&luck_line.location.line_number);
                post_contains_luck_line
                    || !self.timeline.is_before(luck_line.location, post.location)
            })
        };
        let luck_lines_outside_posts: Vec<_> = luck_lines
            .into_iter()
            .filter(|luck_line| !is_in_or_after_matching_post(luck_line))
            .collect();
        for luck_line in luck_lines_outside_posts {
            let names_other_game =
                iter_prefix_matching_luck(&luck_line.luck_text, &other_games_luck).next().is_some();
            let turn_unrecognized_posts =
                self.unparsed_posts_by_turn.entry(luck_line.turn_number).or_default();
            turn_unrecognized_posts.push(UnparsedLuckPost { luck_line, names_other_game });
        }
    }

    /// Returns the location of each line that has `target_luck`, in a post or not.
    pub fn locate_luck_in_thread(&self, target_luck: &Luck) -> &[Location] {
        let locations_by_luck = self
            .line_locations_by_luck
            .get_or_init(|| index_lines_by_recorded_luck(self.thread, &self.turn_by_recorded_luck));
        locations_by_luck.get(target_luck.as_str()).map_or(&[], Vec::as_slice)
    }

    pub fn get_unparsed_luck_posts(&self, turn_number: u32) -> &[UnparsedLuckPost] {
        self.unparsed_posts_by_turn.get(&turn_number).map_or(&[], Vec::as_slice)
    }

    pub fn get_turn_statements(&self, turn_number: u32) -> &[ReportStatement] {
        self.statements_by_turn.get(&turn_number).map_or(&[], Vec::as_slice)
    }

    pub fn iter_turn_posts(&self, turn_number: u32) -> impl Iterator<Item = &SubmissionPost> {
        let post_indices = self.post_indices_by_turn.get(&turn_number).into_iter().flatten();
        post_indices.map(|&post_index| &self.posts[post_index])
    }

    /// Whether the mail at `mail_location` replies to the answer to orders for a turn before `turn_number`.
    pub fn is_follow_up_to_earlier_turn(&self, mail_location: Location, turn_number: u32) -> bool {
        self.ancestor_post_turns_by_source.get(&mail_location.source_index).is_some_and(
            |followed_up_turns| {
                followed_up_turns.iter().all(|stated_turn| {
                    stated_turn.is_some_and(|stated_turn| stated_turn < turn_number)
                })
            },
        )
    }

    /// Returns every post that has `target_luck`, whichever turn and side it names.
    pub fn iter_posts_matching_luck_text(
        &self,
        target_luck: &Luck,
    ) -> impl Iterator<Item = &SubmissionPost> + use<'_, 'a> {
        let post_indices = self.post_indices_by_luck.get(target_luck).into_iter().flatten();
        post_indices.map(|&post_index| &self.posts[post_index])
    }
}

#[derive(Default)]
struct SourceEvidenceItems {
    statements: Vec<ReportStatement>,
    posts: Vec<SubmissionPost>,
    luck_lines: Vec<LuckLine>,
    other_games_luck: Vec<Luck>,
}

fn extract_source_evidence(
    game: &Game,
    thread: &Thread,
    source_index: usize,
    lexicon: &Lexicon,
    turn_by_recorded_luck: &FirstTurnByLuck,
) -> Result<SourceEvidenceItems, Error> {
    let (input_source, segments) =
        (&thread.sources[source_index], thread.list_segments(source_index));
    let (source_statements, source_posts) = rayon::join(
        || find_statements(game, thread, source_index),
        || find_posts(game, &segments, lexicon, turn_by_recorded_luck),
    );
    let (mut statements, SourcePosts { mut posts, mut other_games_luck }) =
        (source_statements.statements, source_posts?);
    if !input_source.attached_files.is_empty() {
        let mail_parts_with_orders: Vec<_> =
            posts.iter().map(|post| post.submission.extracted_source().name.clone()).collect();
        for SubmissionPost { submission, trimmed_submission, .. } in &mut posts {
            for submission in [submission].into_iter().chain(trimmed_submission.as_deref_mut()) {
                attach_mail_files_to_submission(input_source, &mail_parts_with_orders, submission);
            }
        }
    }
    // A reply to another game's report is for that game, unless it names this one.
    let is_mail_of_other_game =
        input_source.mail.is_some() && source_statements.is_about_another_game;
    let other_games_posts =
        posts.extract_if(.., |post| is_mail_of_other_game && !post.submission.has_game_name());
    other_games_luck.extend(other_games_posts.flat_map(|post| post.posted_luck));
    let luck_lines = segments.iter().flat_map(find_luck_lines).collect();
    let is_single_message = input_source.mail.is_some()
        || (posts.len() == 1
            && statements.iter().all(|statement| statement.origin == StatementOrigin::Quotation));
    let body_post_count = posts.partition_point(|post| post.location.line_number > 0);
    let is_line_inside_post = |candidate_line_number: u32| {
        let post_count_before_line = posts[..body_post_count]
            .partition_point(|post| post.location.line_number <= candidate_line_number);
        posts[..post_count_before_line]
            .last()
            .is_some_and(|post| candidate_line_number <= post.get_last_line_number())
    };
    // Inside a post it is the player's `say`.
    statements.retain(|statement| {
        statement.origin == StatementOrigin::Report
            || !is_line_inside_post(statement.location.line_number)
    });
    statements
        .iter_mut()
        .for_each(|statement| statement.is_source_single_message = is_single_message);
    Ok(SourceEvidenceItems { statements, posts, luck_lines, other_games_luck })
}
