//! Campaigns of the games whose pieces have names and positions.

use serde::{Deserialize, Serialize};

use super::campaign::{IncomingArmy, check_min_and_max_army_setups};
use super::identifier::Identifier;
use super::roster::{ImportedPieces, PreBattleRoster, RosterPiece};
use super::side_color::SideColor;
use super::traits::{Rules, Storable};
use crate::input::DomainError;

/// An army as a game file stores it between battles.
#[derive(Serialize, Deserialize)]
pub struct CarriedArmy<Veteran, Definitions> {
    #[serde(rename = "losses")]
    pub recoverable_lost_pieces: Vec<Veteran>,
    #[serde(rename = "survivors")]
    pub surviving_pieces: Vec<Veteran>,
    #[serde(flatten)]
    pub definitions: Definitions,
}

/// What differs between these games in importing an army.
pub trait RosterCampaign: Rules {
    type Piece: RosterPiece;
    /// The stored form of a piece.
    type Veteran: Storable;
    /// The types and weapons that an army's pieces refer to.
    type Definitions: Storable;

    fn get_all_scenario_pieces(&self) -> &[Self::Piece];

    /// Returns `None` unless an army is imported.
    fn get_battle_roster(&self) -> Option<&PreBattleRoster<Self::Piece>>;

    fn set_battle_roster(&mut self, battle_roster: PreBattleRoster<Self::Piece>);

    /// Adds the `army_definition_sets` that the scenario lacks.
    ///
    /// # Errors
    /// If two of them conflict, or one is invalid.
    fn import_definitions(
        &mut self,
        army_definition_sets: &[&Self::Definitions],
    ) -> Result<(), DomainError>;

    /// Returns the scenario's pieces that may fight beside or against `incoming_armies`.
    fn list_eligible_scenario_pieces(&self, incoming_armies: &[IncomingArmy]) -> Vec<Self::Piece>;

    /// Returns the scenario's names that no piece may have.
    fn list_reserved_names(&self) -> impl Iterator<Item = Identifier>;

    /// Converts `veteran` to a piece of this battle.
    ///
    /// # Errors
    /// If its type or weapon is not defined.
    fn convert_veteran_to_piece(
        &self,
        side: SideColor,
        veteran: &Self::Veteran,
    ) -> Result<Self::Piece, DomainError>;

    /// Returns `piece_to_deploy` at the position of `replaced_piece`, or without one at any position that
    /// `deployed_pieces` leave free. Returns `None` if it does not fit.
    fn deploy_piece(
        &self,
        deployed_pieces: &[Self::Piece],
        piece_to_deploy: &Self::Piece,
        replaced_piece: Option<&Self::Piece>,
    ) -> Option<Self::Piece>;

    /// Implements [`super::Campaign::add_armies`].
    ///
    /// # Errors
    /// If the armies cannot fight in this scenario, whatever the dice.
    fn import_armies(&mut self, incoming_armies: &[IncomingArmy]) -> Result<(), DomainError> {
        let carried_armies: Vec<CarriedArmy<Self::Veteran, Self::Definitions>> = incoming_armies
            .iter()
            .map(|incoming_army| incoming_army.army_json.decode())
            .collect::<Result<_, _>>()?;
        self.import_definitions(
            &carried_armies
                .iter()
                .map(|carried_army| &carried_army.definitions)
                .collect::<Vec<_>>(),
        )?;
        let restore_piece = |side, veteran: &_| self.convert_veteran_to_piece(side, veteran);
        let imported_armies =
            incoming_armies.iter().zip(&carried_armies).map(|(incoming_army, carried_army)| {
                ImportedPieces::from_veterans(
                    incoming_army,
                    [&carried_army.surviving_pieces, &carried_army.recoverable_lost_pieces],
                    restore_piece,
                )
            });
        let battle_roster = PreBattleRoster::build(
            &self.list_eligible_scenario_pieces(incoming_armies),
            self.list_reserved_names(),
            imported_armies.collect::<Result<_, _>>()?,
            |deployed_pieces, piece_to_deploy, replaced_piece| {
                self.deploy_piece(deployed_pieces, piece_to_deploy, replaced_piece)
            },
        )?;
        self.set_battle_roster(battle_roster);
        check_min_and_max_army_setups(self)
    }

    /// Returns every piece that may be in the set-up.
    fn list_possible_starting_pieces(&self) -> Vec<&Self::Piece> {
        match self.get_battle_roster() {
            Some(battle_roster) => battle_roster.iter_pieces().collect(),
            None => self.get_all_scenario_pieces().iter().collect(),
        }
    }
}
