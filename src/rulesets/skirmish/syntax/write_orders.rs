//! The short form of plans and queues.

use std::fmt;

use crate::rules::{Identifier, InchesDisplay};
use crate::rulesets::skirmish::model::{
    ActivationQueueEntry, FigurePlan, Intention, PlanBranch, TargetPreferences,
};

impl fmt::Display for TargetPreferences {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let fallback_keyword = if self.is_limited_to_names {
            Some("hold")
        } else {
            self.enemy_names.is_empty().then_some("nearest")
        };
        f.write_str(
            &self
                .enemy_names
                .iter()
                .map(Identifier::as_str)
                .chain(fallback_keyword)
                .collect::<Vec<_>>()
                .join(" else "),
        )
    }
}

impl fmt::Display for Intention {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::CloseToWeaponReach(target_preferences) => {
                write!(f, "close with {target_preferences}")
            }
            Self::CloseToBaseContact(target_preferences) => {
                write!(f, "engage {target_preferences}")
            }
            Self::Fight(target_preferences) => write!(f, "fight {target_preferences}"),
            Self::Charge(target_preferences) => write!(f, "charge {target_preferences}"),
            Self::Shoot(target_preferences) => write!(f, "shoot {target_preferences}"),
            Self::Challenge(target_preferences) => write!(f, "challenge {target_preferences}"),
            Self::KeepAway(keep_away_distance) => {
                write!(f, "keep away {}", InchesDisplay(*keep_away_distance))
            }
            Self::GoToPoint(destination) => write!(f, "go to {destination}"),
            Self::GoToFriendOrFeature(destination_name) => write!(f, "go to {destination_name}"),
            Self::RidePast => f.write_str("ride past"),
            Self::Rally => f.write_str("rally"),
            Self::Dismount => f.write_str("dismount"),
            Self::Pray => f.write_str("pray"),
            Self::OfferPeace => f.write_str("offer peace"),
            Self::Hold => f.write_str("hold"),
        }
    }
}

impl fmt::Display for ActivationQueueEntry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.min_action_count == 0 {
            self.figure_name.fmt(f)
        } else {
            write!(f, "{} wants {}", self.figure_name, self.min_action_count)
        }
    }
}

/// Formats `plan` in the syntax of orders.
pub fn format_plan(plan: &FigurePlan) -> String {
    let format_branch = |branch: &PlanBranch| {
        branch.intentions.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
    };
    match &plan[..] {
        [] => "default".into(),
        [only_branch] if only_branch.min_action_count == 0 => format_branch(only_branch),
        _ => format!(
            "{{{}}}",
            plan.iter()
                .map(|branch| format!("{}: [{}]", branch.min_action_count, format_branch(branch)))
                .collect::<Vec<_>>()
                .join(", ")
        ),
    }
}
