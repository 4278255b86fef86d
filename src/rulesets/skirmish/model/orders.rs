//! A side's plans and standing orders, and their short forms.

use serde::{Deserialize, Serialize};

use crate::format::is_default;
use crate::input::keywords;
use crate::rules::{Identifier, Length, Point};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Orders {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[serde(rename = "break-off")]
    pub break_off_figure_names: Vec<Identifier>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[serde(rename = "follow-up")]
    pub follow_up_figure_names: Vec<Identifier>,
    /// For this round only.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[serde(rename = "plans")]
    pub current_round_plans: Vec<FigurePlanAssignment>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[serde(rename = "queue")]
    pub activation_queue: Vec<ActivationQueueEntry>,
    /// The standing orders that change.
    #[serde(skip_serializing_if = "is_default")]
    #[serde(rename = "standing")]
    pub standing_orders_change: StandingOrders,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub standing_plans: Vec<FigurePlanAssignment>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FigurePlanAssignment {
    #[serde(rename = "figure")]
    pub figure_name: Identifier,
    pub plan: FigurePlan,
    #[serde(skip)]
    pub line_number: u32,
}

/// A figure's entry in the queue for dice.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ActivationQueueEntry {
    #[serde(rename = "figure")]
    pub figure_name: Identifier,
    /// The figure skips a die that gives it fewer actions, if another figure can take that die.
    #[serde(default, skip_serializing_if = "is_default")]
    #[serde(rename = "wants")]
    pub min_action_count: u8,
    #[serde(skip)]
    pub line_number: u32,
}

/// Lists of intentions, by ascending action count. An empty plan means the default behaviour.
pub type FigurePlan = Vec<PlanBranch>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlanBranch {
    /// The minimum number of actions for which this branch applies.
    #[serde(default, skip_serializing_if = "is_default")]
    #[serde(rename = "actions")]
    pub min_action_count: u8,
    #[serde(rename = "do")]
    pub intentions: Vec<Intention>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Intention {
    /// A spearman stops at reach.
    #[serde(rename = "close")]
    CloseToWeaponReach(TargetPreferences),
    /// Into contact, whatever the weapon.
    #[serde(rename = "engage")]
    CloseToBaseContact(TargetPreferences),
    Fight(TargetPreferences),
    /// Closes and fights, repeatedly.
    Charge(TargetPreferences),
    /// Lets a lance that wins ride on. Its index in the list does not matter (CQ48).
    RidePast,
    Shoot(TargetPreferences),
    KeepAway(Length),
    #[serde(rename = "go-to")]
    GoToPoint(Point),
    /// To a friend or a feature.
    #[serde(rename = "go-near")]
    GoToFriendOrFeature(Identifier),
    Rally,
    Challenge(TargetPreferences),
    Dismount,
    Pray,
    #[serde(rename = "peace")]
    OfferPeace,
    /// Ends the activation.
    Hold,
}

/// Enemies in order of preference, and after them the nearest.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TargetPreferences {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[serde(rename = "named")]
    pub enemy_names: Vec<Identifier>,
    /// Whether only `enemy_names` may be chosen, with no fallback to the nearest enemy.
    #[serde(skip_serializing_if = "is_default")]
    #[serde(rename = "only")]
    pub is_limited_to_names: bool,
}

keywords! {
    ChallengeAnswer, "an answer to a challenge" { Accept = "accept", Refuse = "refuse", IfUnwounded = "accept-if-unwounded" }
}

keywords! {
    PeaceAnswer, "an answer to the Peace of God" { No = "no", Yes = "yes", IfBehind = "if-behind" }
}

keywords! {
    /// A roll that a side will spend its prayer on.
    PrayerTrigger, "a use for a prayer" {
        LeaderDeath = "leader-death", LeaderFlight = "leader-flight", Death = "death", Flight = "flight",
        FailedSave = "failed-save", LostFight = "lost-fight", MissedShot = "missed-shot",
    }
}

/// A side's automatic decisions. Each is `None` until its owner sets it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StandingOrders {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "challenge")]
    pub challenge_answer: Option<ChallengeAnswer>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "peace")]
    pub peace_answer: Option<PeaceAnswer>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "prayer")]
    pub prayer_reroll_triggers: Option<Vec<PrayerTrigger>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[serde(rename = "queue")]
    pub activation_queue: Option<Vec<ActivationQueueEntry>>,
}

impl StandingOrders {
    pub fn apply_changes(&mut self, changed_orders: &Self) {
        let Self { challenge_answer, peace_answer, prayer_reroll_triggers, activation_queue } =
            changed_orders.clone();
        let previous_orders = std::mem::take(self);
        *self = Self {
            challenge_answer: challenge_answer.or(previous_orders.challenge_answer),
            peace_answer: peace_answer.or(previous_orders.peace_answer),
            prayer_reroll_triggers: prayer_reroll_triggers
                .or(previous_orders.prayer_reroll_triggers),
            activation_queue: activation_queue.or(previous_orders.activation_queue),
        };
        // A stored position has no source line numbers.
        self.activation_queue
            .iter_mut()
            .flatten()
            .for_each(|queue_entry| queue_entry.line_number = 0);
    }

    pub fn get_prayer_reroll_triggers(&self) -> &[PrayerTrigger] {
        self.prayer_reroll_triggers.as_deref().unwrap_or(&[
            PrayerTrigger::LeaderDeath,
            PrayerTrigger::LeaderFlight,
            PrayerTrigger::Death,
        ])
    }
}

impl Intention {
    pub fn get_target_preferences(&self) -> Option<&TargetPreferences> {
        match self {
            Self::CloseToWeaponReach(target_preferences)
            | Self::CloseToBaseContact(target_preferences)
            | Self::Fight(target_preferences)
            | Self::Charge(target_preferences)
            | Self::Shoot(target_preferences)
            | Self::Challenge(target_preferences) => Some(target_preferences),
            _ => None,
        }
    }
}
