//! What can happen in a turn.

use serde::{Deserialize, Serialize};

use super::kit::HitLocation;
use super::orders::PrayerTrigger;
use super::state::Health;
use crate::format::is_default;
use crate::input::keywords;
use crate::rules::{ArmyRosterEvent, Identifier, Length, Point, SideColor};

/// The modifiers of a roll to fight or shoot. The rules and the log both use this one value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct AttackModifiers {
    #[serde(skip_serializing_if = "is_default")]
    #[serde(rename = "at-reach")]
    pub attacks_at_spear_reach: bool,
    #[serde(skip_serializing_if = "is_default")]
    #[serde(rename = "cover")]
    pub target_has_cover: bool,
    #[serde(skip_serializing_if = "is_default")]
    #[serde(rename = "long-range")]
    pub is_long_range: bool,
    #[serde(skip_serializing_if = "is_default")]
    #[serde(rename = "mallets")]
    pub has_mallet_bonus: bool,
    #[serde(skip_serializing_if = "is_default")]
    #[serde(rename = "pavise")]
    pub target_has_pavise: bool,
    #[serde(skip_serializing_if = "is_default")]
    #[serde(rename = "prone")]
    pub is_attacker_prone: bool,
    #[serde(skip_serializing_if = "is_default")]
    #[serde(rename = "running")]
    pub is_target_running: bool,
    #[serde(skip_serializing_if = "is_default")]
    #[serde(rename = "serious")]
    pub has_serious_wound: bool,
    #[serde(rename = "skill")]
    pub skill_modifier: i8,
    #[serde(skip_serializing_if = "is_default")]
    #[serde(rename = "weapon")]
    pub weapon_modifier: i8,
}

impl AttackModifiers {
    /// Returns each non-zero modifier, with its label.
    pub fn iter_labelled_modifiers(self) -> impl Iterator<Item = (i32, &'static str)> {
        let get_modifier_or_zero =
            |is_applicable: bool, modifier_value: i32| i32::from(is_applicable) * modifier_value;
        let labelled_modifiers = [
            (self.skill_modifier.into(), "skill"),
            (self.weapon_modifier.into(), "weapon"),
            (get_modifier_or_zero(self.has_mallet_bonus, 1), "mallets"), // C56
            (get_modifier_or_zero(self.attacks_at_spear_reach, -1), "reach"), // C53
            (get_modifier_or_zero(self.is_attacker_prone, -2), "prone"), // CQ20
            (get_modifier_or_zero(self.has_serious_wound, -1), "wound"), // CQ29
            (get_modifier_or_zero(self.is_target_running, -1), "running"), // CQ9
            (get_modifier_or_zero(self.is_long_range, -1), "range"),     // CQ10
            (get_modifier_or_zero(self.target_has_cover, -1), "cover"),  // CQ10
            (get_modifier_or_zero(self.target_has_pavise, -2), "pavise"), // C59
        ];
        labelled_modifiers.into_iter().filter(|&(modifier_amount, _)| modifier_amount != 0)
    }

    pub fn compute_roll_total(self, die_face: u8) -> i32 {
        i32::from(die_face)
            + self
                .iter_labelled_modifiers()
                .map(|(modifier_amount, _)| modifier_amount)
                .sum::<i32>()
    }
}

keywords! {
    /// In all but a close fight, the attacker cannot be hurt.
    AttackKind, "a manner of attack" { Close = "close", Reach = "reach", Lance = "lance", Parting = "parting" }
}

keywords! {
    /// How a hit's location was found.
    HitLocationMethod, "an aim" { Rolled = "rolled", Aimed = "aimed", Chosen = "chosen" }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case", rename_all_fields = "kebab-case")]
pub enum Event {
    #[serde(rename = "mustered")]
    CampaignRosterChanged(ArmyRosterEvent),
    /// A die was drawn from the bag and rolled as a d3. The counts are from before the draw.
    #[serde(rename = "drawn")]
    DieDrawn {
        side: SideColor,
        #[serde(rename = "red")]
        red_bag_dice_count: u32,
        #[serde(rename = "blue")]
        blue_bag_dice_count: u32,
        #[serde(rename = "roll")]
        action_roll: u8,
    },
    #[serde(rename = "activated")]
    FigureActivated {
        #[serde(rename = "figure")]
        figure_name: Identifier,
        #[serde(rename = "actions")]
        action_count: u8,
        #[serde(default, skip_serializing_if = "is_default")]
        #[serde(rename = "initiative")]
        initiative_modifier: i8,
        #[serde(default, skip_serializing_if = "is_default")]
        #[serde(rename = "capped")]
        is_capped_by_wound: bool,
    },
    #[serde(rename = "moved")]
    FigureMoved {
        #[serde(rename = "figure")]
        figure_name: Identifier,
        #[serde(rename = "to")]
        destination: Point,
        distance: Length,
        /// An enemy that the move brought it into contact with.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[serde(rename = "meets")]
        contacted_enemy_name: Option<Identifier>,
        #[serde(default, skip_serializing_if = "is_default")]
        #[serde(rename = "fleeing")]
        is_fleeing: bool,
    },
    /// It used none of its actions.
    #[serde(rename = "idle")]
    FigureIdled {
        #[serde(rename = "figure")]
        figure_name: Identifier,
        #[serde(default, skip_serializing_if = "is_default")]
        #[serde(rename = "no-shot")]
        had_no_shot: bool,
    },
    #[serde(rename = "fled")]
    FledOffTable {
        #[serde(rename = "figure")]
        figure_name: Identifier,
    },
    #[serde(rename = "rose")]
    StoodUp {
        #[serde(rename = "figure")]
        figure_name: Identifier,
    },
    #[serde(rename = "dismounted")]
    DismountedVoluntarily {
        #[serde(rename = "figure")]
        figure_name: Identifier,
    },
    /// The attacker's values come first.
    #[serde(rename = "fought")]
    MeleeFought {
        #[serde(rename = "figures")]
        fighter_names: [Identifier; 2],
        #[serde(rename = "manner")]
        attack_kind: AttackKind,
        #[serde(rename = "rolls")]
        die_faces: [u8; 2],
        #[serde(rename = "modifiers")]
        modifiers_by_fighter: [AttackModifiers; 2],
    },
    #[serde(rename = "shot")]
    ShotFired {
        #[serde(rename = "figure")]
        shooter_name: Identifier,
        #[serde(rename = "target")]
        target_name: Identifier,
        #[serde(rename = "range")]
        target_distance: Length,
        modifiers: AttackModifiers,
        #[serde(rename = "hit")]
        is_hit: bool,
    },
    #[serde(rename = "struck")]
    HitLocationDetermined {
        #[serde(rename = "figure")]
        victim_name: Identifier,
        #[serde(rename = "location")]
        hit_location: HitLocation,
        #[serde(rename = "aim")]
        selection_method: HitLocationMethod,
    },
    /// `weapon_name` adds `save_modifier` to the die.
    #[serde(rename = "saved")]
    ArmourSaveRolled {
        #[serde(rename = "figure")]
        victim_name: Identifier,
        #[serde(rename = "armour")]
        save_threshold: u32,
        #[serde(rename = "weapon")]
        weapon_name: Identifier,
        #[serde(rename = "modifier")]
        save_modifier: i8,
        #[serde(rename = "saved")]
        is_saved: bool,
    },
    Wounded {
        #[serde(rename = "figure")]
        victim_name: Identifier,
        #[serde(rename = "weapon")]
        weapon_name: Identifier,
        #[serde(rename = "modifier")]
        damage_modifier: i8,
        #[serde(rename = "wound")]
        wound_severity: Health,
        #[serde(rename = "was")]
        health_status_before: Health,
        #[serde(rename = "now")]
        health_status_after: Health,
    },
    /// `destination` is `None` if there was no room.
    #[serde(rename = "pushed")]
    PushedBack {
        #[serde(rename = "figure")]
        figure_name: Identifier,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[serde(rename = "to")]
        destination: Option<Point>,
    },
    #[serde(rename = "fell")]
    FellProne {
        #[serde(rename = "figure")]
        figure_name: Identifier,
        #[serde(rename = "unhorsed")]
        is_unhorsed: bool,
    },
    #[serde(rename = "followed")]
    FollowedUp {
        #[serde(rename = "figure")]
        figure_name: Identifier,
        #[serde(rename = "to")]
        destination: Point,
        #[serde(rename = "past")]
        rides_past: bool,
    },
    /// A Bravery test: two dice plus `friendly_dead_count` must total `bravery` or less.
    #[serde(rename = "tested")]
    BraveryTested {
        #[serde(rename = "figure")]
        figure_name: Identifier,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[serde(rename = "by")]
        rallier_name: Option<Identifier>,
        bravery: u32,
        #[serde(rename = "dead")]
        friendly_dead_count: u32,
        #[serde(rename = "passed")]
        has_passed: bool,
    },
    Challenged {
        #[serde(rename = "figure")]
        challenger_name: Identifier,
        #[serde(rename = "target")]
        challenged_name: Identifier,
        #[serde(rename = "accepted")]
        is_accepted: bool,
    },
    DuelEnded {
        #[serde(rename = "figures")]
        duellist_names: [Identifier; 2],
    },
    #[serde(rename = "prayed")]
    PrayerRerollGained {
        #[serde(rename = "figure")]
        priest_name: Identifier,
    },
    /// This event's dice failed for `figure_name`, and its side spends its prayer on a reroll.
    #[serde(rename = "rerolled")]
    RerolledByPrayer {
        side: SideColor,
        #[serde(rename = "figure")]
        figure_name: Identifier,
        #[serde(rename = "averting")]
        reroll_trigger: PrayerTrigger,
    },
    PeaceOffered {
        #[serde(rename = "figure")]
        priest_name: Identifier,
    },
    PeaceAnswered {
        side: SideColor,
        #[serde(rename = "accepted")]
        is_accepted: bool,
    },
    /// A figure came onto the table (CQ57).
    Arrived {
        side: SideColor,
        #[serde(rename = "figure")]
        figure_name: Identifier,
        #[serde(rename = "at")]
        position: Point,
    },
    RoundEnded {
        #[serde(rename = "round")]
        round_number: u32,
    },
}
