//! The armies of a scenario with no position, and their random deployment.

use crate::dice::shuffle_items;
use crate::input::Keyword;
use crate::rules::{BySide, RollContext, RollSideAndPurpose, SideColor};
use crate::rulesets::no_brain::model::{
    ARMY_SIZE_WITHOUT_CHIEF, Board, Deployment, Event, Figure, FigureGroup, ScenarioConfig,
    ScenarioError, Square,
};

pub const HALF_BOARD_RANK_COUNT: usize = 4;
/// The blind draw's shared pool (A33, AQ26).
const BLIND_DRAW_POOL_COUNTS: [(Figure, usize); 2] =
    [(Figure::Melee, 40), (Figure::Projectile, 20)];
/// The kinds that replace melee figures. If a blind draw has too few, the last go short (AQ33).
const KINDS_REPLACING_MELEE: [Figure; 5] =
    [Figure::Cavalry, Figure::Huscarl, Figure::Added1, Figure::Added2, Figure::Added3];

/// # Errors
/// If the counts of the troop types in `scenario_config` do not make an army (AQ33).
pub fn check_figure_counts_fit_army(scenario_config: &ScenarioConfig) -> Result<(), ScenarioError> {
    let troop_types = &scenario_config.troop_types;
    let has_projectile_figure_count = troop_types
        .find_definition_of_kind(Figure::Projectile)
        .is_some_and(|troop_type_definition| troop_type_definition.figure_count_per_army.is_some());
    let non_melee_counts_per_army = troop_types.get_non_melee_counts_per_army();
    if has_projectile_figure_count && scenario_config.options.is_blind_draw {
        Err(ScenarioError::ProjectileCountWithBlindArmyDraw)
    } else if non_melee_counts_per_army.count_figures() > ARMY_SIZE_WITHOUT_CHIEF {
        let scenario_type_names = Box::new(*scenario_config.get_type_names());
        Err(ScenarioError::FigureCountsExceedArmySize {
            non_melee_counts_per_army,
            scenario_type_names,
        })
    } else {
        Ok(())
    }
}

/// # Errors
/// If the terrain of `scenario_config` leaves an army too few squares to deploy on (AQ39).
pub fn check_deployment_capacity(scenario_config: &ScenarioConfig) -> Result<(), ScenarioError> {
    let has_too_few_slots = |&side: &SideColor| {
        iter_default_deployment_slots(scenario_config, side).count()
            <= ARMY_SIZE_WITHOUT_CHIEF as usize
    };
    let side_lacking_slots = SideColor::ALL.iter().copied().find(has_too_few_slots);
    side_lacking_slots.map_or(Ok(()), |side| Err(ScenarioError::TerrainBlocksDeployment { side }))
}

pub fn deploy_armies(
    scenario_config: &ScenarioConfig,
    roll_context: &mut impl RollContext<Event>,
) -> Board {
    let (non_chiefs_by_side, mut board) =
        (choose_armies_without_chiefs(scenario_config, roll_context), Board::default());
    for side in [SideColor::Red, SideColor::Blue] {
        let army_figures =
            non_chiefs_by_side[side] + FigureGroup::from_single_kind(Figure::Chief, 1);
        deploy_army(scenario_config, &mut board, side, army_figures, roll_context);
    }
    board
}

/// Yields a square for each figure that `side` can deploy: along its baseline, from file a toward
/// file h (A4, A5, AQ2), and then along the ranks in front (AQ31), except where blocked (AQ39).
pub fn iter_default_deployment_slots(
    scenario_config: &ScenarioConfig,
    side: SideColor,
) -> impl Iterator<Item = Square> {
    let (file_indices, figures_per_square) =
        if scenario_config.options.deployment == Deployment::SixFiles {
            (1..7, 4)
        } else {
            (0..8, 3)
        };
    let own_half_squares = (0..HALF_BOARD_RANK_COUNT).flat_map(move |relative_rank| {
        let board_rank_index = Square::new(0, relative_rank).to_side_coordinates(side).rank();
        file_indices.clone().map(move |file_index| Square::new(file_index, board_rank_index))
    });
    own_half_squares
        .filter(|&square| scenario_config.get_passable_squares().contains(square))
        .flat_map(move |square| std::iter::repeat_n(square, figures_per_square))
}

/// Shuffles `army_figures`, and deals them to the deployment slots of `side`.
pub fn deploy_army(
    scenario_config: &ScenarioConfig,
    board: &mut Board,
    side: SideColor,
    army_figures: FigureGroup,
    roll_context: &mut impl RollContext<Event>,
) {
    let mut shuffled_figures: Vec<_> = army_figures.iter_kind_of_each_figure().collect();
    shuffle_items(&mut shuffled_figures, |die_face_count| {
        roll_context.roll_die_without_thresholds(
            die_face_count,
            RollSideAndPurpose(Some(side.to_side_id()), "deployment"),
        )
    });
    for (figure_kind, square) in
        shuffled_figures.into_iter().zip(iter_default_deployment_slots(scenario_config, side))
    {
        board.add_figures(side, square, FigureGroup::from_single_kind(figure_kind, 1));
    }
    roll_context.emit_event(Event::ArmyDeployed { side });
}

/// Returns an army that is not drawn blind, without its chief.
pub fn get_default_army_without_chief(scenario_config: &ScenarioConfig) -> FigureGroup {
    let non_melee_counts_per_army = scenario_config.troop_types.get_non_melee_counts_per_army();
    let melee_figure_count =
        ARMY_SIZE_WITHOUT_CHIEF.saturating_sub(non_melee_counts_per_army.count_figures());
    non_melee_counts_per_army
        + FigureGroup::from_single_kind(Figure::Melee, melee_figure_count as u8)
}

fn replace_melee_figures_with_specialists(
    scenario_config: &ScenarioConfig,
    mut army_figures: FigureGroup,
) -> FigureGroup {
    for specialist_kind in KINDS_REPLACING_MELEE {
        army_figures[specialist_kind] = scenario_config.troop_types.get_non_melee_counts_per_army()
            [specialist_kind]
            .min(army_figures[Figure::Melee]);
        army_figures[Figure::Melee] -= army_figures[specialist_kind];
    }
    army_figures
}

fn choose_armies_without_chiefs(
    scenario_config: &ScenarioConfig,
    roll_context: &mut impl RollContext<Event>,
) -> BySide<FigureGroup> {
    if !scenario_config.options.is_blind_draw {
        let default_non_chief_figures = get_default_army_without_chief(scenario_config);
        return BySide { red: default_non_chief_figures, blue: default_non_chief_figures };
    }
    let mut figure_pool = BLIND_DRAW_POOL_COUNTS
        .map(|(figure_kind, figure_count)| vec![figure_kind; figure_count])
        .concat();
    shuffle_items(&mut figure_pool, |die_face_count| {
        roll_context.roll_die_without_thresholds(die_face_count, RollSideAndPurpose(None, "draw"))
    });
    let figures_drawn_per_army = ARMY_SIZE_WITHOUT_CHIEF as usize;
    let [red_figures, blue_figures] = [0, figures_drawn_per_army].map(|pool_start_index| {
        figure_pool[pool_start_index..][..figures_drawn_per_army].iter().copied().collect()
    });
    roll_context.emit_event(Event::ArmiesDrawn { red_figures, blue_figures });
    BySide {
        red: replace_melee_figures_with_specialists(scenario_config, red_figures),
        blue: replace_melee_figures_with_specialists(scenario_config, blue_figures),
    }
}
