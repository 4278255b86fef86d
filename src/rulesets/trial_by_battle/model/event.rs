//! The events of a turn.

use serde::{Deserialize, Serialize};

use super::attack_modifiers::AttackModifiers;
use super::state::BaseFace;
use crate::format::is_default;
use crate::rules::{ArmyRosterEvent, Facing, Identifier, Length, Point, SideColor};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case", rename_all_fields = "kebab-case")]
pub enum Event {
    #[serde(rename = "mustered")]
    CampaignRosterChanged(ArmyRosterEvent),
    #[serde(rename = "deployed")]
    SideDeployed { side: SideColor },
    Moved {
        side: SideColor,
        #[serde(rename = "unit")]
        unit_name: Identifier,
        #[serde(rename = "from")]
        start_position: Point,
        #[serde(rename = "to")]
        end_position: Point,
        #[serde(rename = "facing")]
        end_facing: Facing,
    },
    Charged {
        #[serde(rename = "unit")]
        charger_name: Identifier,
        #[serde(rename = "target")]
        target_name: Identifier,
        #[serde(rename = "face")]
        target_face: BaseFace,
        #[serde(rename = "from")]
        start_position: Point,
        #[serde(rename = "to")]
        end_position: Point,
        #[serde(rename = "facing")]
        end_facing: Facing,
    },
    /// A unit turned to face an attacker.
    #[serde(rename = "turned")]
    TurnedToAttacker {
        #[serde(rename = "unit")]
        unit_name: Identifier,
        #[serde(rename = "target")]
        attacker_name: Identifier,
        #[serde(rename = "to")]
        end_position: Point,
        #[serde(rename = "facing")]
        end_facing: Facing,
    },
    /// A side's General joined a unit.
    #[serde(rename = "joined")]
    GeneralJoined {
        side: SideColor,
        #[serde(rename = "unit")]
        host_unit_name: Identifier,
        #[serde(skip_serializing_if = "Option::is_none")]
        overrun_by: Option<Identifier>,
    },
    /// Earlier dice made a move impossible. If `has_substitute_move`, the next event is what the
    /// unit did instead.
    #[serde(rename = "hindered")]
    PlannedMoveInvalidated {
        #[serde(rename = "unit")]
        unit_name: Identifier,
        #[serde(rename = "otherwise")]
        uses_alternative: bool,
        #[serde(rename = "moves")]
        has_substitute_move: bool,
    },
    /// A defence was crossed and removed.
    #[serde(rename = "levelled")]
    DefenceRemoved {
        #[serde(rename = "defence")]
        defence_name: Identifier,
        #[serde(rename = "by")]
        crossed_by: Identifier,
    },
    /// A Unit Courage Test, which is passed on `max_passing_roll` or less.
    #[serde(rename = "tested")]
    CourageTested {
        #[serde(rename = "unit")]
        unit_name: Identifier,
        #[serde(rename = "cause")]
        test_cause: CourageTestCause,
        #[serde(rename = "needs")]
        max_passing_roll: i32,
        #[serde(default, skip_serializing_if = "is_default")]
        #[serde(rename = "general")]
        general_bonus: i8,
        #[serde(rename = "passed")]
        has_passed: bool,
    },
    /// The roll for hits.
    #[serde(rename = "struck")]
    HitsRolled {
        #[serde(rename = "unit")]
        attacker_name: Identifier,
        #[serde(rename = "target")]
        target_name: Identifier,
        /// Present for a shot.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[serde(rename = "range")]
        shot_distance: Option<Length>,
        /// The first choice of target, if it could not be shot.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[serde(rename = "instead-of")]
        preferred_target_name: Option<Identifier>,
        /// Why `preferred_target_name` could not be shot.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[serde(rename = "why")]
        preferred_target_lapse_cause: Option<LapsedShotCause>,
        #[serde(rename = "blow")]
        attack_modifiers: AttackModifiers,
        #[serde(rename = "hits")]
        hit_count: u32,
    },
    /// The target's saves against the preceding `HitsRolled` event.
    #[serde(rename = "saved")]
    SavesRolled {
        #[serde(rename = "unit")]
        unit_name: Identifier,
        #[serde(rename = "lost")]
        stamina_lost: u8,
        #[serde(rename = "left")]
        stamina_left: u8,
    },
    /// A unit that was ordered to shoot could not.
    #[serde(rename = "held-fire")]
    ShotLapsed {
        #[serde(rename = "unit")]
        shooter_name: Identifier,
        /// Absent if the order was to shoot the nearest enemy.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[serde(rename = "target")]
        target_name: Option<Identifier>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[serde(rename = "why")]
        lapse_cause: Option<LapsedShotCause>,
    },
    /// A unit came onto the table (BQ43).
    Arrived {
        side: SideColor,
        #[serde(rename = "unit")]
        unit_name: Identifier,
        #[serde(rename = "at")]
        position: Point,
    },
    /// A failed test cost 1 stamina, under `failed-courage: weakened`.
    #[serde(rename = "weakened")]
    StaminaLostToFailedTest {
        #[serde(rename = "unit")]
        unit_name: Identifier,
        #[serde(rename = "left")]
        stamina_left: u8,
    },
    #[serde(rename = "removed")]
    UnitRemoved {
        side: SideColor,
        #[serde(rename = "unit")]
        unit_name: Identifier,
        #[serde(rename = "broke")]
        is_broken: bool,
    },
    GeneralLost {
        side: SideColor,
        #[serde(skip_serializing_if = "Option::is_none")]
        overrun_by: Option<Identifier>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CourageTestCause {
    /// B5
    #[serde(rename = "crossing")]
    DefenceCrossing(Identifier),
    /// B29, B34
    Fear,
    /// BQ16
    HalfStamina,
}

/// Why a unit could not take the shot that it was ordered to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LapsedShotCause {
    ShooterInMelee,
    ShooterMoved,
    Reloading,
    #[serde(rename = "no-target")]
    NoShootableEnemy,
    TargetDestroyed,
    TargetInMelee,
    OutOfRange,
    OutOfArc,
    SightBlocked(Identifier),
}
