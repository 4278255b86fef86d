//! What the tests and benchmarks need beyond the API. Any of it may change in any release.

pub mod analysis {
    pub use crate::analysis::{
        DiceStatistics, DiceStatisticsAccumulator, RateEstimate, SIGNIFICANCE_LEVEL,
        SimulationParameters, SimulationStatistics, explain_dice,
    };
    #[cfg(feature = "cli")]
    pub use crate::analysis::{Thread, ThreadRolls};
}

#[cfg(feature = "cli")]
pub mod cli {
    pub use crate::cli::{OutputStream, ProcessContext, parse_and_run_command};
}

pub mod dice {
    pub use crate::dice::{
        DiceStream, Luck, MAX_DIE_SIDE_COUNT, SeedSecret, build_seed_text, shuffle_items,
    };
}

pub mod document {
    pub use crate::document::{
        AnnotationKind, BoardAnnotation, BoardLayout, BoardScene, DocumentBlock, Map, MapPiece,
        PieceIcon, REPORT_LINE_WIDTH, TerrainFeature,
    };
}

pub mod env {
    pub use crate::env::{Clock, ClockAndEntropyEnvironment, EntropySource};
    pub use crate::storage::get_system_clock_and_entropy;
}

pub mod format {
    pub use crate::format::{RolledDie, SealOpening, SignedRecord, packet};
}

pub mod game {
    pub use crate::session::read_scenario_with_parser;
}

pub mod input {
    pub use crate::input::{Diagnostics, FieldReader, LineOrigin, MessageLines, parse_yaml};
}

pub mod protocol {
    pub use crate::protocol::MasterSecret;
}

#[cfg(feature = "png")]
pub mod render {
    pub use crate::render::PictureCache;
}

pub mod rules {
    pub use crate::rules::{
        IncomingArmy, MAX_SIMULATED_TURN_COUNT, OrdersDisplayStage, Position, SimulationConfig,
        TurnDiceAndEvents, Verdict, make_simulation_roll_fn,
    };
}

pub mod rulesets {
    #[cfg(feature = "cli")]
    pub use crate::rulesets::read_scenario_with_csv_files;
    pub use crate::rulesets::{RULE_SETS, find_built_in_scenario, find_rule_set, read_scenario};
}

pub mod report {
    #[cfg(feature = "cli")]
    pub use crate::report::RollAuditReport;
    pub use crate::report::{
        ExternalEvidenceComparison, render_dice_explanation, render_order_form,
        render_parsed_orders, render_passed_audit,
    };
}

pub mod session {
    pub use crate::session::{SubmissionReceipt, SubmitMode, SubmitOptions, parse_message};
}

pub mod training {
    pub use crate::input::Keyword;
    pub use crate::rules::{
        Identifier, OrderSearchStrategy, RollContext, RollSideAndPurpose, RolloutDice, Rules,
        SideColor, SideId, make_simulation_roll_fn, score_win_or_loss,
    };
    pub use crate::rulesets::training::*;
}
