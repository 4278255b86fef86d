//! The message, hint and rule number of each error.

use std::fmt::{self, Display, Formatter};

use crate::document::format_count;
use crate::input::DomainErrorKind;
use crate::rulesets::no_brain::model::{
    ARMY_SIZE_WITHOUT_CHIEF, Attack, DEFAULT_MOVES_PER_TURN, ExpectedToken, FigureGroup,
    InvalidSquareNameError, MAX_ARMY_FIGURE_COUNT, OrderError, SQUARE_CAPACITY, ScenarioError,
    SquareSet, StoredSquareError, SyntaxError, SyntaxHint, WithTypeNames,
};

fn join_square_names(squares: SquareSet) -> String {
    squares.iter().map(|square| square.to_string()).collect::<Vec<_>>().join(", ")
}

fn get_after_moves_suffix(is_after_moves: bool) -> &'static str {
    if is_after_moves { " after the moves" } else { "" }
}

impl Display for WithTypeNames<OrderError> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self.0 {
            OrderError::NoOwnFigures { side, square, is_after_moves, .. } => {
                write!(
                    f,
                    "`{square}` holds no {side} figures{}",
                    get_after_moves_suffix(is_after_moves)
                )
            }
            OrderError::EmptyFigureSelection => f.write_str("this order names no figures"),
            OrderError::NotEnoughFigures {
                square,
                requested_figure_group,
                available_figure_group,
                ..
            } => {
                let [requested_figure_group, available_figure_group] =
                    [requested_figure_group, available_figure_group]
                        .map(|figure_group| WithTypeNames(figure_group, self.1));
                write!(
                    f,
                    "the orders for `{square}` take {requested_figure_group}, but it holds {available_figure_group}"
                )
            }
            OrderError::MoveToSameSquare(square) => {
                write!(f, "this move starts and ends on `{square}`")
            }
            OrderError::DiagonalMove { from_square, to_square } => {
                write!(f, "`{from_square}` to `{to_square}` is diagonal")
            }
            OrderError::BeyondBuiltInMoveDistance {
                from_square,
                to_square,
                has_cavalry: false,
            }
            | OrderError::AdvanceTooFar { from_square, to_square } => {
                write!(f, "`{to_square}` is not next to `{from_square}`")
            }
            OrderError::BeyondBuiltInMoveDistance { from_square, to_square, has_cavalry: true } => {
                write!(f, "`{to_square}` is more than two steps from `{from_square}`")
            }
            OrderError::MoveTooFarForInfantry { from_square, to_square } => {
                write!(
                    f,
                    "`{to_square}` is two steps from `{from_square}`, too far for those on foot"
                )
            }
            OrderError::BeyondCustomMoveDistance {
                from_square,
                slowest_kind,
                move_distance: 0,
                ..
            } => {
                write!(f, "type `{}` on `{from_square}` cannot move", self.1.get_name(slowest_kind))
            }
            OrderError::BeyondCustomMoveDistance {
                from_square,
                to_square,
                slowest_kind,
                move_distance,
            } => write!(
                f,
                "`{to_square}` is too far from `{from_square}` for type `{}`, which moves {}",
                self.1.get_name(slowest_kind),
                format_count(move_distance, "step", "steps")
            ),
            OrderError::MoveIntoBlockedSquare(square) => write!(f, "`{square}` is blocked"),
            OrderError::MoveThroughBlockedSquare { from_square, to_square } => {
                write!(f, "blocked squares bar every way from `{from_square}` to `{to_square}`")
            }
            OrderError::BeyondCustomAttackRange { from_square, target_square, attack_range } => {
                write!(
                    f,
                    "`{target_square}` is out of range of `{from_square}`: these figures reach {}",
                    format_count(attack_range, "step", "steps")
                )
            }
            OrderError::MoveIntoEnemy(square) => write!(f, "the enemy holds `{square}`"),
            OrderError::MoveThroughEnemy { from_square, to_square } => {
                write!(f, "the enemy bars every way from `{from_square}` to `{to_square}`")
            }
            OrderError::TooManyMoves { move_count, move_limit, counts_each_destination } => {
                let counted_items_noun = if counts_each_destination { "parts" } else { "squares" };
                write!(f, "{move_count} {counted_items_noun} move, and the limit is {move_limit}")
            }
            OrderError::OverfullSquare { square, figure_count } => {
                write!(
                    f,
                    "`{square}` would hold {figure_count} figures, and the limit is {SQUARE_CAPACITY}"
                )
            }
            OrderError::BeyondBuiltInAttackRange {
                from_square,
                target_square,
                can_shoot: true,
            } => {
                write!(f, "`{target_square}` is out of range of `{from_square}`")
            }
            OrderError::BeyondBuiltInAttackRange {
                from_square,
                target_square,
                can_shoot: false,
            } => {
                write!(
                    f,
                    "`{target_square}` is not next to `{from_square}`, and these figures cannot shoot"
                )
            }
            OrderError::NoEnemyAtTarget { target_square, .. } => {
                write!(f, "`{target_square}` holds no enemy, and none can retreat to it")
            }
            OrderError::IncompletePriorityList => {
                f.write_str("a standing order does not list every kind of figure")
            }
        }
    }
}

impl DomainErrorKind for WithTypeNames<OrderError> {
    fn get_hint(&self) -> Option<String> {
        Some(match self.0 {
            OrderError::NoOwnFigures { side, square, own_squares, is_after_moves } => {
                // A typing error changes the file or the rank, even on a hex board.
                let adjacent_own_squares =
                    SquareSet::from(square).get_neighbours(false) & own_squares;
                let after_moves_suffix = get_after_moves_suffix(is_after_moves);
                match adjacent_own_squares.count_squares() {
                    1 => format!("Did you mean `{}`?", join_square_names(adjacent_own_squares)),
                    _ => format!(
                        "{side} holds {}{after_moves_suffix}.",
                        join_square_names(own_squares)
                    ),
                }
            }
            OrderError::EmptyFigureSelection => {
                "Name at least one, or leave the numbers out for the whole square.".into()
            }
            OrderError::NotEnoughFigures { .. } => {
                "Name only figures that are there, each in one order. To split a square, name the \
                 figures of every part, as in `with 2 melee`."
                    .into()
            }
            OrderError::MoveToSameSquare(_) => "To stand still, leave the move out.".into(),
            OrderError::DiagonalMove { .. } => "Move forward, sideways or back.".into(),
            OrderError::BeyondBuiltInMoveDistance { has_cavalry: false, .. } => {
                "Figures on foot move one step a turn.".into()
            }
            OrderError::BeyondBuiltInMoveDistance { has_cavalry: true, .. } => {
                "Cavalry move two steps a turn.".into()
            }
            OrderError::MoveTooFarForInfantry { from_square, to_square } => {
                format!("Write `{from_square}-{to_square} with cavalry`.")
            }
            OrderError::MoveIntoEnemy(_) => {
                "Stand next to it and attack; add `advance` to follow up.".into()
            }
            OrderError::MoveThroughEnemy { .. } => {
                "Figures pass through friends only; go round.".into()
            }
            OrderError::BeyondCustomMoveDistance { .. } => {
                "A group moves as far as its slowest figure. Name those that go, after `with`."
                    .into()
            }
            OrderError::MoveIntoBlockedSquare(_) | OrderError::MoveThroughBlockedSquare { .. } => {
                "Nobody enters or crosses a blocked square; go round.".into()
            }
            OrderError::BeyondCustomAttackRange { .. } => {
                "Count straight steps; on squares, a diagonal is two.".into()
            }
            OrderError::TooManyMoves { move_count, move_limit, .. } => {
                format!("Leave out {}.", move_count - move_limit)
            }
            OrderError::OverfullSquare { .. } => {
                "Send fewer there, or move some out in the same turn.".into()
            }
            OrderError::BeyondBuiltInAttackRange { can_shoot: true, .. } => {
                "Projectile figures reach two steps; a diagonal is two.".into()
            }
            OrderError::BeyondBuiltInAttackRange { can_shoot: false, .. } => {
                "Attack a square that shares an edge with theirs.".into()
            }
            OrderError::NoEnemyAtTarget { reachable_enemy_squares, .. } => {
                match reachable_enemy_squares.count_squares() {
                    0 => "No enemy is in reach; leave the attack out.".into(),
                    _ => format!(
                        "The enemy in reach: {}.",
                        join_square_names(reachable_enemy_squares)
                    ),
                }
            }
            OrderError::AdvanceTooFar { .. } => {
                "A group advances one step, never diagonally.".into()
            }
            OrderError::IncompletePriorityList => "List each kind once.".into(),
        })
    }

    fn get_broken_rule_id(&self) -> Option<&'static str> {
        Some(match self.0 {
            OrderError::NoOwnFigures { .. } | OrderError::EmptyFigureSelection => return None,
            OrderError::NotEnoughFigures { is_move_order: true, .. } => "AQ4",
            OrderError::NotEnoughFigures { is_move_order: false, .. }
            | OrderError::NoEnemyAtTarget { .. } => "AQ11",
            OrderError::MoveToSameSquare(_)
            | OrderError::BeyondBuiltInMoveDistance { has_cavalry: false, .. } => "A10",
            OrderError::DiagonalMove { .. } => "A11",
            OrderError::BeyondBuiltInMoveDistance { has_cavalry: true, .. } => "A31",
            OrderError::MoveTooFarForInfantry { .. } | OrderError::MoveThroughEnemy { .. } => {
                "AQ25"
            }
            OrderError::MoveIntoEnemy(_) => "AQ7",
            OrderError::BeyondCustomMoveDistance { .. } => "AQ34",
            OrderError::BeyondCustomAttackRange { .. } => "AQ35",
            OrderError::MoveIntoBlockedSquare(_) | OrderError::MoveThroughBlockedSquare { .. } => {
                "AQ37"
            }
            OrderError::TooManyMoves { counts_each_destination: true, .. } => "AQ5",
            OrderError::TooManyMoves { move_limit: DEFAULT_MOVES_PER_TURN, .. } => "A9",
            OrderError::TooManyMoves { .. } => "AQ41",
            OrderError::OverfullSquare { .. } => "A6",
            OrderError::BeyondBuiltInAttackRange { can_shoot: true, .. } => "A13",
            OrderError::BeyondBuiltInAttackRange { can_shoot: false, .. } => "A12",
            OrderError::AdvanceTooFar { .. } => "AQ21",
            OrderError::IncompletePriorityList => "AQ12",
        })
    }
}

impl Display for SyntaxError {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::AmbiguousNoneInAttacks => {
                f.write_str("this could mean no orders here, or no fighting")
            }
            Self::AmbiguousPartialSquareAttack { parsed_attack, .. } => {
                write!(
                    f,
                    "this does not say whether the other figures on {} fight",
                    parsed_attack.from_square
                )
            }
            Self::AmbiguousCharge { verb, .. } => {
                write!(f, "`{verb}` could mean an attack, or an advance as well")
            }
            Self::AmbiguousStayInAttacks { verb, .. } => {
                write!(f, "`{verb}` could mean not to advance, or not to fight")
            }
            Self::AmbiguousHoldInMoves { verb } => {
                write!(f, "`{verb}` could mean not to move, or not to fight")
            }
            Self::AmbiguousAttackFigures => {
                f.write_str("these figures could belong to the attack, or to what follows it")
            }
            Self::AmbiguousMoveFigures => {
                f.write_str("these figures could belong to either of two moves")
            }
            Self::AmbiguousHexDirection { direction_word } => {
                write!(f, "on hexes, `{direction_word}` could mean either of two hexes")
            }
            Self::UnsupportedFigureExclusion => {
                f.write_str("name the figures that are meant, not those left out")
            }
            Self::MoveOffBoard { direction_word, from_square } => {
                write!(f, "`{direction_word}` leads off the board from {from_square}")
            }
            Self::MoveContradictsStay { from_square, .. } => {
                write!(f, "this moves figures on {from_square} that are also told to stay")
            }
            Self::DuplicateKindInPriority { raw_kind_name } => {
                write!(f, "`{raw_kind_name}` is listed twice")
            }
        }
    }
}

impl DomainErrorKind for SyntaxError {
    fn get_hint(&self) -> Option<String> {
        Some(match self {
            Self::AmbiguousNoneInAttacks => {
                "Leave it blank to let squares choose their targets, or write `all hold`.".into()
            }
            Self::AmbiguousPartialSquareAttack {
                parsed_attack,
                scenario_type_names: type_names,
            } => {
                let suggested_all_figures_attack =
                    Attack { figures: FigureGroup::ALL_FIGURES_SELECTION, ..parsed_attack.clone() };
                let [suggested_all_figures_attack, displayable_parsed_attack] =
                    [&suggested_all_figures_attack, parsed_attack]
                        .map(|attack_order| WithTypeNames(attack_order, **type_names));
                format!(
                    "Write `{suggested_all_figures_attack}` for all of them, or `{displayable_parsed_attack}` for the others to hold."
                )
            }
            Self::AmbiguousCharge { from_square, target_square, .. } => {
                format!(
                    "Write `{from_square} at {target_square}`, or `{from_square} at {target_square}, advance`."
                )
            }
            Self::AmbiguousStayInAttacks { from_square, .. } => {
                format!("Nobody advances unasked. To roll no dice, write `{from_square} holds`.")
            }
            Self::AmbiguousHoldInMoves { .. } => {
                "Write `stays put` here, or `holds` under `attacks`.".into()
            }
            Self::AmbiguousAttackFigures => {
                "Write `c4 at c5 with 2 melee, advance`, or `c4 at c5, advance with 2 melee`."
                    .into()
            }
            Self::AmbiguousMoveFigures => "Put each move on a line of its own.".into(),
            Self::MoveContradictsStay { from_square, to_square } => {
                format!("Name those that move, as in `{from_square}-{to_square} with 1 melee`.")
            }
            Self::DuplicateKindInPriority { .. } => "Keep one.".into(),
            Self::AmbiguousHexDirection { .. }
            | Self::UnsupportedFigureExclusion
            | Self::MoveOffBoard { .. } => {
                return None;
            }
        })
    }

    fn get_broken_rule_id(&self) -> Option<&'static str> {
        matches!(self, Self::MoveOffBoard { .. }).then_some("A1")
    }
}

impl Display for ExpectedToken {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Square => "a square from a1 to h8",
            Self::FigureKind => "a kind of figure",
            Self::AdvanceKeyword => "`advance`",
            Self::CombatVerb => "`at`, `holds` or `advances`",
        })
    }
}

impl Display for SyntaxHint {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::MoveExample => {
                "A move reads `c3-c4`, `c3 forward` or `d2-d3 with chief, 2 melee`."
            }
            Self::AttackExample => {
                "An attack reads `c4 at c5 else d5, advance`, `e3 at e5 with 1 projectile` or \
                 `c4 holds`."
            }
        })
    }
}

impl Display for InvalidSquareNameError {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "expected {}", ExpectedToken::Square)
    }
}

impl Display for StoredSquareError {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{} holds impossible figures", self.square)
    }
}

impl Display for ScenarioError {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::EditChangesOptions => f.write_str("an edit cannot change the options"),
            Self::NextSideWithoutInitiative => f.write_str("`next` needs `first`"),
            Self::OverfullSquare { square } => {
                write!(f, "`{square}` holds more than {SQUARE_CAPACITY} figures")
            }
            Self::SquareHeldByBothSides { square } => write!(f, "both sides hold `{square}`"),
            Self::InvalidChiefCount { side, chief_count } => {
                write!(f, "{side} has {chief_count} chiefs")
            }
            Self::TooManyFigures { side } => {
                write!(f, "{side} has more than the limit of {MAX_ARMY_FIGURE_COUNT} figures")
            }
            Self::InvalidCarriedArmy { side } => {
                write!(f, "{side}'s army needs a chief, and 1 to {MAX_ARMY_FIGURE_COUNT} figures")
            }
            Self::FiguresOnBlockedSquare { square } => {
                write!(f, "`{square}` is blocked, and cannot hold figures")
            }
            Self::UndefinedTypeOnSquare { square } => {
                write!(f, "`{square}` holds a type that the scenario does not define")
            }
            Self::DuplicateTerrain { square } => write!(f, "`terrain` lists `{square}` twice"),
            Self::TerrainBlocksDeployment { side } => write!(
                f,
                "`terrain` leaves no room to deploy {side}'s army in its half of the board"
            ),
            Self::FigureCountsExceedArmySize {
                non_melee_counts_per_army: army_quotas,
                scenario_type_names: type_names,
            } => write!(
                f,
                "the counts of `types` total {} ({}), and an army has {ARMY_SIZE_WITHOUT_CHIEF} figures besides its chief",
                army_quotas.count_figures(),
                WithTypeNames(*army_quotas, **type_names)
            ),
            Self::ProjectileCountWithBlindArmyDraw => {
                f.write_str("type `projectile` has a `count`, but `blind-draw` decides that number")
            }
            Self::NoRoomForCarriedArmy { side } => {
                write!(f, "there is no room for {side}'s army in its half of the board")
            }
        }
    }
}

impl DomainErrorKind for ScenarioError {
    fn get_hint(&self) -> Option<String> {
        let hint = match self {
            Self::EditChangesOptions => "Leave them as they were, or leave them out.",
            Self::NextSideWithoutInitiative => "Say which side won this round's initiative.",
            Self::OverfullSquare { .. } => "Give each kind a number, four in all at most.",
            Self::SquareHeldByBothSides { .. } => "Move one of the two groups.",
            Self::InvalidChiefCount { .. } => "Give one square `chief: 1`.",
            Self::FiguresOnBlockedSquare { .. } => "Move the figures, or change the terrain.",
            Self::DuplicateTerrain { .. } => "Keep one.",
            Self::TerrainBlocksDeployment { .. } => "Block fewer squares, or give a `position`.",
            Self::FigureCountsExceedArmySize { .. } => "Give some types a lower `count`.",
            Self::ProjectileCountWithBlindArmyDraw => "Leave out one of the two.",
            _ => return None,
        };
        Some(hint.into())
    }

    fn get_broken_rule_id(&self) -> Option<&'static str> {
        match self {
            Self::OverfullSquare { .. } => Some("A6"),
            Self::SquareHeldByBothSides { .. } => Some("AQ7"),
            Self::InvalidChiefCount { .. } => Some("A3"),
            Self::FigureCountsExceedArmySize { .. } | Self::ProjectileCountWithBlindArmyDraw => {
                Some("AQ33")
            }
            Self::FiguresOnBlockedSquare { .. } => Some("AQ37"),
            Self::TerrainBlocksDeployment { .. } => Some("AQ39"),
            _ => None,
        }
    }
}
