//! The odds in a preview of orders.

use std::fmt;

use crate::rulesets::skirmish::model::AttackKind;
use crate::rulesets::skirmish::play::AttackOdds;

impl fmt::Display for AttackOdds {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (attack_verb, attack_qualifier) = match self.melee_kind {
            None if self.can_shoot_now => ("shoots", ""),
            None => ("shoots", ", once he has a shot"),
            Some(AttackKind::Reach) => ("fights", " at reach"),
            Some(AttackKind::Lance) => ("fights", " with a couched lance"),
            Some(_) => ("fights", ""),
        };
        write!(f, "{} {attack_verb} {}{attack_qualifier}: ", self.attacker_name, self.target_name)?;
        write!(f, "{} to hurt and {} to kill", self.wound_probability, self.kill_probability)?;
        if self.own_wound_probability.is_possible() {
            write!(
                f,
                "; {} to be hurt and {} to be killed",
                self.own_wound_probability, self.own_death_probability
            )?;
        }
        f.write_str(".")
    }
}
