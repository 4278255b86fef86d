//! The scenario, the state, the orders and the events.

mod error;
mod event;
mod kit;
pub mod options;
mod orders;

mod revision;
mod state;
mod terrain;
mod view;

pub use self::error::{
    FigureError, OrderError, PlanError, PlanSyntaxError, PositionError, ScenarioConfigError,
    SyntaxHint, UnavailableAction,
};
pub use self::event::{AttackKind, AttackModifiers, Event, HitLocationMethod};
pub use self::kit::{Ability, FigureType, HitLocation, TypeAndWeaponCatalogues, Weapon};
pub use self::options::{BraveryTestScope, DefeatCondition, Options, Pace};
pub use self::orders::{
    ActivationQueueEntry, ChallengeAnswer, FigurePlan, FigurePlanAssignment, Intention, Orders,
    PeaceAnswer, PlanBranch, PrayerTrigger, StandingOrders, TargetPreferences,
};

pub use self::revision::RevisionRulings;
pub use self::state::{
    ActivationDie, BattleEnding, Figure, FigureId, Health, MAX_FIGURES_PER_SIDE, State,
};
pub use self::terrain::{SkirmishTerrainFeature, TerrainKind, TerrainLayout};
pub use self::view::{BASE_DIAMETER, CONTACT_DISTANCE, RALLY_RANGE, SPEAR_REACH_DISTANCE, View};
