//! Compares two game files.

use std::fmt::Display;

use serde::{Serialize, Serializer};

use super::Game;
use super::campaign::verify_imported_army;
use super::error::{ArmyOriginError, Fork, MergeError};
use super::pending::PendingActions;
use crate::format::{ActionKind, Flaw, GameKind, Log, ParentGameLink, Seat, SeatName, SeatRole};

/// The relation of a second game file to a first, which has passed its audit.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "verdict", rename_all = "kebab-case")]
pub enum Comparison {
    /// Both files have exactly the same records.
    Same,
    /// The second has `turn_count` more turns or, if that is 0, more records in the open turn.
    Ahead {
        /// The difference in closed turns.
        #[serde(rename = "turns")]
        turn_count: u32,
    },
    /// The first has `turn_count` more turns or, if that is 0, more records in the open turn.
    Behind {
        /// The difference in closed turns.
        #[serde(rename = "turns")]
        turn_count: u32,
    },
    /// Each has records of the open turn that the other lacks, and they merge without conflict.
    #[serde(rename = "crossed")]
    Mergeable,
    /// The files have conflicting records, and cannot be merged.
    Fork(Fork),
    /// One resumes the other after `turn`, and lists the abandoned pending actions correctly.
    Resumed {
        /// Whether the first game is the one that resumes the other.
        #[serde(rename = "first_is_new")]
        is_first_newer: bool,
        /// The parent game's last closed turn when it was resumed.
        turn: u32,
        /// Why the newer game's founder could have known the abandoned turn's dice, if it could.
        known_dice: Option<KnownDiceCause>,
    },
    /// Like `Resumed`, but the parent game's copy has other `pending_actions` than those listed.
    #[serde(rename = "overtaken")]
    ResumedFromStaleCopy {
        /// Whether the first game is the one that resumes the other.
        #[serde(rename = "first_is_new")]
        is_first_newer: bool,
        /// The parent game's last closed turn, according to the newer game.
        turn: u32,
        /// What the parent game's copy is waiting for.
        #[serde(serialize_with = "serialize_with_display")]
        #[serde(rename = "now")]
        pending_actions: Box<PendingActions>,
    },
    /// One claims to resume the other, but from a state that the other does not contain.
    #[serde(rename = "false-parent")]
    ParentMismatch,
    /// One imports the armies of `sides`, and they match the other's final armies.
    #[serde(rename = "carried")]
    ArmiesImported {
        /// Whether the first game is the one that imports the armies.
        #[serde(rename = "first_is_new")]
        is_first_newer: bool,
        /// The sides whose armies were checked.
        sides: Vec<SeatName>,
    },
    /// One claims an army from the other, which does not confirm it.
    #[serde(rename = "false-army")]
    ArmyMismatch {
        /// Whether the first game is the one that imports the army.
        #[serde(rename = "first_is_new")]
        is_first_newer: bool,
        /// How the earlier game contradicts the claim.
        #[serde(rename = "why", serialize_with = "serialize_with_display")]
        cause: ArmyOriginError,
    },
    /// The files are different games, and neither refers to the other.
    #[serde(rename = "different")]
    Unrelated,
}

/// Why the founder of a resumed game could have known the dice of the turn that it abandoned.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum KnownDiceCause {
    /// The founder may be the old host, who may have received messages and not recorded them.
    Host,
    /// The founder may be the only peer that had not revealed its secret.
    LastReveal,
    /// Every peer had revealed, and the turn waited only for hidden cards to be dealt.
    PendingDeal,
    /// The older game is a practice game.
    Practice,
}

impl Comparison {
    /// Whether the two files can both be honest records of one history.
    pub fn is_consistent(&self) -> bool {
        !matches!(
            self,
            Self::Fork(_)
                | Self::ResumedFromStaleCopy { .. }
                | Self::ParentMismatch
                | Self::ArmyMismatch { .. }
                | Self::Unrelated
        )
    }
}

impl Game {
    /// Audits `other_log` and compares it with this game. A fork is reported even if `other_log` also fails
    /// its audit, as it does when orders were replaced after the opponent's reveal.
    ///
    /// # Errors
    /// If `other_log` fails its audit, and has no fork.
    pub fn compare(&self, other_log: &Log) -> Result<Comparison, Flaw> {
        let mut merged_game = Self::open_unchecked(self.log.clone(), &self.file_name)?;
        let merge_error = match merged_game.merge(other_log) {
            Err(MergeError::Fork(fork)) => return Ok(Comparison::Fork(fork)),
            merge_result => merge_result.err(),
        };
        let (other_game, _) = Self::audit(other_log.clone(), &self.file_name)?;
        let (own_turn_count, other_turn_count) = (self.log.closed(), other_game.log.closed());
        let is_missing_merged_records = |either_game_copy: &Self| {
            either_game_copy.log.text().len() < merged_game.log.text().len()
        };
        Ok(
            match (
                merge_error,
                is_missing_merged_records(self),
                is_missing_merged_records(&other_game),
            ) {
                (Some(MergeError::Audit(flaw)), ..) => return Err(flaw),
                (Some(_), ..) => self.check_ancestry(&other_game)?,
                (None, false, false) => Comparison::Same,
                (None, true, false) => {
                    Comparison::Ahead { turn_count: other_turn_count - own_turn_count }
                }
                (None, false, true) => {
                    Comparison::Behind { turn_count: own_turn_count - other_turn_count }
                }
                (None, true, true) => Comparison::Mergeable,
            },
        )
    }

    /// Checks whether either of two different, audited games resumes the other or imports its army.
    ///
    /// # Errors
    /// If a result in either game is invalid.
    pub fn check_ancestry(&self, other_game: &Self) -> Result<Comparison, Flaw> {
        for (child_game, parent_game, is_child_game_first) in
            [(self, other_game, true), (other_game, self, false)]
        {
            let parent_link = child_game
                .header()
                .parent_games
                .iter()
                .find(|parent_link| parent_link.game_id == parent_game.log.game_id());
            if let Some(parent_link) = parent_link {
                return child_game.verify_resumption(parent_game, parent_link, is_child_game_first);
            } else if let Some(army_import_comparison) =
                verify_imported_armies(child_game, parent_game, is_child_game_first)
            {
                return Ok(army_import_comparison);
            }
        }
        Ok(Comparison::Unrelated)
    }

    /// Returns why the player who founds a resumption as `resuming_seat_name` could know the open
    /// turn's dice. Keys differ between games, so a referee or a bot's successor may be anybody. A
    /// host's file says only what the host chose to record, so what it waits for proves nothing.
    fn find_dice_foreknowledge_cause(
        &self,
        resuming_seat_name: &SeatName,
    ) -> Option<KnownDiceCause> {
        let open_turn = &self.open_turn;
        let is_resuming_players_seat = |parent_game_seat: &Seat| {
            parent_game_seat.name == *resuming_seat_name
                && matches!(parent_game_seat.role, SeatRole::Guest | SeatRole::Peer)
        };
        let was_founder_guest_or_peer = open_turn.seats().iter().any(is_resuming_players_seat);
        match (open_turn.game_kind, &open_turn.list_pending_seats()[..]) {
            (GameKind::Practice, _) => Some(KnownDiceCause::Practice),
            (GameKind::Hosted, _) => (!was_founder_guest_or_peer).then_some(KnownDiceCause::Host),
            (GameKind::Peer, &[(seat_index, ActionKind::Reveal)]) => (!was_founder_guest_or_peer
                || open_turn.seats()[seat_index].name == *resuming_seat_name)
                .then_some(KnownDiceCause::LastReveal),
            (GameKind::Peer, _) => {
                open_turn.are_all_secrets_revealed().then_some(KnownDiceCause::PendingDeal)
            }
        }
    }

    /// Checks this game's `parent_link` to resume `parent_game`.
    fn verify_resumption(
        &self,
        parent_game: &Self,
        parent_link: &ParentGameLink,
        is_child_game_first: bool,
    ) -> Result<Comparison, Flaw> {
        let claimed_turn_number = parent_link.last_closed_turn;
        if claimed_turn_number > parent_game.log.closed()
            || parent_game.log.hash_turn(claimed_turn_number) != parent_link.last_closed_turn_hash
        {
            return Ok(Comparison::ParentMismatch);
        }
        let (parent_state, own_header, parent_header) = (
            parent_game.read_recorded_state_after(claimed_turn_number)?,
            self.header(),
            parent_game.header(),
        );
        let has_same_revision = own_header.rules_revision == parent_header.rules_revision;
        let keeps_revision_and_scenario =
            has_same_revision && own_header.scenario == parent_header.scenario;
        // A resumption changes the revision only if the parent's can no longer be played.
        let may_change_rules =
            !has_same_revision && parent_game.get_exact_revision_rules().is_none();
        let has_same_rules = own_header.rule_set_name == parent_header.rule_set_name
            && (keeps_revision_and_scenario || may_change_rules);
        let has_matching_start_state = iter_eliminated_sides(&own_header.seats)
            .eq(iter_eliminated_sides(&parent_state.seats))
            && own_header.imported_armies == parent_header.imported_armies
            && (self.has_practice_history() || !parent_header.has_practice_ancestor)
            && own_header.start_position
                == parent_state.position.or(parent_header.start_position.clone());
        Ok(if !has_same_rules || !has_matching_start_state {
            Comparison::ParentMismatch
        } else if claimed_turn_number == parent_game.log.closed()
            && parent_link.pending_actions == parent_game.open_turn.list_pending_actions()
        {
            let known_dice_cause = parent_game
                .find_dice_foreknowledge_cause(&own_header.founder)
                .filter(|_| !self.is_practice());
            Comparison::Resumed {
                is_first_newer: is_child_game_first,
                turn: claimed_turn_number,
                known_dice: known_dice_cause,
            }
        } else {
            Comparison::ResumedFromStaleCopy {
                is_first_newer: is_child_game_first,
                turn: claimed_turn_number,
                pending_actions: parent_game.get_pending_actions(),
            }
        })
    }
}

/// Verifies the armies that `importing_game` claims from `source_game`. Returns `None` if it claims none.
fn verify_imported_armies(
    importing_game: &Game,
    source_game: &Game,
    is_importing_game_first: bool,
) -> Option<Comparison> {
    let imported_armies = importing_game.header().imported_armies.iter();
    let claimed_armies: Vec<_> = imported_armies
        .filter(|imported_army| imported_army.origin.game_id == source_game.log.game_id())
        .collect();
    let importing_sides =
        claimed_armies.iter().map(|claimed_army| claimed_army.side.clone()).collect();
    (!claimed_armies.is_empty()).then(|| {
        match claimed_armies.iter().try_for_each(|claimed_army| {
            verify_imported_army(importing_game, source_game, claimed_army)
        }) {
            Ok(()) => Comparison::ArmiesImported {
                is_first_newer: is_importing_game_first,
                sides: importing_sides,
            },
            Err(origin_error) => Comparison::ArmyMismatch {
                is_first_newer: is_importing_game_first,
                cause: origin_error,
            },
        }
    })
}

fn serialize_with_display<S: Serializer>(
    value: &impl Display,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

fn iter_eliminated_sides(seat_states: &[Seat]) -> impl Iterator<Item = &SeatName> {
    seat_states.iter().filter(|seat_state| seat_state.is_out).map(|seat_state| &seat_state.name)
}
