use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use clap::Subcommand;
use serde_json::json;

use super::apply::warn_missing_sealed_orders;
use crate::analysis::list_awaited_seats;
use crate::cli::context::ProcessContext;
use crate::cli::error::CommandError;
use crate::cli::output::{OutputWriter, quote_path};
use crate::cli::{CommandResult, ExitStatus, input};
use crate::game::Error;
use crate::input::SizeLimit;
use crate::protocol::KeyBackup;
use crate::report::{describe_pending_actions, render_restored_seat_records};
use crate::session::Desk;
use crate::storage::{FilePermissions, GameFile, disk};

#[derive(Subcommand)]
pub enum KeyCommand {
    /// Prints a backup that is valid for the whole game. Keep it private: `-o` writes a new file that only you can read
    #[command(after_help = "Example:\n  turnseal key export ford.turnseal -o ~/ford.key")]
    Export {
        /// The game's file
        game: PathBuf,
    },
    /// Restores your key from its backup
    #[command(after_help = "Example:\n  turnseal key import ford.turnseal ~/ford.key")]
    Import {
        /// The last game file that you SENT, not one that you received
        game: PathBuf,
        /// What `key export` wrote, or `-` for standard input
        backup: PathBuf,
    },
}

impl KeyCommand {
    pub fn run_key_command(
        self,
        process_context: &ProcessContext,
        output_writer: &OutputWriter,
    ) -> CommandResult {
        match self {
            Self::Export { game: game_path } => {
                export_key(process_context, output_writer, &game_path)
            }
            Self::Import { game: game_path, backup: backup_path } => {
                import_key(process_context, output_writer, &game_path, &backup_path)
            }
        }
    }
}

pub fn suggest_key_backup(output_writer: &OutputWriter, game_session: &Desk, game_path: &Path) {
    if !game_session.create_backups().is_empty() {
        output_writer.print_hint(&format!(
            "Your key is on this machine only. Back it up once, somewhere private: `turnseal key export {} -o FILE`",
            quote_path(game_path)
        ));
    }
}

fn export_key(
    process_context: &ProcessContext,
    output_writer: &OutputWriter,
    game_path: &Path,
) -> CommandResult {
    let output_path = output_writer.get_output_path();
    let game_session =
        GameFile::open(&process_context.resolve_path(game_path), process_context.get_store()?)?
            .into_desk();
    let backup_text: String =
        game_session.create_backups().iter().map(KeyBackup::to_plaintext).collect();
    if backup_text.is_empty() {
        return Err(CommandError::NoKeyForGame { game_path: game_path.into() }.into());
    }
    match output_path {
        Some(output_path) => disk::create_file_atomically(
            &process_context.resolve_path(output_path),
            backup_text.as_bytes(),
            FilePermissions::OwnerOnly,
        )
        .map_err(|io_error| match io_error.kind() {
            ErrorKind::AlreadyExists => {
                CommandError::OutputExists { output_path: output_path.into() }.into()
            }
            _ => Error::from_file_write_error(output_path, io_error),
        })?,
        None if !output_writer.is_json() => output_writer.write_raw_bytes(&backup_text)?,
        None => {}
    }
    if output_writer.is_json() {
        output_writer.write_json_to_stdout(
            &json!({"backup": output_path.is_none().then_some(backup_text), "awaiting": list_awaited_seats(&game_session.game)}),
        )?;
    }
    output_writer.print_hint(&format!(
        "Whoever has this backup can play your seat and foresee your secrets, so never post it. {}",
        describe_pending_actions(&game_session.game)
    ));
    Ok(ExitStatus::Success)
}

fn import_key(
    process_context: &ProcessContext,
    output_writer: &OutputWriter,
    game_path: &Path,
    backup_path: &Path,
) -> CommandResult {
    let parsed_key_backups = KeyBackup::parse_all(
        &input::read_merged_source(process_context, backup_path, SizeLimit::ORDERS)?.text,
    );
    if parsed_key_backups.is_empty() {
        return Err(CommandError::NoKeyBackupInFile { backup_path: backup_path.into() }.into());
    }
    let mut game_file = GameFile::open_for_join(
        &process_context.resolve_path(game_path),
        process_context.get_store()?,
    )?;
    parsed_key_backups
        .into_iter()
        .try_for_each(|key_backup| game_file.desk.import_backup(key_backup))?;
    game_file.save()?;
    let game_session = game_file.into_desk();
    let closed_turn_count = game_session.game.log().closed();
    let game_view = game_session
        .game
        .view(closed_turn_count + 1, closed_turn_count)
        .map_err(|audit_flaw| game_session.game.to_audit_error(audit_flaw))?;
    output_writer.write_json_or_document(&game_view, || {
        render_restored_seat_records(&game_session.game, &game_session.list_own_seats())
    })?;
    warn_missing_sealed_orders(output_writer, &game_session, game_path);
    Ok(ExitStatus::Success)
}
