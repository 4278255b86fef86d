//! The message, hint and rule number of each error in a troop type's definition.

use std::fmt::{self, Display, Formatter};

use crate::input::DomainErrorKind;
use crate::rulesets::no_brain::model::{
    Figure, TroopStatDescriptor, TroopTypeError, TroopTypeErrorKind,
};

impl Display for TroopTypeError {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "type `{}`: ", self.type_name)?;
        match &self.kind {
            TroopTypeErrorKind::InvalidStatValue { stat_descriptor, raw_value } => {
                let TroopStatDescriptor { name: stat_name, allowed_range, is_roll_threshold } =
                    stat_descriptor;
                write!(
                    f,
                    "`{stat_name}` is `{raw_value}`, but must be {} to {}{}",
                    allowed_range.start(),
                    allowed_range.end(),
                    if *is_roll_threshold { ", or `none`" } else { "" }
                )
            }
            TroopTypeErrorKind::RetreatNotBelowKill { min_retreat_roll, min_kill_roll } => write!(
                f,
                "`retreat` is {min_retreat_roll}, but must be below `kill`, which is {min_kill_roll}"
            ),
            TroopTypeErrorKind::UnknownBaseType { base_name } => {
                write!(f, "`like` is `{base_name}`, which is not built in or defined above it")
            }
            TroopTypeErrorKind::FigureCountNotConfigurable => {
                f.write_str("its `count` cannot be set")
            }
            TroopTypeErrorKind::DuplicateDefinition => f.write_str("it is defined twice"),
            TroopTypeErrorKind::TooManyTypes => write!(
                f,
                "a battle can have at most {} added types",
                Figure::KIND_COUNT - Figure::BUILT_IN_KIND_COUNT
            ),
            TroopTypeErrorKind::NameHasDigit => {
                f.write_str("a name with a digit could be read as a square or a count")
            }
            TroopTypeErrorKind::NameIsKeyword { keyword } => {
                write!(f, "`{keyword}` is a keyword of orders")
            }
            TroopTypeErrorKind::NameIsTaken { other_name } => {
                write!(f, "in orders, this name already means `{other_name}`")
            }
            TroopTypeErrorKind::NameResemblesBoardSymbols => {
                f.write_str("this name could be read as the board's symbols")
            }
        }
    }
}

impl DomainErrorKind for TroopTypeError {
    fn get_hint(&self) -> Option<String> {
        Some(match &self.kind {
            TroopTypeErrorKind::RetreatNotBelowKill { .. } => {
                "Lower it, or write `retreat: none`.".into()
            }
            TroopTypeErrorKind::FigureCountNotConfigurable => {
                "An army has one chief, and melee figures fill what the other counts leave.".into()
            }
            TroopTypeErrorKind::DuplicateDefinition => "Keep one.".into(),
            TroopTypeErrorKind::TooManyTypes => {
                "Change a built-in type instead, such as `cavalry` or `huscarl`.".into()
            }
            TroopTypeErrorKind::NameIsTaken { other_name } => {
                format!("Write `{other_name}` to change that type, or choose another name.")
            }
            TroopTypeErrorKind::NameHasDigit
            | TroopTypeErrorKind::NameIsKeyword { .. }
            | TroopTypeErrorKind::NameResemblesBoardSymbols => "Choose another name.".into(),
            TroopTypeErrorKind::InvalidStatValue { .. }
            | TroopTypeErrorKind::UnknownBaseType { .. } => {
                return None;
            }
        })
    }

    fn get_broken_rule_id(&self) -> Option<&'static str> {
        Some(match self.kind {
            TroopTypeErrorKind::FigureCountNotConfigurable => "AQ33",
            TroopTypeErrorKind::RetreatNotBelowKill { .. } => "AQ35",
            _ => "AQ32",
        })
    }
}
