//! Armies carried from one battle to the next (AQ29 to AQ31, AQ42).

use std::iter::repeat;

use super::carried_army::{CarriedArmy, StoredArmy};
use super::deployment::{
    HALF_BOARD_RANK_COUNT, deploy_army, get_default_army_without_chief,
    iter_default_deployment_slots,
};
use crate::format::RawJson;
use crate::input::{DomainError, Keyword};
use crate::rules::{
    ArmyRosterEvent, Campaign, IncomingArmy, RollContext, SideColor, SideId,
    format_imported_army_lines,
};
use crate::rulesets::no_brain::NoBrain;
use crate::rulesets::no_brain::model::{
    Board, Event, Figure, FigureGroup, MAX_ARMY_FIGURE_COUNT, SQUARE_CAPACITY, ScenarioConfig,
    ScenarioError, Square, StartPosition, State, TypeNames, WithTypeNames,
};

const MIN_RECOVERY_ROLL: u32 = 4;
/// The kinds of figure that can replace a lost chief, in order of priority.
const CHIEF_SUCCESSOR_PRIORITY: [Figure; 7] = [
    Figure::Melee,
    Figure::Huscarl,
    Figure::Cavalry,
    Figure::Projectile,
    Figure::Added1,
    Figure::Added2,
    Figure::Added3,
];
const FILE_INDICES_FROM_CENTRE: [usize; 8] = [3, 4, 2, 5, 1, 6, 0, 7];

/// A carried army, and the figures that join it.
#[derive(Clone, Copy)]
pub struct ReinforcedArmy {
    carried_army: CarriedArmy,
    reinforcement_figures: FigureGroup,
}

impl From<ArmyRosterEvent> for Event {
    fn from(roster_event: ArmyRosterEvent) -> Self {
        Self::RosterUpdated(roster_event)
    }
}

impl Campaign for NoBrain {
    fn export_army(
        &self,
        initial_state: &State,
        final_state: &State,
        side: SideId,
    ) -> Option<RawJson> {
        let side_color = SideColor::from_side_id(side);
        let surviving_figures = Some(final_state.board.sum_side_figures(side_color))
            .filter(|surviving_figure_group| !surviving_figure_group.is_empty())?;
        let loss_count = u32::from(final_state.loss_counts[side_color])
            .min(MAX_ARMY_FIGURE_COUNT.saturating_sub(surviving_figures.count_figures()));
        let lost_figures = self.infer_lost_figures(
            side_color,
            initial_state.board.sum_side_figures(side_color),
            surviving_figures,
            loss_count,
        );
        Some(RawJson::from_value(&StoredArmy::new(
            CarriedArmy { lost_figures, surviving_figures },
            &self.scenario_config.troop_types,
        )))
    }

    fn count_available_reinforcements(&self, side: SideId) -> u32 {
        self.get_scenario_figures_without_chief(SideColor::from_side_id(side)).count_figures()
    }

    fn add_armies(&mut self, incoming_armies: &[IncomingArmy]) -> Result<(), DomainError> {
        let scenario_types = self.scenario_config.troop_types.clone();
        for &IncomingArmy { side, army_json, reinforcement_count } in incoming_armies {
            let side = SideColor::from_side_id(side);
            let carried_army = army_json
                .decode::<StoredArmy>()?
                .import_types_and_figures(&scenario_types, &mut self.scenario_config.troop_types)?;
            let figures_including_losses =
                carried_army.surviving_figures + carried_army.lost_figures;
            if carried_army.surviving_figures.is_empty()
                || figures_including_losses[Figure::Chief] != 1
                || figures_including_losses.count_figures() > MAX_ARMY_FIGURE_COUNT
            {
                return Err(ScenarioError::InvalidCarriedArmy { side }.into());
            }
            // Samples the scenario's army at even intervals, to keep its proportions.
            let scenario_figures: Vec<_> =
                self.get_scenario_figures_without_chief(side).iter_kind_of_each_figure().collect();
            let joining_reinforcement_count =
                scenario_figures.len().min(reinforcement_count as usize);
            let joining_figures = (0..joining_reinforcement_count).map(|sample_index| {
                scenario_figures[(2 * sample_index + 1) * scenario_figures.len()
                    / (2 * joining_reinforcement_count)]
            });
            self.imported_armies[side] = Some(ReinforcedArmy {
                carried_army,
                reinforcement_figures: joining_figures.collect(),
            });
        }

        for &side in SideColor::ALL {
            let Some(imported_army) = self.imported_armies[side] else { continue };
            let fully_recovered_army_size =
                imported_army.get_army_at_full_recovery().count_figures();
            let deployment_slot_count = match &self.start_position {
                Some(StartPosition { board, .. }) => {
                    list_deployment_slots(&self.scenario_config, board, side).len()
                }
                None => iter_default_deployment_slots(&self.scenario_config, side).count(),
            };
            if deployment_slot_count < fully_recovered_army_size.min(MAX_ARMY_FIGURE_COUNT) as usize
            {
                return Err(ScenarioError::NoRoomForCarriedArmy { side }.into());
            }
        }
        Ok(())
    }

    fn describe_army(&self, side: SideId) -> Vec<String> {
        let Some(ReinforcedArmy { carried_army, reinforcement_figures }) =
            self.imported_armies[SideColor::from_side_id(side)]
        else {
            return Vec::new();
        };
        let [survivors_text, losses_text, reinforcements_text] =
            [carried_army.surviving_figures, carried_army.lost_figures, reinforcement_figures].map(
                |figure_group| {
                    WithTypeNames(figure_group, *self.scenario_config.get_type_names()).to_string()
                },
            );
        format_imported_army_lines(
            &survivors_text,
            &losses_text,
            MIN_RECOVERY_ROLL,
            &reinforcements_text,
        )
    }
}

impl NoBrain {
    pub fn has_imported_armies(&self) -> bool {
        SideColor::ALL.iter().any(|&side| self.imported_armies[side].is_some())
    }

    /// Returns the starting position with the carried armies deployed, or `None` if there are none.
    pub fn deploy_imported_armies(
        &self,
        roll_context: &mut impl RollContext<Event>,
    ) -> Option<StartPosition> {
        if !self.has_imported_armies() {
            return None;
        }
        let assembled_armies = [SideColor::Red, SideColor::Blue].map(|side| {
            Some(self.imported_armies[side]?.roll_recovery_and_reinforce(
                side,
                self.scenario_config.get_type_names(),
                roll_context,
            ))
        });
        let mut start_position = self.start_position.clone().unwrap_or_default();
        for (&side, army_figures) in SideColor::ALL.iter().zip(assembled_armies) {
            match (&self.start_position, army_figures) {
                (Some(scenario_position), Some(army_figures)) => {
                    scenario_position.board.iter_figure_groups(side).for_each(
                        |(square, figure_group)| {
                            start_position.board.remove_figures(side, square, figure_group)
                        },
                    );
                    fill_deployment_slots(
                        &mut start_position.board,
                        side,
                        army_figures,
                        list_deployment_slots(
                            &self.scenario_config,
                            &scenario_position.board,
                            side,
                        ),
                    );
                    start_position.loss_counts[side] = 0;
                }
                (Some(_), None) => {}
                (None, army_figures) => {
                    let default_army = self.get_scenario_figures_without_chief(side)
                        + FigureGroup::from_single_kind(Figure::Chief, 1);
                    deploy_army(
                        &self.scenario_config,
                        &mut start_position.board,
                        side,
                        army_figures.unwrap_or(default_army),
                        roll_context,
                    );
                }
            }
        }
        Some(start_position)
    }

    /// Returns the kinds of the `loss_count` figures lost between `initial_army` and `surviving_figures`. A
    /// position stores only a count, so kinds lost before the first state come from the scenario.
    fn infer_lost_figures(
        &self,
        side: SideColor,
        initial_army: FigureGroup,
        surviving_figures: FigureGroup,
        loss_count: u32,
    ) -> FigureGroup {
        let lost_chief_or_empty_group =
            FigureGroup::from_single_kind(Figure::Chief, 1) - surviving_figures;
        let full_army = self.imported_armies[side].map_or_else(
            || self.get_scenario_figures_without_chief(side),
            ReinforcedArmy::get_army_at_full_recovery,
        );
        let known_loss_groups =
            [initial_army - surviving_figures, full_army - initial_army].map(exclude_chief);
        let figures_in_loss_inference_order = known_loss_groups
            .into_iter()
            .flat_map(FigureGroup::iter_kind_of_each_figure)
            .chain(repeat(Figure::Melee));
        lost_chief_or_empty_group
            + figures_in_loss_inference_order
                .take(loss_count.saturating_sub(lost_chief_or_empty_group.count_figures()) as usize)
                .collect()
    }

    /// Returns the scenario's figures for `side`, without its chief.
    fn get_scenario_figures_without_chief(&self, side: SideColor) -> FigureGroup {
        let build_default_non_chiefs = || get_default_army_without_chief(&self.scenario_config);
        self.start_position.as_ref().map_or_else(build_default_non_chiefs, |start_position| {
            exclude_chief(start_position.board.sum_side_figures(side))
        })
    }
}

impl ReinforcedArmy {
    /// Returns the army's figures if every loss is recovered.
    fn get_army_at_full_recovery(self) -> FigureGroup {
        self.carried_army.surviving_figures
            + self.carried_army.lost_figures
            + self.reinforcement_figures
    }

    /// Rolls to recover the losses, and returns the figures that take part in the battle.
    fn roll_recovery_and_reinforce(
        self,
        side: SideColor,
        type_names: &TypeNames,
        roll_context: &mut impl RollContext<Event>,
    ) -> FigureGroup {
        let (mut army_figures, to_identifier) =
            (self.carried_army.surviving_figures, |figure_kind: Figure| {
                *type_names.get_name(figure_kind)
            });
        for (figure_kind, loss_count) in self.carried_army.lost_figures.iter_kind_counts() {
            army_figures[figure_kind] += ArmyRosterEvent::roll_recovery(
                side,
                to_identifier(figure_kind),
                loss_count.into(),
                MIN_RECOVERY_ROLL,
                roll_context,
            ) as u8;
        }
        if let Some(successor_kind) = CHIEF_SUCCESSOR_PRIORITY
            .into_iter()
            .find(|&figure_kind| army_figures[Figure::Chief] == 0 && army_figures[figure_kind] > 0)
        {
            army_figures = army_figures - FigureGroup::from_single_kind(successor_kind, 1)
                + FigureGroup::from_single_kind(Figure::Chief, 1);
            roll_context.emit_event(
                ArmyRosterEvent::LeaderSuccession {
                    side,
                    piece_name: to_identifier(successor_kind),
                }
                .into(),
            );
        }
        let remaining_capacity = (MAX_ARMY_FIGURE_COUNT - army_figures.count_figures()) as usize;
        let joining_figures: FigureGroup = self
            .reinforcement_figures
            .iter_kind_of_each_figure()
            .take(remaining_capacity)
            .collect();
        for (figure_kind, rejected_count) in
            (self.reinforcement_figures - joining_figures).iter_kind_counts()
        {
            roll_context.emit_event(
                ArmyRosterEvent::ReinforcementRejected {
                    side,
                    piece_name: to_identifier(figure_kind),
                    rejected_count: rejected_count.into(),
                }
                .into(),
            );
        }
        army_figures + joining_figures
    }
}

fn exclude_chief(army_figures: FigureGroup) -> FigureGroup {
    army_figures - army_figures.filter_by_kind(Figure::Chief)
}

/// Lists the deployment slots of `side`: one for each of its figures on `scenario_start_board`, then the free
/// ones in its own half, from its baseline and the middle files outward.
fn list_deployment_slots(
    scenario_config: &ScenarioConfig,
    scenario_start_board: &Board,
    side: SideColor,
) -> Vec<(Square, Option<Figure>)> {
    let occupied_slots =
        scenario_start_board.iter_figure_groups(side).flat_map(|(square, figure_group)| {
            figure_group
                .iter_kind_of_each_figure()
                .map(move |figure_kind| (square, Some(figure_kind)))
        });
    let own_half_squares = (0..HALF_BOARD_RANK_COUNT).flat_map(|rank_index| {
        FILE_INDICES_FROM_CENTRE
            .map(|file_index| Square::new(file_index, rank_index).to_side_coordinates(side))
    });
    let usable_squares = scenario_config.get_passable_squares()
        & !scenario_start_board.get_occupied_squares(side.get_enemy());
    let usable_own_half_squares =
        own_half_squares.filter(|&square| usable_squares.contains(square));
    let list_free_slots = |square| {
        (scenario_start_board.get_figures_on(square).count_figures()..SQUARE_CAPACITY)
            .map(move |_| (square, None))
    };
    occupied_slots.chain(usable_own_half_squares.flat_map(list_free_slots)).collect()
}

/// Assigns figures to `deployment_slots` of their own kind, and the rest to the first remaining slots.
fn fill_deployment_slots(
    board: &mut Board,
    side: SideColor,
    mut army_figures: FigureGroup,
    mut deployment_slots: Vec<(Square, Option<Figure>)>,
) {
    deployment_slots.retain(|&(square, slot_kind)| {
        let figure_assigned_to_slot = slot_kind
            .map(|slot_kind| FigureGroup::from_single_kind(slot_kind, 1).clamp_to(army_figures))
            .unwrap_or_default();
        if !figure_assigned_to_slot.is_empty() {
            board.add_figures(side, square, figure_assigned_to_slot);
            army_figures = army_figures - figure_assigned_to_slot;
        }
        figure_assigned_to_slot.is_empty()
    });
    for (figure_kind, (square, _)) in army_figures.iter_kind_of_each_figure().zip(deployment_slots)
    {
        board.add_figures(side, square, FigureGroup::from_single_kind(figure_kind, 1));
    }
}
