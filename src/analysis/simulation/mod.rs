//! Simulates many bot battles, to estimate a scenario's balance or the win rates in a game.

mod statistics;

use rayon::prelude::*;

pub use self::statistics::{BattleLengthStatistics, RateEstimate, SimulationStatistics};
use crate::game::Error;
use crate::rules::{Engine, SimulationConfig, SimulationTotals};

/// Battles are split into about this many batches, which keeps every core busy to the end.
const TARGET_BATCH_COUNT: u64 = 500;
const MAX_BATTLES_PER_BATCH: u64 = 2000;

#[derive(Debug)]
pub enum SimulationError {
    /// The rule set has no armies and no bots.
    NotAWargame { rule_set_name: &'static str },
}

/// A number of battles to simulate, with their rules and configuration.
pub struct SimulationParameters<'a> {
    pub rules_engine: &'a dyn Engine,
    pub simulation_config: SimulationConfig<'a>,
    pub battle_count: u64,
}

impl SimulationParameters<'_> {
    /// Runs the battles on the current `rayon` pool, and calls `on_progress` with the size of each
    /// finished batch. The result does not depend on the number of threads.
    ///
    /// # Errors
    /// If bots cannot play these rules, or cannot play from the starting position.
    pub fn simulate_battles(
        &self,
        on_progress: impl Fn(u64) + Sync,
    ) -> Result<SimulationStatistics, Error> {
        let rule_set_info = self.rules_engine.get_info();
        if !rule_set_info.is_wargame {
            return Err(Error::Domain(
                SimulationError::NotAWargame { rule_set_name: rule_set_info.name }.into(),
            ));
        }
        let batch_size = (self.battle_count / TARGET_BATCH_COUNT).clamp(1, MAX_BATTLES_PER_BATCH);
        let totals_per_batch =
            (0..self.battle_count.div_ceil(batch_size)).into_par_iter().map(|batch_index| {
                let (start_battle_index, end_battle_index) = (
                    batch_index * batch_size,
                    self.battle_count.min((batch_index + 1) * batch_size),
                );
                self.rules_engine
                    .simulate(&self.simulation_config, start_battle_index..end_battle_index)
                    .inspect(|_| on_progress(end_battle_index - start_battle_index))
            });
        let simulation_totals = totals_per_batch
            .try_reduce(SimulationTotals::default, |accumulated_totals, batch_totals| {
                Ok(accumulated_totals.merge(batch_totals))
            })?;
        Ok(SimulationStatistics::new(self, &simulation_totals))
    }
}
