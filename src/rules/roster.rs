//! The roster of a battle whose pieces have names. Every piece that might fight is assigned a name
//! and a position before any die is rolled, so the set-up only removes pieces, and cannot fail.

use std::collections::{BTreeMap, BTreeSet};

use super::campaign::{self, ArmyRosterEvent, IncomingArmy};
use super::definition_map::DefinitionMap;
use super::error::RulesError;
use super::identifier::Identifier;
use super::roll_context::RollContext;
use super::side_color::SideColor;
use crate::document::format_list;
use crate::input::{DomainError, Keyword};

/// A unit or a figure.
pub trait RosterPiece: Clone {
    /// The maximum number of pieces on one side.
    const MAX_SIDE_PIECE_COUNT: usize;
    /// The lowest face on which a loss recovers.
    const RECOVERY_THRESHOLD: u32;

    fn side(&self) -> SideColor;
    fn name(&self) -> Identifier;
    fn set_name(&mut self, new_name: Identifier);
    fn type_name(&self) -> Identifier;

    /// Whether it is the one piece that each side calls by the same name, and that is not counted
    /// among its reinforcements.
    fn is_general(&self) -> bool {
        false
    }
}

/// Implements the accessors of [`RosterPiece`] for a struct with fields `side`, `name` and `kind`.
macro_rules! piece_accessors {
    () => {
        fn side(&self) -> $crate::rules::SideColor {
            self.side
        }

        fn name(&self) -> $crate::rules::Identifier {
            self.name
        }

        fn set_name(&mut self, name: $crate::rules::Identifier) {
            self.name = name;
        }

        fn type_name(&self) -> $crate::rules::Identifier {
            self.type_name
        }
    };
}

pub(crate) use piece_accessors;

/// An imported army's pieces, with its losses in the state in which they would recover.
pub struct ImportedPieces<P> {
    side: SideColor,
    surviving_pieces: Vec<P>,
    recoverable_lost_pieces: Vec<P>,
    reinforcement_count: u32,
}

impl<P> ImportedPieces<P> {
    /// `restore_veteran` converts each stored survivor and loss to a piece.
    pub fn from_veterans<Veteran>(
        incoming_army: &IncomingArmy,
        [surviving_veterans, lost_veterans]: [&[Veteran]; 2],
        restore_veteran: impl Fn(SideColor, &Veteran) -> Result<P, DomainError>,
    ) -> Result<Self, DomainError> {
        let side = SideColor::from_side_id(incoming_army.side);
        let restore_veterans = |veterans: &[Veteran]| {
            veterans.iter().map(|veteran| restore_veteran(side, veteran)).collect::<Result<_, _>>()
        };
        let reinforcement_count = incoming_army.reinforcement_count;
        Ok(Self {
            side,
            surviving_pieces: restore_veterans(surviving_veterans)?,
            recoverable_lost_pieces: restore_veterans(lost_veterans)?,
            reinforcement_count,
        })
    }
}

/// Why a piece is on the roster. The variants are in the order of an army's list.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum PieceOrigin {
    /// Its side imports no army, and uses the scenario's.
    Scenario,
    Survivor,
    PreviousBattleLoss,
    Reinforcement,
}

pub struct RosterEntry<P> {
    pub piece_origin: PieceOrigin,
    pub piece: P,
    /// Its previous name, if it was renamed to avoid a duplicate.
    original_name: Option<Identifier>,
}

/// Red's pieces and then Blue's.
pub struct PreBattleRoster<P>(pub Vec<RosterEntry<P>>);

impl<P: RosterPiece> PreBattleRoster<P> {
    /// No piece may have one of `reserved_names`. `deploy_piece` positions a piece among those
    /// already deployed: at the position of another piece, or else at any free position.
    ///
    /// # Errors
    /// If an army exceeds the size limit, or a piece has no free position.
    pub fn build(
        scenario_pieces: &[P],
        reserved_names: impl Iterator<Item = Identifier>,
        imported_armies: Vec<ImportedPieces<P>>,
        deploy_piece: impl Fn(&[P], &P, Option<&P>) -> Option<P>,
    ) -> Result<Self, RulesError> {
        let make_roster_entry =
            |piece_origin| move |piece| RosterEntry { piece_origin, piece, original_name: None };
        let is_of_side_without_import = |scenario_piece: &&P| {
            imported_armies.iter().all(|imported_army| imported_army.side != scenario_piece.side())
        };
        let scenario_roster_entries = scenario_pieces
            .iter()
            .filter(is_of_side_without_import)
            .cloned()
            .map(make_roster_entry(PieceOrigin::Scenario));
        let (mut roster, mut vacant_slots) = (Self(scenario_roster_entries.collect()), Vec::new());
        for ImportedPieces {
            side,
            surviving_pieces,
            recoverable_lost_pieces: lost_pieces,
            reinforcement_count,
        } in imported_armies
        {
            if surviving_pieces.len() + lost_pieces.len() > P::MAX_SIDE_PIECE_COUNT {
                return Err(RulesError::ArmyTooLarge {
                    side,
                    max_piece_count: P::MAX_SIDE_PIECE_COUNT,
                });
            }
            let (general_pieces, mut non_general_pieces): (Vec<_>, Vec<_>) = scenario_pieces
                .iter()
                .filter(|unfiltered_scenario_piece| unfiltered_scenario_piece.side() == side)
                .cloned()
                .partition(P::is_general);
            // A list begins with its leaders, whom an army already has.
            let mut pieces_joining_imported_army = non_general_pieces
                .split_off(non_general_pieces.len().saturating_sub(reinforcement_count as usize));
            if !surviving_pieces.iter().chain(&lost_pieces).any(P::is_general) {
                pieces_joining_imported_army.splice(0..0, general_pieces.clone());
            }
            vacant_slots.extend(non_general_pieces.into_iter().chain(general_pieces));
            roster
                .0
                .extend(surviving_pieces.into_iter().map(make_roster_entry(PieceOrigin::Survivor)));
            roster.0.extend(
                lost_pieces.into_iter().map(make_roster_entry(PieceOrigin::PreviousBattleLoss)),
            );
            roster.0.extend(
                pieces_joining_imported_army
                    .into_iter()
                    .map(make_roster_entry(PieceOrigin::Reinforcement)),
            );
        }
        roster.0.sort_by_key(|roster_entry| (roster_entry.piece.side(), roster_entry.piece_origin));
        roster.assign_positions(vacant_slots, deploy_piece)?;
        roster.assign_unique_names(reserved_names.collect());
        Ok(roster)
    }

    /// The scenario's pieces keep their positions, unless a survivor has their name. Survivors,
    /// losses and the displaced pieces, in that order, fill `vacant_slots`: first one with the same
    /// name, then one of the same type, then any. The rest go to any free position.
    fn assign_positions(
        &mut self,
        mut vacant_slots: Vec<P>,
        deploy_piece: impl Fn(&[P], &P, Option<&P>) -> Option<P>,
    ) -> Result<(), RulesError> {
        let survivor_entries =
            self.0.iter().filter(|roster_entry| roster_entry.piece_origin == PieceOrigin::Survivor);
        let survivor_sides_and_names: Vec<_> = survivor_entries
            .map(|roster_entry| (roster_entry.piece.side(), roster_entry.piece.name()))
            .collect();
        let is_entry_displaced = |RosterEntry { piece_origin, piece, .. }: &RosterEntry<P>| {
            *piece_origin == PieceOrigin::Reinforcement
                && (piece.is_general()
                    || survivor_sides_and_names.contains(&(piece.side(), piece.name())))
        };
        let keeps_position = |roster_entry: &RosterEntry<P>| {
            matches!(roster_entry.piece_origin, PieceOrigin::Scenario | PieceOrigin::Reinforcement)
                && !is_entry_displaced(roster_entry)
        };
        let displaced_entries = self.0.iter().filter(|roster_entry| {
            is_entry_displaced(roster_entry) && !roster_entry.piece.is_general()
        });
        vacant_slots.extend(displaced_entries.map(|roster_entry| roster_entry.piece.clone()));
        let mut deployed_pieces: Vec<_> = self
            .0
            .iter()
            .filter(|roster_entry| keeps_position(roster_entry))
            .map(|roster_entry| roster_entry.piece.clone())
            .collect();
        let slot_match_predicates: [fn(&P, &P) -> bool; 3] = [
            |piece_to_deploy, vacant_slot| piece_to_deploy.name() == vacant_slot.name(),
            |piece_to_deploy, vacant_slot| piece_to_deploy.type_name() == vacant_slot.type_name(),
            |piece_to_deploy, vacant_slot| piece_to_deploy.is_general() == vacant_slot.is_general(),
        ];
        for piece_origin in
            [PieceOrigin::Survivor, PieceOrigin::PreviousBattleLoss, PieceOrigin::Reinforcement]
        {
            let undeployed_entries = self.0.iter_mut().filter(|roster_entry| {
                roster_entry.piece_origin == piece_origin && !keeps_position(roster_entry)
            });
            let mut pieces_to_deploy: Vec<_> =
                undeployed_entries.map(|roster_entry| &mut roster_entry.piece).collect();
            for matches_slot in slot_match_predicates {
                pieces_to_deploy.retain_mut(|piece_to_deploy| {
                    let Some(deployed_piece) =
                        deploy_at_first_vacancy(&mut vacant_slots, |vacant_slot| {
                            let is_matching_slot = vacant_slot.side() == piece_to_deploy.side()
                                && matches_slot(piece_to_deploy, vacant_slot);
                            is_matching_slot.then(|| {
                                deploy_piece(&deployed_pieces, piece_to_deploy, Some(vacant_slot))
                            })?
                        })
                    else {
                        return true;
                    };
                    piece_to_deploy.clone_from(&deployed_piece);
                    deployed_pieces.push(deployed_piece);
                    false
                });
            }
            for piece_to_deploy in pieces_to_deploy {
                *piece_to_deploy = deploy_piece(&deployed_pieces, piece_to_deploy, None)
                    .ok_or_else(|| RulesError::NoRoomToDeploy {
                        side: piece_to_deploy.side(),
                        piece_name: piece_to_deploy.name(),
                    })?;
                deployed_pieces.push(piece_to_deploy.clone());
            }
        }
        Ok(())
    }

    /// Renames duplicates. A survivor keeps its name in preference to a loss, either in preference
    /// to a scenario's piece, and Red in preference to Blue.
    fn assign_unique_names(&mut self, mut used_names: BTreeSet<Identifier>) {
        let mut entries_to_rename: Vec<_> =
            self.0.iter_mut().filter(|roster_entry| !roster_entry.piece.is_general()).collect();
        entries_to_rename.sort_by_key(|roster_entry| {
            (roster_entry.piece_origin == PieceOrigin::Scenario, roster_entry.piece_origin)
        });
        entries_to_rename.retain(|roster_entry| !used_names.insert(roster_entry.piece.name()));
        for roster_entry in entries_to_rename {
            let original_name = roster_entry.piece.name();
            let unique_name = (2..)
                .map(|suffix_number| original_name.with_numeric_suffix(suffix_number))
                .find(|&candidate_name| used_names.insert(candidate_name));
            roster_entry.piece.set_name(unique_name.expect("there are more numbers than pieces"));
            roster_entry.original_name = Some(original_name);
        }
    }

    /// Rolls recovery for the losses, and returns the pieces that fight.
    pub fn roll_starting_pieces<Event: From<ArmyRosterEvent>>(
        &self,
        roll_context: &mut impl RollContext<Event>,
    ) -> Vec<P> {
        let mut starting_pieces = Vec::new();
        for &side in SideColor::ALL {
            let side_start_index = starting_pieces.len();
            for RosterEntry { piece_origin, piece, .. } in
                self.0.iter().filter(|roster_entry| roster_entry.piece.side() == side)
            {
                let piece_name = piece.name();
                if *piece_origin == PieceOrigin::Reinforcement
                    && starting_pieces.len() - side_start_index == P::MAX_SIDE_PIECE_COUNT
                {
                    roll_context.emit_event(
                        ArmyRosterEvent::ReinforcementRejected {
                            side,
                            piece_name,
                            rejected_count: 1,
                        }
                        .into(),
                    );
                } else if *piece_origin != PieceOrigin::PreviousBattleLoss
                    || ArmyRosterEvent::roll_recovery(
                        side,
                        piece_name,
                        1,
                        P::RECOVERY_THRESHOLD,
                        roll_context,
                    ) > 0
                {
                    starting_pieces.push(piece.clone());
                }
            }
        }
        starting_pieces
    }

    pub fn iter_pieces(&self) -> impl Iterator<Item = &P> {
        self.0.iter().map(|roster_entry| &roster_entry.piece)
    }

    /// Describes an imported army. `describe_wound` returns `None` for an unhurt piece.
    pub fn describe_army(
        &self,
        side: SideColor,
        describe_wound: impl Fn(&P) -> Option<String>,
    ) -> Vec<String> {
        let iter_side_entries =
            || self.0.iter().filter(move |roster_entry| roster_entry.piece.side() == side);
        let describe_entry = |RosterEntry { piece_origin, piece, .. }: &RosterEntry<P>| {
            let wound_text =
                describe_wound(piece).filter(|_| *piece_origin != PieceOrigin::PreviousBattleLoss);
            let wound_suffix =
                wound_text.map(|wound_suffix| format!(", {wound_suffix}")).unwrap_or_default();
            match piece.is_general() {
                true => "the General".into(),
                false => format!("{} ({}{wound_suffix})", piece.name(), piece.type_name()),
            }
        };
        let [survivors_text, losses_text, reinforcements_text] =
            [PieceOrigin::Survivor, PieceOrigin::PreviousBattleLoss, PieceOrigin::Reinforcement]
                .map(|piece_origin| {
                    format_list(
                        iter_side_entries()
                            .filter(|roster_entry| roster_entry.piece_origin == piece_origin)
                            .map(describe_entry),
                    )
                });
        let mut description_lines = campaign::format_imported_army_lines(
            &survivors_text,
            &losses_text,
            P::RECOVERY_THRESHOLD,
            &reinforcements_text,
        );
        if iter_side_entries().count() > P::MAX_SIDE_PIECE_COUNT {
            description_lines.push(format!(
                "Reinforcements join only until the army numbers {}.",
                P::MAX_SIDE_PIECE_COUNT
            ));
        }
        let non_reinforcement_entries = iter_side_entries()
            .filter(|roster_entry| roster_entry.piece_origin != PieceOrigin::Reinforcement);
        let renamings_text = format_list(non_reinforcement_entries.filter_map(|roster_entry| {
            Some(format!("{} is now {}", roster_entry.original_name?, roster_entry.piece.name()))
        }));
        description_lines.extend(
            (!renamings_text.is_empty())
                .then(|| format!("As names must differ, {renamings_text}.")),
        );
        description_lines
    }
}

/// Removes the first vacancy for which `deploy_at_slot` returns a piece, and returns that piece.
fn deploy_at_first_vacancy<P>(
    vacant_slots: &mut Vec<P>,
    deploy_at_slot: impl Fn(&P) -> Option<P>,
) -> Option<P> {
    let mut indexed_slots = vacant_slots.iter().enumerate();
    let (slot_index, deployed_piece) = indexed_slots
        .find_map(|(slot_index, vacant_slot)| Some((slot_index, deploy_at_slot(vacant_slot)?)))?;
    vacant_slots.remove(slot_index);
    Some(deployed_piece)
}

/// Adds each of the `imported_definitions` types or weapons that `target_definitions` lacks.
///
/// # Errors
/// If two armies have different definitions for one of those names.
pub fn merge_definitions<'a, T: Clone + PartialEq + 'a>(
    target_definitions: &mut DefinitionMap<T>,
    imported_definitions: impl Iterator<Item = (&'a Identifier, &'a T)>,
) -> Result<(), RulesError> {
    let mut new_definitions = BTreeMap::new();
    for (&definition_name, definition) in imported_definitions
        .filter(|(definition_name, _)| !target_definitions.contains_key(definition_name))
    {
        if new_definitions
            .insert(definition_name, definition.clone())
            .is_some_and(|earlier_definition| earlier_definition != *definition)
        {
            return Err(RulesError::ConflictingDefinitions { definition_name });
        }
    }
    new_definitions.into_iter().for_each(|(definition_name, definition)| {
        target_definitions.insert(definition_name, definition)
    });
    Ok(())
}
