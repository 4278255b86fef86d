//! Selects which of the listed games count, and flags irregularities.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rayon::prelude::*;

use super::RawGameFile;
use super::error::StandingsError;
use super::remarks::{ExcludedGame, ExclusionReason, StandingsNote, StandingsWarning};
use crate::analysis::thread_audit::{AuditReportRenderer, Thread, find_posted_pending_messages};
use crate::dice::Digest;
use crate::format::{Log, ParentGameLink, SeatName};
use crate::game::{Comparison, Error, Game};

/// A game that has passed its audit.
pub struct AuditedGame {
    /// The path, as the user typed it.
    pub path: String,
    pub game: Game,
    exclusion_reason: Option<ExclusionReason>,
}

#[derive(Default)]
pub struct StandingsGamePartition {
    pub counted_games: Vec<AuditedGame>,
    pub excluded_games: Vec<ExcludedGame>,
    pub warnings: Vec<StandingsWarning>,
    pub notes: Vec<StandingsNote>,
}

impl AuditedGame {
    fn from_game_file(
        RawGameFile { path: game_path, file_name, read_result }: RawGameFile,
    ) -> Result<Self, ExcludedGame> {
        let create_excluded_game =
            |exclusion_reason| ExcludedGame { path: game_path.clone(), reason: exclusion_reason };
        let game_text = read_result
            .map_err(|error| create_excluded_game(ExclusionReason::Unreadable(Arc::new(error))))?;
        let (game, file_audit) = Log::parse(game_text)
            .and_then(|game_log| Game::audit(game_log, &file_name))
            .map_err(|audit_flaw| create_excluded_game(ExclusionReason::FailedAudit(audit_flaw)))?;
        let exclusion_reason = match game.is_practice() {
            true => Some(ExclusionReason::PracticeGame),
            false if game.has_practice_history() => Some(ExclusionReason::PracticeAncestor),
            false => (!file_audit.has_checked_rules).then_some(ExclusionReason::RulesUnavailable),
        };
        Ok(Self { path: game_path, game, exclusion_reason })
    }

    fn game_id(&self) -> Digest {
        self.game.log().game_id()
    }

    fn get_parent_game_link(&self) -> Option<&ParentGameLink> {
        self.game.header().parent_games.first()
    }

    /// Returns the turn of `earlier_game` that this game continues from, if that copy is unfinished and
    /// ends before that turn. The copy then neither confirms nor contradicts the claim.
    fn find_turn_missing_from_ancestor(&self, earlier_game: &Self) -> Option<u32> {
        let army_origins = self.game.header().imported_armies.iter().map(|imported_army| {
            (imported_army.origin.game_id, imported_army.origin.last_turn_number)
        });
        let ancestor_ids_and_turns = army_origins.chain(
            self.get_parent_game_link()
                .map(|parent_game| (parent_game.game_id, parent_game.last_closed_turn)),
        );
        let required_ancestor_turn_number = ancestor_ids_and_turns
            .filter(|&(game_id, _)| game_id == earlier_game.game_id())
            .map(|(_, turn_number)| turn_number)
            .min()?;
        (required_ancestor_turn_number > earlier_game.game.log().closed()
            && !earlier_game.game.is_over())
        .then_some(required_ancestor_turn_number)
    }

    /// Returns a note for each army, or position, that comes from a game not in `non_excluded_game_ids`.
    fn list_unchecked_ancestry_notes(
        &self,
        non_excluded_game_ids: &[Digest],
    ) -> Vec<StandingsNote> {
        let imported_armies = self.game.header().imported_armies.iter();
        let army_notes = imported_armies
            .filter(|imported_army| !non_excluded_game_ids.contains(&imported_army.origin.game_id))
            .map(|imported_army| StandingsNote::UncheckedArmy {
                game_path: self.path.clone(),
                side: imported_army.side.clone(),
            });
        let link_to_unlisted_parent = self
            .get_parent_game_link()
            .filter(|parent_game| !non_excluded_game_ids.contains(&parent_game.game_id));
        let position_note = link_to_unlisted_parent
            .map(|_| StandingsNote::UncheckedStartPosition { game_path: self.path.clone() });
        army_notes.chain(position_note).collect()
    }
}

/// The games that passed their audits.
#[derive(Default)]
struct AuditedGameRegistry {
    audited_games: Vec<AuditedGame>,
    indices_by_game_id: BTreeMap<Digest, usize>,
}

pub fn select_counted_games(
    game_files: Vec<RawGameFile>,
    thread_and_renderer: Option<(&Thread, &dyn AuditReportRenderer)>,
) -> Result<StandingsGamePartition, Error> {
    let (mut game_partition, mut game_registry) =
        (StandingsGamePartition::default(), AuditedGameRegistry::default());
    for audit_result in
        game_files.into_par_iter().map(AuditedGame::from_game_file).collect::<Vec<_>>()
    {
        match audit_result {
            Ok(audited_game) => game_partition
                .excluded_games
                .extend(game_registry.add_keeping_newer_copy(audited_game)?),
            Err(excluded_game) => game_partition.excluded_games.push(excluded_game),
        }
    }
    let exclusion_reasons: Vec<_> = game_registry
        .audited_games
        .par_iter()
        .map(|audited_game| game_registry.find_lineage_exclusion_reason(audited_game))
        .collect();
    for (audited_game, exclusion_reason) in
        game_registry.audited_games.iter_mut().zip(exclusion_reasons)
    {
        audited_game.exclusion_reason = exclusion_reason;
    }
    let non_excluded_games = game_registry
        .audited_games
        .iter()
        .filter(|audited_game| audited_game.exclusion_reason.is_none());
    let non_excluded_game_ids: Vec<_> = non_excluded_games.map(AuditedGame::game_id).collect();
    game_partition.warnings = game_registry.list_stale_copy_warnings();
    game_partition.warnings.extend(game_registry.list_resumption_warnings(thread_and_renderer)?);
    game_partition.warnings.extend(game_registry.exclude_duplicate_resumptions());
    for audited_game in game_registry.audited_games {
        match audited_game.exclusion_reason {
            Some(exclusion_reason) => game_partition
                .excluded_games
                .push(ExcludedGame { path: audited_game.path, reason: exclusion_reason }),
            None => game_partition.counted_games.push(audited_game),
        }
    }
    game_partition.warnings.extend(list_reused_army_warnings(&game_partition.counted_games));
    game_partition.notes = game_partition
        .counted_games
        .iter()
        .flat_map(|audited_game| audited_game.list_unchecked_ancestry_notes(&non_excluded_game_ids))
        .collect();
    Ok(game_partition)
}

impl AuditedGameRegistry {
    /// Adds `audited_game`. If another copy of its game is listed, keeps the newer and returns the older.
    fn add_keeping_newer_copy(
        &mut self,
        audited_game: AuditedGame,
    ) -> Result<Option<ExcludedGame>, Error> {
        let game_index = *self
            .indices_by_game_id
            .entry(audited_game.game_id())
            .or_insert(self.audited_games.len());
        let Some(existing_copy) = self.audited_games.get_mut(game_index) else {
            self.audited_games.push(audited_game);
            return Ok(None);
        };
        let comparison_result = existing_copy.game.compare(audited_game.game.log());
        let older_copy = match comparison_result
            .map_err(|audit_flaw| audited_game.game.to_audit_error(audit_flaw))?
        {
            Comparison::Behind { .. } => audited_game,
            Comparison::Ahead { .. } => std::mem::replace(existing_copy, audited_game),
            conflicting_comparison => {
                let duplicate_game_paths = [existing_copy.path.clone(), audited_game.path];
                let duplicate_game_error = StandingsError::DuplicateGame {
                    game_paths: duplicate_game_paths,
                    copy_comparison: conflicting_comparison,
                };
                return Err(Error::Domain(duplicate_game_error.into()));
            }
        };
        let exclusion_reason =
            ExclusionReason::OlderCopy { newer_copy_path: existing_copy.path.clone() };
        Ok(Some(ExcludedGame { path: older_copy.path, reason: exclusion_reason }))
    }

    fn get_game(&self, game_id: Digest) -> Option<&AuditedGame> {
        self.indices_by_game_id.get(&game_id).map(|&game_index| &self.audited_games[game_index])
    }

    /// Returns `audited_game`, the listed game that it resumes, and so on back to the oldest.
    fn list_lineage<'a>(
        &'a self,
        audited_game: &'a AuditedGame,
    ) -> impl Iterator<Item = &'a AuditedGame> {
        std::iter::successors(Some(audited_game), |descendant_game| {
            self.get_game(descendant_game.get_parent_game_link()?.game_id)
        })
    }

    /// Returns the first reason to exclude `audited_game` or a game that it resumes.
    fn find_lineage_exclusion_reason(&self, audited_game: &AuditedGame) -> Option<ExclusionReason> {
        self.list_lineage(audited_game).find_map(|ancestor_game| {
            let exclusion_reason = ancestor_game
                .exclusion_reason
                .clone()
                .or_else(|| self.find_ancestry_error(ancestor_game))?;
            if ancestor_game.game_id() == audited_game.game_id() {
                return Some(exclusion_reason);
            }
            let excluded_ancestor_path = ancestor_game.path.clone();
            Some(ExclusionReason::ResumesExcludedGame {
                earlier_game_path: excluded_ancestor_path,
                earlier_exclusion_reason: Box::new(exclusion_reason),
            })
        })
    }

    /// Returns the listed games that `audited_game` resumes or imports armies from, each once.
    fn list_direct_ancestor_games(
        &self,
        audited_game: &AuditedGame,
    ) -> impl Iterator<Item = &AuditedGame> {
        let mut seen_game_ids = BTreeSet::new();
        let ancestor_game_ids: Vec<_> = audited_game
            .game
            .header()
            .iter_ancestor_ids()
            .filter(|&game_id| seen_game_ids.insert(game_id))
            .collect();
        ancestor_game_ids.into_iter().filter_map(|game_id| self.get_game(game_id))
    }

    fn find_ancestry_error(&self, audited_game: &AuditedGame) -> Option<ExclusionReason> {
        let mut checkable_ancestor_games =
            self.list_direct_ancestor_games(audited_game).filter(|earlier_game| {
                audited_game.find_turn_missing_from_ancestor(earlier_game).is_none()
            });
        checkable_ancestor_games.find_map(|earlier_game| {
            match audited_game.game.check_ancestry(&earlier_game.game) {
                Ok(ancestor_comparison) if ancestor_comparison.is_consistent() => None,
                Ok(ancestor_comparison) => Some(ExclusionReason::InconsistentAncestry {
                    game_path: audited_game.path.clone(),
                    earlier_game_path: earlier_game.path.clone(),
                    ancestry_comparison: Box::new(ancestor_comparison),
                }),
                Err(audit_flaw) => Some(ExclusionReason::AncestryCheckFailed(audit_flaw)),
            }
        })
    }

    /// Flags each game that continues from a turn that the listed copy of the earlier game lacks.
    fn list_stale_copy_warnings(&self) -> Vec<StandingsWarning> {
        let create_warning = |later_game: &AuditedGame, earlier_game: &AuditedGame| {
            Some(StandingsWarning::AncestorCopyLacksTurn {
                required_turn_number: later_game.find_turn_missing_from_ancestor(earlier_game)?,
                descendant_game_path: later_game.path.clone(),
                earlier_game_path: earlier_game.path.clone(),
                last_closed_turn_number: earlier_game.game.log().closed(),
            })
        };
        let non_excluded_games = self
            .audited_games
            .iter()
            .filter(|audited_game| audited_game.exclusion_reason.is_none());
        non_excluded_games
            .flat_map(|later_game| {
                self.list_direct_ancestor_games(later_game)
                    .filter_map(move |earlier_game| create_warning(later_game, earlier_game))
            })
            .collect()
    }

    /// Flags each resumption that `verify` finds unproven, or that the thread contradicts.
    fn list_resumption_warnings(
        &self,
        thread_and_renderer: Option<(&Thread, &dyn AuditReportRenderer)>,
    ) -> Result<Vec<StandingsWarning>, Error> {
        let non_excluded_games: Vec<_> = self
            .audited_games
            .iter()
            .filter(|audited_game| audited_game.exclusion_reason.is_none())
            .collect();
        let find_known_dice_warning = |later_game: &&AuditedGame| {
            let earlier_game = self.get_game(later_game.get_parent_game_link()?.game_id)?;
            let ancestor_comparison = later_game.game.check_ancestry(&earlier_game.game).ok()?;
            matches!(ancestor_comparison, Comparison::Resumed { known_dice: Some(_), .. }).then(
                || StandingsWarning::ResumedWithKnownDice {
                    game_path: later_game.path.clone(),
                    earlier_game_path: earlier_game.path.clone(),
                    ancestry_comparison: Box::new(ancestor_comparison),
                },
            )
        };
        let mut warnings: Vec<_> =
            non_excluded_games.iter().filter_map(find_known_dice_warning).collect();
        if let Some((thread, report_renderer)) = thread_and_renderer {
            let checked_games: Vec<_> =
                non_excluded_games.iter().map(|audited_game| &audited_game.game).collect();
            for (game_index, message_location) in
                find_posted_pending_messages(&checked_games, thread, report_renderer)?
            {
                warnings.push(StandingsWarning::PendingMessageWasPosted {
                    game_path: non_excluded_games[game_index].path.clone(),
                    message_location,
                });
            }
        }
        Ok(warnings)
    }

    /// Of a game and its resumptions, one counts: a finished one, or else the one played furthest.
    /// Returns a flag for each game that was resumed more than once.
    fn exclude_duplicate_resumptions(&mut self) -> Vec<StandingsWarning> {
        let (mut sort_keys_by_battle, mut paths_by_parent_id) =
            (BTreeMap::new(), BTreeMap::<_, Vec<_>>::new());
        let indexed_games = self.audited_games.iter().enumerate();
        for (game_index, audited_game) in
            indexed_games.filter(|(_, audited_game)| audited_game.exclusion_reason.is_none())
        {
            let lineage_games: Vec<_> = self.list_lineage(audited_game).collect();
            let oldest_ancestor = lineage_games[lineage_games.len() - 1];
            let total_turn_count: u64 = lineage_games
                .iter()
                .map(|ancestor_game| u64::from(ancestor_game.game.log().closed()))
                .sum();
            let sort_key = (
                audited_game.game.is_over(),
                total_turn_count,
                lineage_games.len(),
                Reverse(game_index),
            );
            let battle_id = oldest_ancestor
                .get_parent_game_link()
                .map_or(oldest_ancestor.game_id(), |parent_game| parent_game.game_id);
            sort_keys_by_battle.entry(battle_id).or_insert_with(Vec::new).push(sort_key);
            if let Some(parent_game) = audited_game.get_parent_game_link() {
                paths_by_parent_id
                    .entry(parent_game.game_id)
                    .or_default()
                    .push(audited_game.path.clone());
            }
        }
        for mut sort_keys in sort_keys_by_battle.into_values() {
            sort_keys.sort();
            let Some((.., Reverse(counted_game_index))) = sort_keys.pop() else { continue };
            for (.., Reverse(game_index)) in sort_keys {
                let counted_game_path = self.audited_games[counted_game_index].path.clone();
                self.audited_games[game_index].exclusion_reason =
                    Some(ExclusionReason::DuplicateResumption { counted_game_path });
            }
        }
        let repeated_resumptions =
            paths_by_parent_id.into_values().filter(|game_paths| game_paths.len() > 1);
        repeated_resumptions
            .map(|game_paths| StandingsWarning::RepeatedResumption { game_paths })
            .collect()
    }
}

fn list_reused_army_warnings(audited_games: &[AuditedGame]) -> Vec<StandingsWarning> {
    let mut game_paths_by_army = BTreeMap::<_, Vec<_>>::new();
    for audited_game in audited_games {
        for army_origin in audited_game
            .game
            .header()
            .imported_armies
            .iter()
            .map(|imported_army| &imported_army.origin)
        {
            game_paths_by_army
                .entry((army_origin.game_id, &army_origin.source_side))
                .or_default()
                .push(audited_game.path.clone());
        }
    }
    let create_warning =
        |((source_game_id, side), game_paths): ((Digest, &SeatName), Vec<String>)| {
            let source_game =
                audited_games.iter().find(|audited_game| audited_game.game_id() == source_game_id);
            let source_game_path = source_game.map(|audited_game| audited_game.path.clone());
            StandingsWarning::ReusedArmy {
                source_side: side.clone(),
                source_game_id,
                source_game_path,
                game_paths,
            }
        };
    game_paths_by_army
        .into_iter()
        .filter(|(_, game_paths)| game_paths.len() > 1)
        .map(create_warning)
        .collect()
}
