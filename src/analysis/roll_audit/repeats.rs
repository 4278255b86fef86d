//! Several tickets for one purpose, of which the roller could keep the best.

use std::collections::BTreeMap;

use super::AuditedRoll;
use super::finding::RollFindingKind;
use crate::analysis::thread_audit::Verdict;

/// Marks each roll that shares its purpose with another, unless they have different known rollers.
pub fn add_duplicate_purpose_findings(audited_rolls: &mut [AuditedRoll]) {
    let mut roll_indices_by_purpose = BTreeMap::<_, Vec<_>>::new();
    for (roll_index, audited_roll) in audited_rolls.iter().enumerate() {
        let purpose_key = audited_roll.ticket.purpose.to_alphanumeric_key();
        roll_indices_by_purpose.entry(purpose_key).or_default().push(roll_index);
    }
    for roll_indices in roll_indices_by_purpose.values() {
        for &roll_index in roll_indices {
            let same_purpose_roll_index = roll_indices.iter().find(|&&other_index| {
                let [first_roller_name, other_roller] =
                    [roll_index, other_index].map(|compared_roll_index| {
                        audited_rolls[compared_roll_index]
                            .roller
                            .as_deref()
                            .filter(|roller_name| !roller_name.is_empty())
                    });
                other_index != roll_index
                    && first_roller_name
                        .zip(other_roller)
                        .is_none_or(|(own_name, other_name)| own_name == other_name)
            });
            if let Some(&other_index) = same_purpose_roll_index {
                let duplicate_finding =
                    RollFindingKind::DuplicatePurpose { other_roll_number: other_index + 1 }
                        .into_finding(Verdict::Unproven, audited_rolls[other_index].location);
                audited_rolls[roll_index].findings.push(duplicate_finding);
            }
        }
    }
}
