//! The scenario, the state, the orders and the events.

mod board;
mod errors;
mod event;
mod figures;
mod options;
mod order_keywords;
mod orders;
mod priority;
mod scenario_config;
mod square;
mod start_position;
mod state;
mod stored_board;
mod terrain;
mod troop_types;
mod type_definition;
mod type_errors;
mod type_keys;
mod type_names;

pub use self::board::{Board, SQUARE_CAPACITY};
pub use self::errors::{ExpectedToken, OrderError, ScenarioError, SyntaxError, SyntaxHint};
pub use self::event::{Event, HitOutcome};
pub use self::figures::{Figure, FigureGroup};
pub use self::options::{
    CasualtySelection, DEFAULT_MOVES_PER_TURN, Deployment, Options, ROUND_NUMBER_RANGE,
    RetreatBlocking, SplitCost,
};
pub use self::order_keywords::{
    ADVANCE_SYNONYM_VERBS, FIGHT_VERBS, FIGURE_NOUNS, ORDER_KEYWORDS, is_order_keyword,
};
pub use self::orders::{Advance, Attack, Move, Orders, StandingOrdersChange, SweepDirection};
pub use self::priority::HitPriorityList;
pub use self::scenario_config::ScenarioConfig;
pub use self::square::{InvalidSquareNameError, Square, SquareSet};
pub use self::start_position::{MAX_ARMY_FIGURE_COUNT, StartPosition};
pub use self::state::{DEFEAT_LOSS_COUNT, EndCondition, StandingOrders, State};
pub use self::stored_board::StoredSquareError;
pub use self::terrain::{COVER_PENALTY, TerrainBySquare, TerrainKind};
pub use self::troop_types::TroopTypes;
pub use self::type_definition::{
    AttackDiceProfile, DEFAULT_MIN_KILL_ROLL, HUSCARL_ROLL_BONUS, TroopProfile, TypeDefinition,
};
pub use self::type_errors::{TroopTypeError, TroopTypeErrorKind};
pub use self::type_keys::{
    ARMY_SIZE_WITHOUT_CHIEF, MAX_DICE_PER_FIGURE, MAX_MOVE_DISTANCE, TROOP_STAT_DESCRIPTORS,
    TroopStatDescriptor, UNREACHABLE_ROLL,
};
pub use self::type_names::{TypeNames, WithTypeNames};
