//! Claims a seat, by joining or from a backup.

use super::desk::Desk;
use crate::format::{GameKind, RecordBody, SeatName};
use crate::game::{Error, SeatError, normalize_player_name};
use crate::protocol::{KeyBackup, MasterSecret};

impl Desk {
    /// Claims the peer seat `seat_name`. It does nothing if this desk already has that seat's key.
    ///
    /// # Errors
    /// If the seat is not a peer's, or is already taken.
    pub fn join_game(
        &mut self,
        seat_name: &SeatName,
        player_name: Option<&str>,
    ) -> Result<(), Error> {
        self.game.require_exact_revision_rules()?;
        let seat_index = self.game.find_seat_index_of_side(seat_name)?;
        let player_name = player_name.map(normalize_player_name).transpose()?;
        match &self.game.open_turn.seats()[seat_index] {
            _ if self.get_master_secret(seat_index).is_some() => Ok(()),
            _ if self.game.open_turn.game_kind != GameKind::Peer => {
                Err(SeatError::NotAPeerGame.into())
            }
            seat_details if seat_details.is_out => {
                Err(SeatError::SideIsOut { side: seat_name.clone() }.into())
            }
            seat_details if seat_details.public_key.is_some() => Err(SeatError::AlreadyJoined {
                seat: seat_name.clone(),
                file_name: self.game.file_name.clone(),
            }
            .into()),
            _ => {
                let seat_secret_map_entry = self.secrets.master_secrets.entry(seat_name.clone());
                let master_secret = seat_secret_map_entry
                    .or_insert_with(|| MasterSecret::generate_random(&self.clock_and_entropy))
                    .clone();
                let commitment = master_secret
                    .derive_turn_secret(self.game.open_turn.number)
                    .compute_commitment();
                self.sign_and_append_record(
                    seat_index,
                    &master_secret,
                    RecordBody::Join {
                        public_key: master_secret.derive_signing_key().to_public_key(),
                        player_name,
                        first_secret_commitment: commitment,
                    },
                )
            }
        }
    }

    /// Returns a backup of each seat whose key this desk has.
    pub fn create_backups(&self) -> Vec<KeyBackup> {
        let game_id = self.game.log.game_id();
        let master_secrets =
            self.secrets.master_secrets.iter().filter(|_| !self.game.is_practice());
        master_secrets
            .map(|(seat_name, master_secret)| KeyBackup {
                game_id,
                seat: seat_name.clone(),
                master_secret: master_secret.clone(),
            })
            .collect()
    }

    /// Restores a seat's key from `backup`.
    ///
    /// # Errors
    /// If `backup` is not for a seat of this game.
    pub fn import_backup(&mut self, backup: KeyBackup) -> Result<(), Error> {
        let game = &self.game;
        let matching_seat_details = game
            .open_turn
            .seats()
            .iter()
            .find(|matching_seat_details| matching_seat_details.name == backup.seat);
        match matching_seat_details.and_then(|seat_details| seat_details.public_key) {
            _ if backup.game_id != game.log.game_id() => Err(SeatError::BackupOfOtherGame {
                backup_game_id: backup.game_id,
                game_id: game.log.game_id(),
            }
            .into()),
            None => Err(SeatError::NotJoined { seat: backup.seat }.into()),
            Some(seat_public_key)
                if seat_public_key != backup.master_secret.derive_signing_key().to_public_key() =>
            {
                Err(SeatError::BackupKeyMismatch { seat: backup.seat }.into())
            }
            Some(_) => {
                self.game.verify_recent_deals().map_err(|flaw| self.game.to_audit_error(flaw))?;
                self.secrets.master_secrets.insert(backup.seat, backup.master_secret);
                Ok(())
            }
        }
    }
}
