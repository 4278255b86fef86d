//! Data that is derived from games: dice statistics, simulations, standings and audits.

mod awaited_seats;
mod dice_statistics;
mod explain;
#[cfg(feature = "cli")]
mod roll_audit;
mod simulation;
mod standings;
mod thread_audit;

pub use self::awaited_seats::{AwaitedSeat, list_awaited_seats};
pub use self::dice_statistics::{
    DiceStatistics, DiceStatisticsAccumulator, FaceFrequencies, SIGNIFICANCE_LEVEL,
    ScoreSumStatistics,
};
pub use self::explain::{
    DiceExplanation, ExplainError, ExplainedDie, RollLikelihood, SeedContribution, explain_dice,
};
#[cfg(feature = "cli")]
pub use self::roll_audit::{AuditedRoll, RollAudit, RollFinding, RollFindingKind, ThreadRolls};
pub use self::simulation::{
    BattleLengthStatistics, RateEstimate, SimulationError, SimulationParameters,
    SimulationStatistics,
};
pub use self::standings::{
    AwardError, CountedGame, ExclusionReason, OrganiserResultAward, PlayerId, PlayerTotals,
    RawGameFile, Standings, StandingsError, StandingsNote, StandingsWarning,
};
pub use self::thread_audit::{
    AuditReportRenderer, ConfirmedItemKind, DisplayableThreadLocation, EvidenceGap, Finding,
    FindingKind, HypotheticalTurnOutcome, Location, OrderDifference, PreLuckHostInput,
    RefusalReason, StatementConflict, Thread, ThreadAudit, ThreadAuditError, ThreadAuditOptions,
    Verdict, audit_thread, find_posted_pending_messages,
};
