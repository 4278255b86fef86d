//! Messages for creating and restoring game files.

use std::fmt;

use crate::document::format_list;
use crate::game::{GameSummary, StoreError};
use crate::report::format_seat_label;

impl fmt::Display for StoreError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::FileExists { path: existing_game_path } => write!(
                f,
                "{} already exists, and a game is never overwritten. Choose another name",
                existing_game_path.display()
            ),
            Self::CorruptTicket { path: ticket_path } => write!(
                f,
                "cannot read {}: it is damaged, so its ticket cannot be rolled. Move it away",
                ticket_path.display()
            ),
            Self::CorruptSecrets { path: secrets_path } => write!(
                f,
                "cannot read {}: it is damaged; move it away and run `turnseal key import` with \
                 your backup",
                secrets_path.display()
            ),
            Self::CorruptCopy { path: stored_copy_path } => write!(
                f,
                "cannot read {}: it is damaged. Rename it, and keep it. Then run `turnseal apply` \
                 on the newest game file that you wrote. An older one would reopen turns whose dice \
                 are already rolled",
                stored_copy_path.display()
            ),
            Self::NoCopy { name: game_name, directory: store_directory } => write!(
                f,
                "the store in {} holds no game named `{game_name}`. Give the name that the file had \
                 when the game began, or ask another player for a copy",
                store_directory.display()
            ),
            Self::AmbiguousCopy {
                name: game_name,
                path: destination_game_path,
                copies: stored_copies,
            } => {
                write!(
                    f,
                    "the store holds {} games named `{game_name}`. Copy the one that you mean to {}.",
                    stored_copies.len(),
                    destination_game_path.display()
                )?;
                stored_copies.iter().try_for_each(|(copy_path, game_summary)| match game_summary {
                    Some(game_summary) => {
                        write!(f, " `{}` is {game_summary}.", copy_path.display())
                    }
                    None => write!(f, " `{}` is damaged.", copy_path.display()),
                })
            }
        }
    }
}

impl fmt::Display for GameSummary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let side_seats = self.seats.iter().filter(|seat| !seat.name.is_referee());
        write!(
            f,
            "a game of `{}` between {}",
            self.rules,
            format_list(side_seats.map(format_seat_label))
        )?;
        if let Some(start_time) = self.start_time {
            write!(f, ", begun {start_time}")?;
        }
        write!(f, ", and played to turn {}", self.last_closed_turn)
    }
}
