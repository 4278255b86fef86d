//! Records a referee's decision in a game file.

use super::game_file::GameFile;
use crate::game::{Error, Game};
use crate::session::{Decision, check_decision_not_repeated, has_decision_matching_reason};

impl GameFile {
    /// Records the referee's decision that `create_decision` returns, advances the game, and saves. Repeating
    /// the call never records it twice: it completes an interrupted call, or returns an error.
    ///
    /// # Errors
    /// As [`crate::Desk::record_decision`], or if a write fails.
    pub fn apply_decision(
        &mut self,
        create_decision: impl FnOnce(&Game) -> Result<Decision, Error>,
        reason: &str,
    ) -> Result<(), Error> {
        let game = &self.desk.game;
        let was_recorded_before_crash = self.was_stale
            && has_decision_matching_reason(game, self.last_reported_turn + 1, reason);
        if !was_recorded_before_crash {
            let decision = create_decision(game)?;
            check_decision_not_repeated(game, &decision, reason)?;
            self.desk.record_decision(decision, reason)?;
        }
        self.desk.advance()?;
        self.save()
    }
}
