//! The store's tickets: one file for each, named by its promise.

use std::fs::{self, File};
use std::io;
use std::path::PathBuf;

use super::disk::{self, FilePermissions};
use super::store::Store;
use crate::game::{Error, StoreError};
use crate::ticket::{OwnTickets, StoredTicket};

const TICKET_FILE_EXTENSION: &str = "json";

/// The store's directory of tickets, locked until this value is dropped.
pub struct LockedTicketDirectory {
    path: PathBuf,
    _lock_file: File,
}

impl LockedTicketDirectory {
    /// # Errors
    /// If the directory cannot be created or locked.
    pub fn open(store: &Store) -> Result<Self, Error> {
        let tickets_directory = store.get_tickets_directory();
        let acquire_lock = || -> io::Result<File> {
            disk::create_private_directory(&tickets_directory)?;
            let lock_file = disk::open_lock_file(&tickets_directory)?;
            lock_file.lock().map(|()| lock_file)
        };
        let lock_file = acquire_lock()
            .map_err(|io_error| Error::from_file_write_error(&tickets_directory, io_error))?;
        Ok(Self { path: tickets_directory, _lock_file: lock_file })
    }

    /// # Errors
    /// If any ticket cannot be read, since luck might then go to the wrong one. The error never
    /// includes the file's contents.
    pub fn load_tickets(&self) -> Result<OwnTickets, Error> {
        let to_read_error = |io_error| Error::from_file_read_error(&self.path, io_error);
        let mut stored_tickets = Vec::new();
        for directory_entry in fs::read_dir(&self.path).map_err(to_read_error)? {
            let ticket_path = directory_entry.map_err(to_read_error)?.path();
            if ticket_path.extension().is_some_and(|extension| extension == TICKET_FILE_EXTENSION) {
                let ticket_json = fs::read(&ticket_path)
                    .map_err(|io_error| Error::from_file_read_error(&ticket_path, io_error))?;
                stored_tickets.push(
                    serde_json::from_slice(&ticket_json)
                        .map_err(|_| StoreError::CorruptTicket { path: ticket_path })?,
                );
            }
        }
        Ok(OwnTickets::new(stored_tickets))
    }

    /// # Errors
    /// On an I/O error. The ticket's old state is then unchanged.
    pub fn save_ticket(&self, stored_ticket: &StoredTicket) -> Result<(), Error> {
        let ticket_id = stored_ticket.to_ticket().dice_source.get_ticket_id();
        let ticket_path = self.path.join(format!("{ticket_id}.{TICKET_FILE_EXTENSION}"));
        serde_json::to_vec(stored_ticket)
            .map_err(io::Error::from)
            .and_then(|ticket_json| {
                disk::replace_file_atomically(
                    &ticket_path,
                    &ticket_json,
                    FilePermissions::OwnerOnly,
                )
            })
            .map_err(|io_error| Error::from_file_write_error(&ticket_path, io_error))
    }
}
