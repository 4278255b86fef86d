//! Renders single rolls: tickets, results, their audit and their statistics.

mod audit;
mod finding_text;
mod posts;
mod statistics;

pub use self::audit::RollAuditReport;
pub use self::posts::{build_roll_json, format_result_post, format_ticket_post};
pub use self::statistics::RollStatisticsReport;
