//! The scenario, the state, the orders and the events.

mod attack_modifiers;
mod error;
mod event;
pub mod options;
mod orders;
mod revision;
mod state;
pub mod terrain;
pub mod unit_types;
mod validation;
mod view;

pub use self::attack_modifiers::{AttackModifiers, Cover};
pub use self::error::{
    OrderError, OrderSyntaxError, RejectedInputKind, RosterError, ScenarioConfigError,
    SlowdownCause, SyntaxHint, UnitOrderOrPlacementError,
};
pub use self::event::{CourageTestCause, Event, LapsedShotCause};
pub use self::options::{
    ChargeBonusMode, DeploymentMode, FailedCourageEffect, FearMode, FlankEffect, Options, SaveMode,
    StrikerMode,
};
pub use self::orders::{FireFallback, FireOrder, MoveOrder, MoveTarget, Order, Orders, UnitAction};
pub use self::revision::Revision;
pub use self::state::{BaseFace, Pose, State, Unit, UnitIndex};
pub use self::terrain::{
    BattleTerrainFeature, DefenceKind, FieldDefence, Passability, TerrainKind, TerrainPatch,
};
pub use self::unit_types::{GENERAL_NAME, SPECIAL_RULE_NAMES, TerrainAccess, UnitType};
pub use self::validation::MAX_PIECES_PER_SIDE;
pub use self::view::View;
