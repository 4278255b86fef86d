//! The messages, hints and rule numbers of errors in orders.

use std::fmt;

use crate::input::{DomainErrorKind, Keyword};
use crate::rules::InchesDisplay;
use crate::rulesets::skirmish::model::{
    OrderError, PlanError, PlanSyntaxError, SyntaxHint, UnavailableAction,
};

impl fmt::Display for OrderError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotOwnFigure { figure_name, side } => {
                write!(f, "`{figure_name}` is not one of {side}'s figures")
            }
            Self::DuplicateFigure { figure_name } => write!(f, "`{figure_name}` is given twice"),
            Self::FigureCannotActThisRound { figure_name } => {
                write!(f, "`{figure_name}` has no die left this round")
            }
            Self::InvalidPlan { figure_name, plan_error } => {
                write!(f, "`{figure_name}`: {plan_error}")
            }
        }
    }
}

impl DomainErrorKind for OrderError {
    fn get_hint(&self) -> Option<String> {
        match self {
            Self::NotOwnFigure { .. } => None,
            Self::DuplicateFigure { .. } => Some("Keep one of the two.".into()),
            Self::FigureCannotActThisRound { .. } => Some("`turnseal form` lists who has.".into()),
            Self::InvalidPlan { plan_error, .. } => plan_error.get_hint(),
        }
    }

    fn get_broken_rule_id(&self) -> Option<&'static str> {
        match self {
            Self::NotOwnFigure { .. } | Self::DuplicateFigure { .. } => None,
            Self::FigureCannotActThisRound { .. } => Some("C15"),
            Self::InvalidPlan { plan_error, .. } => plan_error.get_broken_rule_id(),
        }
    }
}

impl fmt::Display for PlanError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::InvalidBranches { max_branch_count, max_intention_count } => write!(
                f,
                "a plan has up to {max_branch_count} lists, each for its own number of actions, of \
                 up to {max_intention_count} intentions"
            ),
            Self::InvalidTargets { max_target_count } => {
                write!(f, "its targets must be up to {max_target_count} enemy figures")
            }
            Self::MissingAbility(unavailable_action) => f.write_str(match unavailable_action {
                UnavailableAction::Shoot => "he cannot shoot, having no bow",
                UnavailableAction::Rally => {
                    "he cannot rally, being neither the leader nor a knight"
                }
                UnavailableAction::Challenge => "he cannot challenge, not being a knight",
                UnavailableAction::Ride => "he cannot do that without a horse",
                UnavailableAction::Pray => "he cannot pray for a reroll, not being a priest",
                UnavailableAction::OfferPeace => {
                    "he cannot offer the Peace of God, not being a priest"
                }
            }),
            Self::TargetIsNotKnight => f.write_str("only a knight can be challenged"),
            Self::DestinationIsSelf => f.write_str("he is there already"),
            Self::InvalidDistance { distance } => {
                write!(f, "{} inches is no distance to keep", InchesDisplay(distance))
            }
            Self::DestinationOffTable { destination, table_size } => {
                let [table_width, table_depth] = [table_size.x, table_size.y].map(InchesDisplay);
                write!(
                    f,
                    "{destination} is off the table, which is {table_width} by {table_depth} inches"
                )
            }
            Self::UnknownDestinationName { destination_name } => {
                write!(f, "`{destination_name}` is neither a friend nor a feature")
            }
        }
    }
}

impl DomainErrorKind for PlanError {
    fn get_hint(&self) -> Option<String> {
        let hint = match self {
            Self::MissingAbility(_) => "Leave that out of his plan, or out of his group's.",
            Self::DestinationIsSelf => "To stay put, write `hold`.",
            Self::UnknownDestinationName { .. } => "For an enemy, write `close with`.",
            _ => return None,
        };
        Some(hint.into())
    }

    fn get_broken_rule_id(&self) -> Option<&'static str> {
        Some(match self {
            Self::MissingAbility(UnavailableAction::Shoot) => "CQ8",
            Self::MissingAbility(UnavailableAction::Rally) => "CQ30",
            Self::MissingAbility(UnavailableAction::Challenge) | Self::TargetIsNotKnight => "C62",
            Self::MissingAbility(UnavailableAction::Ride) => "C67",
            Self::MissingAbility(UnavailableAction::Pray) => "C71",
            Self::MissingAbility(UnavailableAction::OfferPeace) => "C72",
            Self::DestinationOffTable { .. } => "CQ5",
            _ => return None,
        })
    }
}

impl fmt::Display for PlanSyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::EmptyBranch => "this list is empty",
            Self::IntentionAfterHold => {
                "holding ends the activation, so nothing after it would be done"
            }
            Self::AmbiguousPronoun => {
                "it is not clear whom this means, as it does not follow one name"
            }
            Self::KeepAwayWithTarget => "a figure keeps away from all enemies alike",
            Self::RetreatWithoutDistance => "this does not say how far to go",
            Self::DisplacementInStandingPlan => {
                "a standing plan cannot move by a length, as the starting point changes"
            }
            Self::DisplacementWithoutStart => {
                "this move has no known starting point, after the move before it"
            }
            Self::DisplacementOffTable => "this move leads off the table",
            Self::IncompleteDisplacement { .. } => {
                "a figure moves to a place, or by a compass point and a length"
            }
        })
    }
}

impl DomainErrorKind for PlanSyntaxError {
    fn get_hint(&self) -> Option<String> {
        let hint = match *self {
            Self::EmptyBranch => return None,
            Self::IntentionAfterHold => "Put it last, or leave it out.",
            Self::AmbiguousPronoun => "Name him, or write `nearest`.",
            Self::KeepAwayWithTarget | Self::RetreatWithoutDistance => {
                "Write `keep away` to stay 8 inches from the enemy, `keep away 12` for more, or \
                 `go to` and a point."
            }
            Self::DisplacementInStandingPlan
            | Self::DisplacementWithoutStart
            | Self::DisplacementOffTable => "Write `go to` and a point.",
            Self::IncompleteDisplacement { suggested_direction, suggested_distance } => {
                return Some(format!(
                    "Write `move {} {}`, `close with NAME`, or `go to` and a point.",
                    suggested_direction.name(),
                    InchesDisplay(suggested_distance)
                ));
            }
        };
        Some(hint.into())
    }

    fn get_broken_rule_id(&self) -> Option<&'static str> {
        matches!(self, Self::DisplacementOffTable).then_some("CQ5")
    }
}

impl SyntaxHint {
    pub fn get_text(self) -> &'static str {
        match self {
            Self::BranchKeyFormat => {
                "Keys are numbers of actions. In braces, put a list of intentions in square \
                 brackets."
            }
            Self::IntentionListInBraces => {
                "Between braces, put a list of intentions in square brackets."
            }
            Self::PlanFormat => {
                "A plan lists intentions: `charge NAME`, `close with NAME`, `fight`, `shoot NAME \
                 else nearest`, `keep away`, `go to 10 14`, `rally`, `challenge`, `dismount`, \
                 `pray`, `offer peace` or `hold`."
            }
            Self::PlanEntryFormat => "Write a figure's name, a colon and its plan.",
        }
    }
}
