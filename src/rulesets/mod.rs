//! The registry of rule sets, and a directory for each.

mod csv_files;
mod free;
mod lexicon;
mod no_brain;
mod registry;
mod skirmish;
mod trial_by_battle;

pub use self::free::quote_report_text;
pub use self::lexicon::{build_rule_set_orders_lexicon, build_scenario_lexicon};
pub use self::registry::{
    RULE_SETS, RuleSet, find_built_in_scenario, find_rule_set, read_scenario,
};
pub use self::skirmish::training;
#[cfg(feature = "cli")]
pub use self::{csv_files::CsvFileReader, registry::read_scenario_with_csv_files};
