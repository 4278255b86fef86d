//! Messages for the top-level error.

use std::{fmt, io};

use super::audit::get_flaw_recovery_hint;
use super::quote_invalid_value;
use crate::format::SeatName;
use crate::game::{Error, UnknownSideError, quote_shell_path};
use crate::input::ReadError;

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Unreadable { name: file_name, cause } => {
                write!(
                    f,
                    "cannot read {file_name}: {cause}{}",
                    get_missing_file_hint(file_name, cause)
                )
            }
            Self::Unwritable { name: file_name, cause } => write!(
                f,
                "cannot write {file_name}: {cause}. Fix that and run the same command again; \
                 no die will change"
            ),
            Self::InvalidInput(invalid_inputs) => invalid_inputs
                .iter()
                .try_for_each(|input_diagnostics| write!(f, "{input_diagnostics}")),
            Self::Audit { name: file_name, flaw } => {
                write!(f, "{file_name}: {flaw}. {}", get_flaw_recovery_hint(flaw))
            }
            Self::Merge(merge_failure) => write!(f, "{merge_failure}"),
            Self::Packet { name: source_name, cause } => {
                write!(
                    f,
                    "{source_name}: {cause}. Copy all of it again, or ask for the game file itself"
                )
            }
            Self::RecordRejected(flaw) => write!(f, "{flaw}"),
            Self::RulesUnavailable {
                rules: rule_set_name,
                revision: rules_revision,
                release: release_version,
                file_name,
            } => write!(
                f,
                "this game is played by revision {rules_revision} of `{rule_set_name}`, which this release \
                 does not have. Play on with {}, or start from its position with `turnseal new \
                 NEW.turnseal --resume {}`",
                describe_turnseal_release(release_version.as_deref()),
                quote_shell_path(file_name)
            ),
            Self::UnknownSide(cause) => write!(f, "{cause}"),
            Self::InvalidPlayerName { player: player_name, max_length } => write!(
                f,
                "a player's name has 1 to {max_length} characters, and {} has {}",
                quote_invalid_value(player_name),
                player_name.chars().count()
            ),
            Self::TurnNotPlayed { turn: turn_number, pending: pending_actions } => {
                write!(f, "turn {turn_number} has not been played. {pending_actions}")
            }
            Self::NothingToSend { side, pending: pending_actions } => {
                write!(f, "{} has nothing to send now. {pending_actions}", side.to_display_name())
            }
            Self::NothingToSimulate { name: game_name, file_name } => write!(
                f,
                "{game_name} is over, so there is nothing left to simulate. To try it from an \
                 earlier turn, give `--scenario` what `turnseal show {} --turn N --format \
                 scenario` prints",
                quote_shell_path(file_name)
            ),
            Self::ArmyExport { file_name, cause } => {
                write!(f, "no army can come from {file_name}: {cause}")
            }
            Self::ArmyImport(cause) => write!(f, "{cause}"),
            Self::Setup(cause) => write!(f, "{cause}"),
            Self::Seat(cause) => write!(f, "{cause}"),
            Self::Referee(cause) => write!(f, "{cause}"),
            Self::Store(cause) => write!(f, "{cause}"),
            Self::Domain(cause) => write!(f, "{cause}"),
        }
    }
}

impl fmt::Display for UnknownSideError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let known_side_names: Vec<_> = self.known_sides.iter().map(SeatName::as_str).collect();
        write!(f, "there is no side `{}`; the sides are {}", self.side, known_side_names.join(", "))
    }
}

impl std::error::Error for Error {}
impl std::error::Error for UnknownSideError {}

fn describe_turnseal_release(release_version: Option<&str>) -> String {
    release_version
        .map_or("the release that started it".into(), |version| format!("Turnseal {version}"))
}

fn get_missing_file_hint(file_name: &str, read_error: &ReadError) -> &'static str {
    let is_missing =
        matches!(read_error, ReadError::Io(cause) if cause.kind() == io::ErrorKind::NotFound);
    if is_missing && file_name.ends_with(".turnseal") {
        ". If you were sent a packet, `turnseal apply GAME MESSAGE` makes the file. If you hold a \
         seat in it, `turnseal apply GAME --restore` puts back your own copy"
    } else {
        ""
    }
}
