//! The scenario, the state, the orders and the events.

mod action;
mod component_errors;
mod component_state;
mod components;
mod errors;
mod event;
mod hand_operation;
mod hidden_state;
mod orders;
mod roll;
mod state;
mod total_range;

pub use self::action::{
    Action, ActionCondition, ActionFailure, ActionKind, CONDITION_SYNTAX, CounterChange,
    DeckOperation, ExecutionError, HIDDEN_ACTION_VERBS, MAX_SYMBOL_DIE_COUNT,
    PASS_FAIL_RESULT_NAMES, PUBLIC_ACTION_VERBS,
};
pub use self::component_errors::{ActionError, ComponentError};
pub use self::component_state::{ComponentState, DeckState};
pub use self::components::{
    ComponentKind, Components, CounterDefinition, LookupTable, MAX_COMPONENT_NAME_LENGTH,
    MAX_DECK_CARD_COUNT, MAX_INTEGER_MAGNITUDE, MAX_TABLE_COLUMN_COUNT, MAX_TABLE_ROW_COUNT,
    SYMBOL_FACE_COUNT_RANGE, TableRow,
};
pub use self::errors::{OrderError, RollTextField, ScenarioError, SyntaxError, SyntaxHint};
pub use self::event::Event;
pub use self::hand_operation::HandOperation;
pub use self::hidden_state::{
    HiddenPiles, MAX_NEW_SLOTS_PER_TURN, MAX_SECRET_ROLLS_PER_SIDE, PrivatelyShownCard, SecretRoll,
};
pub use self::orders::{
    MAX_ACTIONS_PER_TURN, MAX_DICE_PER_TURN, MAX_ITEM_TEXT_LENGTH, MAX_LIST_ITEM_COUNT,
    MAX_PURPOSE_LENGTH, Orders, RESERVED_ORDER_KEYS,
};
pub use self::roll::{DeclaredRoll, RollDrawOrShuffle};
pub use self::state::{
    ANY_SIDE_KEYWORD, EVERYONE_KEYWORD, Options, SIDE_COUNT_RANGE, State, TurnOrder,
};
pub use self::total_range::DiceTotalRange;
