//! The invariants of every scenario and position, whether from user input or a game file.

use crate::input::{DomainError, Keyword};
use crate::rules::{ALL_PIECES_KEYWORDS, MAX_FEATURE_COUNT, RulesError, SideColor};
use crate::rulesets::skirmish::Skirmish;
use crate::rulesets::skirmish::model::{
    Figure, FigureError, FigureId, FigurePlanAssignment, FigureType, MAX_FIGURES_PER_SIDE, Orders,
    Pace, PositionError, ScenarioConfigError, SkirmishTerrainFeature, State, TerrainKind,
};

impl Skirmish {
    pub fn check_terrain_feature(
        &self,
        terrain_feature: &SkirmishTerrainFeature,
    ) -> Result<(), DomainError> {
        if terrain_feature.kind == TerrainKind::Wall
            && terrain_feature.start_point.x != terrain_feature.end_point.x
            && terrain_feature.start_point.y != terrain_feature.end_point.y
        {
            return Err(
                ScenarioConfigError::DiagonalWall { wall_name: terrain_feature.name }.into()
            );
        }
        Ok(terrain_feature.check_bounds_and_size(self.get_table_bounds())?)
    }

    pub fn check_scenario_config(&self) -> Result<(), DomainError> {
        self.scenario_options.check()?;
        if self.terrain_features.len() > MAX_FEATURE_COUNT {
            return Err(RulesError::TooManyTerrainFeatures {
                max_feature_count: MAX_FEATURE_COUNT,
            }
            .into());
        }
        self.catalogues.validate()?;
        self.terrain_features
            .iter()
            .try_for_each(|terrain_feature| self.check_terrain_feature(terrain_feature))
    }

    pub fn check_figures(&self, state: &State) -> Result<(), PositionError> {
        SideColor::ALL.iter().try_for_each(|&side| check_warband_composition(state, side))?;
        let check_each_figure = |check_figure: &dyn Fn(FigureId) -> Result<(), FigureError>| {
            (0..state.figures.len()).try_for_each(|figure_id| {
                check_figure(figure_id).map_err(|figure_error| PositionError::InvalidFigure {
                    figure_id,
                    figure_name: state.figures[figure_id].name,
                    figure_error,
                })
            })
        };
        check_each_figure(&|figure_id| self.check_figure_definition(state, figure_id))?;
        check_each_figure(&|figure_id| self.check_figure_state(state, figure_id))?;
        for &side in SideColor::ALL {
            self.check_standing_orders(state, side)?;
        }
        if !(1..=self.scenario_options.round_limit).contains(&state.round_number) {
            return Err(PositionError::RoundOutOfRange { round_number: state.round_number });
        }
        let is_sorted_by_side = state.figures.is_sorted_by_key(|figure| figure.side);
        is_sorted_by_side.then_some(()).ok_or(PositionError::UnsortedFigures)
    }

    fn check_standing_orders(&self, state: &State, side: SideColor) -> Result<(), PositionError> {
        let figures_with_plans = state.figures.iter().filter(|candidate_figure| {
            candidate_figure.side == side && !candidate_figure.standing_plan.is_empty()
        });
        let make_plan_assignment = |figure: &Figure| FigurePlanAssignment {
            figure_name: figure.name,
            plan: figure.standing_plan.clone(),
            line_number: 0,
        };
        let standing_orders = Orders {
            standing_plans: figures_with_plans.map(make_plan_assignment).collect(),
            standing_orders_change: state.band_state_by_side[side].standing_orders.clone(),
            ..Orders::default()
        };
        self.make_view(state).validate_orders(side, &standing_orders).pop().map_or(
            Ok(()),
            |order_diagnostic| {
                Err(PositionError::IllegalStandingOrders {
                    order_diagnostic: Box::new(order_diagnostic),
                })
            },
        )
    }

    /// Returns the type of `figure`, if both that and any weapon of its own are defined.
    pub fn resolve_figure_type(&self, figure: &Figure) -> Result<&FigureType, FigureError> {
        let is_weapon_override_defined = figure
            .weapon_override
            .is_none_or(|weapon_name| self.catalogues.weapons.contains_key(&weapon_name));
        let figure_type = self
            .catalogues
            .figure_types
            .get(&figure.type_name)
            .filter(|_| is_weapon_override_defined);
        figure_type.ok_or(FigureError::UndefinedTypeOrWeapon)
    }

    fn check_figure_definition(
        &self,
        state: &State,
        figure_id: FigureId,
    ) -> Result<(), FigureError> {
        let checked_figure = &state.figures[figure_id];
        let is_missile_weapon_in_catalogue = |weapon_name| {
            self.catalogues
                .figure_types
                .values()
                .any(|figure_type| figure_type.missile_weapon_name == Some(weapon_name))
        };
        match self.resolve_figure_type(checked_figure)? {
            figure_type if checked_figure.is_mounted && figure_type.mounted_move_distance == 0 => {
                Err(FigureError::MountedWithoutHorse)
            }
            _ if checked_figure.weapon_override.is_some_and(is_missile_weapon_in_catalogue) => {
                Err(FigureError::MissileAsMeleeWeapon)
            }
            _ if ALL_PIECES_KEYWORDS.contains(&checked_figure.name.as_str()) => {
                Err(FigureError::ReservedName)
            }
            _ if state.find_figure_id(checked_figure.name) != Some(figure_id)
                || self
                    .terrain_features
                    .iter()
                    .any(|terrain_feature| terrain_feature.name == checked_figure.name) =>
            {
                Err(FigureError::DuplicateName)
            }
            _ => Ok(()),
        }
    }

    fn check_figure_state(&self, state: &State, figure_id: FigureId) -> Result<(), FigureError> {
        let (battle_view, checked_figure) = (self.make_view(state), &state.figures[figure_id]);
        let is_mutual_duel_with = |duel_opponent_id: FigureId| {
            battle_view.get_figure(duel_opponent_id).duel_opponent_name == Some(checked_figure.name)
                && battle_view.get_figure(duel_opponent_id).side != checked_figure.side
                && !checked_figure.is_lost()
        };
        if checked_figure.duel_opponent_name.is_some_and(|opponent_name| {
            !state.find_figure_id(opponent_name).is_some_and(is_mutual_duel_with)
        }) {
            Err(FigureError::OneSidedDuel)
        } else if (checked_figure.duel_opponent_name.is_some() && checked_figure.is_fleeing)
            || (checked_figure.is_mounted && checked_figure.is_prone)
        {
            Err(FigureError::ConflictingFlags)
        } else if checked_figure.arrival_round.is_some()
            && (checked_figure.is_lost()
                || checked_figure.is_fleeing
                || checked_figure.has_acted
                || checked_figure.duel_opponent_name.is_some())
        {
            Err(FigureError::InPlayBeforeArrival)
        } else if checked_figure.is_lost() {
            Ok(())
        } else if !battle_view.is_position_passable(checked_figure.position) {
            Err(FigureError::ImpassablePosition)
        } else {
            (checked_figure.arrival_round.is_some()
                || battle_view.can_stand_at(figure_id, checked_figure.position))
            .then_some(())
            .ok_or(FigureError::OverlapsFigure)
        }
    }

    /// Checks that a die is drawn if and only if an unfinished game is at the activation pace.
    pub fn check_drawn_die(&self, state: &State) -> Result<(), PositionError> {
        let is_die_expected =
            self.scenario_options.pace == Pace::Activation && state.ending.is_none();
        let is_die_usable = state.drawn_die.is_none_or(|drawn_die| {
            (1..=3).contains(&drawn_die.action_roll)
                && state.iter_unactivated_figures(drawn_die.side).next().is_some()
        });

        (is_die_usable && state.drawn_die.is_some() == is_die_expected)
            .then_some(())
            .ok_or(PositionError::InconsistentDrawnDie)
    }
}

fn check_warband_composition(state: &State, side: SideColor) -> Result<(), PositionError> {
    let side_figures =
        state.figures.iter().filter(|candidate_figure| candidate_figure.side == side);
    if !(1..=MAX_FIGURES_PER_SIDE).contains(&side_figures.clone().count()) {
        Err(PositionError::InvalidFigureCount { side, max_figure_count: MAX_FIGURES_PER_SIDE })
    } else if side_figures.filter(|side_figure| side_figure.is_leader).count() > 1 {
        Err(PositionError::TwoLeaders { side })
    } else {
        Ok(())
    }
}
