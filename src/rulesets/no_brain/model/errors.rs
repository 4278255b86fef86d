//! Errors in orders, scenarios and positions. `report/errors.rs` has their messages.

use super::figures::{Figure, FigureGroup};
use super::orders::Attack;
use super::square::{Square, SquareSet};

use super::type_names::TypeNames;
use crate::rules::SideColor;

/// An order that breaks a rule.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OrderError {
    NoOwnFigures {
        side: SideColor,
        square: Square,
        own_squares: SquareSet,
        is_after_moves: bool,
    },
    EmptyFigureSelection,
    /// The orders for a square name figures that it lacks, or name a figure twice.
    NotEnoughFigures {
        square: Square,
        requested_figure_group: FigureGroup,
        available_figure_group: FigureGroup,
        is_move_order: bool,
    },
    MoveToSameSquare(Square),
    DiagonalMove {
        from_square: Square,
        to_square: Square,
    },
    BeyondBuiltInMoveDistance {
        from_square: Square,
        to_square: Square,
        has_cavalry: bool,
    },
    MoveTooFarForInfantry {
        from_square: Square,
        to_square: Square,
    },
    /// The group includes a type that the scenario defines.
    BeyondCustomMoveDistance {
        from_square: Square,
        to_square: Square,
        slowest_kind: Figure,
        move_distance: u32,
    },
    MoveIntoBlockedSquare(Square),
    MoveThroughBlockedSquare {
        from_square: Square,
        to_square: Square,
    },
    MoveIntoEnemy(Square),
    MoveThroughEnemy {
        from_square: Square,
        to_square: Square,
    },
    TooManyMoves {
        move_count: u32,
        move_limit: u32,
        counts_each_destination: bool,
    },
    OverfullSquare {
        square: Square,
        figure_count: u32,
    },
    BeyondBuiltInAttackRange {
        from_square: Square,
        target_square: Square,
        can_shoot: bool,
    },
    /// The group includes a type that the scenario defines.
    BeyondCustomAttackRange {
        from_square: Square,
        target_square: Square,
        attack_range: u32,
    },
    NoEnemyAtTarget {
        target_square: Square,
        reachable_enemy_squares: SquareSet,
    },
    AdvanceTooFar {
        from_square: Square,
        to_square: Square,
    },
    IncompletePriorityList,
}

/// An order that cannot be parsed, or is ambiguous.
#[derive(Clone, Debug, PartialEq)]
pub enum SyntaxError {
    /// `none` under `attacks`.
    AmbiguousNoneInAttacks,
    /// `parsed_attack` names a figure type, and its square also contains other figures.
    AmbiguousPartialSquareAttack {
        parsed_attack: Attack,
        scenario_type_names: Box<TypeNames>,
    },
    AmbiguousCharge {
        verb: String,
        from_square: Square,
        target_square: Square,
    },
    AmbiguousStayInAttacks {
        verb: String,
        from_square: Square,
    },
    AmbiguousHoldInMoves {
        verb: String,
    },
    AmbiguousAttackFigures,
    AmbiguousMoveFigures,
    AmbiguousHexDirection {
        direction_word: String,
    },
    /// As in `all - chief`.
    UnsupportedFigureExclusion,
    MoveOffBoard {
        direction_word: String,
        from_square: Square,
    },
    MoveContradictsStay {
        from_square: Square,
        to_square: Square,
    },
    DuplicateKindInPriority {
        raw_kind_name: String,
    },
}

/// What the grammar of orders allows at some position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ExpectedToken {
    Square,
    FigureKind,
    AdvanceKeyword,
    CombatVerb,
}

/// The hint for a syntax error that has none of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SyntaxHint {
    MoveExample,
    AttackExample,
}

/// An invalid scenario, position or carried army.
#[derive(Clone, Debug, PartialEq)]
pub enum ScenarioError {
    EditChangesOptions,
    NextSideWithoutInitiative,
    OverfullSquare {
        square: Square,
    },
    SquareHeldByBothSides {
        square: Square,
    },
    InvalidChiefCount {
        side: SideColor,
        chief_count: u8,
    },
    TooManyFigures {
        side: SideColor,
    },
    InvalidCarriedArmy {
        side: SideColor,
    },
    NoRoomForCarriedArmy {
        side: SideColor,
    },
    FiguresOnBlockedSquare {
        square: Square,
    },
    UndefinedTypeOnSquare {
        square: Square,
    },
    DuplicateTerrain {
        square: Square,
    },
    TerrainBlocksDeployment {
        side: SideColor,
    },
    FigureCountsExceedArmySize {
        non_melee_counts_per_army: FigureGroup,
        scenario_type_names: Box<TypeNames>,
    },
    ProjectileCountWithBlindArmyDraw,
}
