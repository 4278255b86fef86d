//! Who wrote the reports and each side's posts, where the thread names its authors.

use std::collections::{BTreeMap, BTreeSet};

use super::FirstTurnByLuck;
use super::posts::SubmissionPost;
use super::statements::{ReportStatement, StatementOrigin};
use super::thread::{Location, Thread};
use crate::format::{Ruling, SeatName};
use crate::game::{Audit, Incident};

/// A side, and the number of times that a ruling has replaced its player.
type SideAndReplacementCount = (SeatName, usize);

#[derive(Clone, Copy, PartialEq)]
pub enum PostAuthorRole<'a> {
    /// The side's usual author, or an author that the thread does not name.
    ExpectedSidePlayer,
    Host,
    /// The host, in a thread in which nobody else posts.
    HostAsSoleAuthor,
    OtherSidePlayer,
    UnexpectedAuthor {
        usual_author: &'a str,
    },
}

pub struct AuthorClassifier<'a> {
    thread: &'a Thread,
    host_author_name: Option<&'a str>,
    /// Everybody but the host who wrote a post.
    player_author_names: BTreeSet<&'a str>,
    /// Whether the host wrote every post.
    is_host_sole_author: bool,
    usual_author_by_side: BTreeMap<SideAndReplacementCount, &'a str>,
    /// The turn and side of each `replace` ruling.
    player_replacement_rulings: Vec<(u32, SeatName)>,
}

impl<'a> AuthorClassifier<'a> {
    pub fn new(
        thread: &'a Thread,
        file_audit: &Audit,
        statements: &[ReportStatement],
        posts: &[SubmissionPost],
        turn_by_recorded_luck: &FirstTurnByLuck,
    ) -> Self {
        let host_author_name = find_report_author(thread, statements, posts);
        let post_authors = posts.iter().map(|post| thread.get_author(post.location));
        let get_replacement_turn_and_side =
            |(turn_number, incident): &(u32, Incident)| match incident {
                Incident::Ruled { ruling: Ruling::Replace { side, .. }, .. } => {
                    Some((*turn_number, side.clone()))
                }
                _ => None,
            };
        let mut thread_authors = Self {
            thread,
            host_author_name,
            is_host_sole_author: post_authors
                .clone()
                .all(|post_author_name| post_author_name == host_author_name),
            player_author_names: post_authors
                .flatten()
                .filter(|&post_author_name| Some(post_author_name) != host_author_name)
                .collect(),
            usual_author_by_side: BTreeMap::new(),
            player_replacement_rulings: file_audit
                .incidents
                .iter()
                .filter_map(get_replacement_turn_and_side)
                .collect(),
        };
        thread_authors.usual_author_by_side =
            thread_authors.find_usual_authors(posts, turn_by_recorded_luck);
        thread_authors
    }

    /// For each side, finds who posted in the most turns, and then who had the most luck recorded.
    fn find_usual_authors(
        &self,
        posts: &[SubmissionPost],
        turn_by_recorded_luck: &FirstTurnByLuck,
    ) -> BTreeMap<SideAndReplacementCount, &'a str> {
        let mut turns_and_luck_counts = BTreeMap::<_, (BTreeSet<u32>, usize)>::new();
        for post in posts.iter().filter(|post| self.is_written_by_any_player(post.location)) {
            let (Some(author_name), Some(side), Some(turn_number)) =
                (self.thread.get_author(post.location), &post.side, post.turn_number)
            else {
                continue;
            };
            let (turn_numbers, recorded_luck_count) = turns_and_luck_counts
                .entry((self.get_side_and_replacement_count(side, turn_number), author_name))
                .or_default();
            turn_numbers.insert(turn_number);
            *recorded_luck_count += usize::from(post.has_recorded_luck(turn_by_recorded_luck));
        }
        let mut authors_by_activity: Vec<_> = turns_and_luck_counts.into_iter().collect();
        authors_by_activity
            .sort_by_key(|(_, (turn_numbers, luck_count))| (turn_numbers.len(), *luck_count));
        // A later entry replaces an earlier one with the same key.
        let mut usual_authors = BTreeMap::new();
        usual_authors.extend(
            authors_by_activity.into_iter().map(|(side_key_and_author, _)| side_key_and_author),
        );
        usual_authors
    }

    fn get_side_and_replacement_count(
        &self,
        side: &SeatName,
        turn_number: u32,
    ) -> SideAndReplacementCount {
        let earlier_replacements =
            self.player_replacement_rulings.iter().filter(|(ruling_turn, replaced_side)| {
                replaced_side == side && *ruling_turn < turn_number
            });
        (side.clone(), earlier_replacements.count())
    }

    /// Whether the text at `location` is known to be by an author of posts who is not the host.
    pub fn is_written_by_any_player(&self, location: Location) -> bool {
        self.thread
            .get_author(location)
            .is_some_and(|author_name| self.player_author_names.contains(author_name))
    }

    pub fn is_written_by_host(&self, location: Location) -> bool {
        self.host_author_name.is_some() && self.thread.get_author(location) == self.host_author_name
    }

    /// Compares the author of `post` with the player of `side` in turn `turn_number`.
    pub fn classify_author(
        &self,
        post: &SubmissionPost,
        side: &SeatName,
        turn_number: u32,
    ) -> PostAuthorRole<'a> {
        let Some(author_name) = self.thread.get_author(post.location) else {
            return PostAuthorRole::ExpectedSidePlayer;
        };
        let is_other_side_author = || {
            self.usual_author_by_side.iter().any(|((other_side, _), usual_author)| {
                other_side != side && *usual_author == author_name
            })
        };
        match self.usual_author_by_side.get(&self.get_side_and_replacement_count(side, turn_number))
        {
            // The judge's replies repeat orders, but never luck.
            _ if self.host_author_name == Some(author_name)
                && self.is_host_sole_author
                && post.posted_luck.is_some() =>
            {
                PostAuthorRole::HostAsSoleAuthor
            }
            _ if self.host_author_name == Some(author_name) => PostAuthorRole::Host,
            Some(&usual_author) if usual_author == author_name => {
                PostAuthorRole::ExpectedSidePlayer
            }
            _ if is_other_side_author() => PostAuthorRole::OtherSidePlayer,
            Some(&usual_author) => PostAuthorRole::UnexpectedAuthor { usual_author },
            None => PostAuthorRole::ExpectedSidePlayer,
        }
    }
}

/// Returns the author of the most reports. A player may paste a report above its orders, so
/// mails with no luck are counted first.
fn find_report_author<'a>(
    thread: &'a Thread,
    statements: &[ReportStatement],
    posts: &[SubmissionPost],
) -> Option<&'a str> {
    let posts_with_luck = posts.iter().filter(|post| post.posted_luck.is_some());
    let sources_with_luck: BTreeSet<_> =
        posts_with_luck.map(|post| post.location.source_index).collect();
    let mut report_counts = BTreeMap::<_, (usize, usize)>::new();
    for statement in statements.iter().filter(|statement| statement.is_turn_fingerprint()) {
        if let (StatementOrigin::Report, Some(author_name)) =
            (statement.origin, thread.get_author(statement.location))
        {
            let (count_without_luck, total_count) = report_counts.entry(author_name).or_default();
            *count_without_luck +=
                usize::from(!sources_with_luck.contains(&statement.location.source_index));
            *total_count += 1;
        }
    }
    report_counts
        .into_iter()
        .max_by_key(|&(_, author_counts)| author_counts)
        .map(|(author_name, _)| author_name)
}
