//! The policy's inputs. Each candidate has a feature vector, with an amount for each factor, and
//! the one with the highest score is chosen. All amounts and weights are in hundredths.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use super::heuristics::TacticalRole;

pub const FIXED_POINT_ONE: i32 = 100;
pub const ROLE_COUNT: usize = TacticalRole::Supporter as usize + 1;
pub const WEIGHT_COLUMN_COUNT: usize = 2 * ROLE_COUNT;
/// Scores that differ by less than this are near-equal, and the bot chooses among them at random.
const SCORE_NOISE_RANGE: u32 = 3000;
pub const FACTOR_COUNT: usize = PolicyFactor::PriestHasUnspentPrayer as usize + 1;

#[derive(Clone, Copy, Debug)]
pub enum PolicyFactor {
    // Factors of the position where a figure ends its move.
    /// How far the nearest enemy who would attack it is inside 4 inches, and so on.
    EnemyWithin4Inches,
    EnemyWithin8Inches,
    EnemyWithin13Inches,
    EnemyWithin21Inches,
    /// The damage that all enemies who could reach it might deal.
    MeleeThreat,
    /// The damage that it might deal to the enemies whose nearest target it would be, and take.
    DamageToAttackers,
    DamageFromAttackers,
    IncomingMissileDamage,
    /// Of those who could shoot it, the ones for whom it would be the nearest.
    MissileDamageAsNearestTarget,
    HasShootingTarget,
    HasShortRangeTarget,
    CanShootLeader,
    EnemyLeaderDistance,
    /// From its own edge, up to 6 inches and up to 18.
    HomeEdgeDistanceUpTo6Inches,
    HomeEdgeDistanceUpTo18Inches,
    OwnLeaderDistance,
    OwnCentroidDistance,
    CentreLineDistance,
    CrowdedByFriends,
    /// How far it would be ahead of its side.
    DistanceAheadOfFriends,
    Advances,
    AdvancesInFirstRound,
    AdvancesInLateRound,
    /// With more of the enemy in flight.
    AdvanceTimesFleeingLead,
    /// With fewer lost.
    AdvanceTimesLossLead,
    /// With more shots.
    AdvanceTimesFirepowerLead,
    AdvancesWhileMounted,
    /// Scaled by the distance between the two sides.
    AdvanceTimesCentroidDistance,

    // Factors of the movement.
    HoldsPosition,
    /// Actions left for an enemy who is near.
    SpareActionsNearEnemy,
    RunsUnderFire,
    PartingBlows,
    PathBlocked,
    /// It goes only if it cannot attack from where it is.
    AttacksBeforeMoving,
    StepsBack,
    KeepsAway,
    LeavesMelee,

    // Factors of a charge.
    Charges,
    ChargesInFirstRound,
    ChargesInLateRound,
    ChargeTimesFleeingLead,
    ChargeTimesLossLead,
    ChargesWhileWounded,
    ChargesWithLance,
    /// The mean of the damage that it deals if the enemy approaches, and if he does not.
    ExpectedDamageDealt,
    DamageDealtIfEnemyStays,
    ExpectedDamageTaken,
    ChargeDistance,
    NoFightUnlessEnemyApproaches,
    ChargeFallsShort,
    FightsAtSpearReach,
    TargetIsNearest,
    TargetIsLeader,
    TargetIsWounded,
    TargetIsFleeing,
    /// How many friends are planned to end near the target, and how many enemies stand near him.
    FriendsNearTarget,
    EnemiesNearTarget,
    /// A friend is already in contact with the target.
    TargetIsEngaged,
    EngagesEnemyRallier,
    EngagesEnemyShooter,
    /// It first fights anyone weaker who has come up.
    FightsBeforeCharging,

    // Factors of dismounting to use a better weapon.
    Dismounts,
    DismountsNearEnemy,

    // Factors of challenging a knight.
    Challenges,
    ChallengesLeader,
    /// He has friends in flight, and cannot rally them from a duel.
    ChallengesEnemyRallier,
    DistanceToChallengedEnemy,
    /// He is worse wounded.
    ChallengesMoreWoundedEnemy,
    /// The challenger has friends of his own to rally.
    ChallengesInsteadOfRallying,

    // Factors of taking the next die.
    ActivatesNext,
    InFirstRound,
    CanRallyFleeingFriend,
    IsFleeing,
    IsEngaged,
    IsCurrentlyNearEnemy,
    IsThreatened,
    HasCurrentShootingTarget,
    PriestHasUnspentPrayer,
}

/// Each role has one column of weights against an enemy who advances, and one against a static enemy.
pub fn get_role_weight_column_index(role: TacticalRole, is_enemy_static: bool) -> usize {
    role as usize + ROLE_COUNT * usize::from(is_enemy_static)
}

#[derive(Clone)]
pub struct FeatureVector {
    /// Selects the weights: see [`get_role_weight_column_index`].
    pub role_weight_column_index: usize,
    pub factor_amount_pairs: ArrayVec<(PolicyFactor, i16), FACTOR_COUNT>,
}

impl FeatureVector {
    pub fn new(role_weight_column_index: usize) -> Self {
        Self { role_weight_column_index, factor_amount_pairs: ArrayVec::new() }
    }

    pub fn add_amount(&mut self, factor: PolicyFactor, feature_amount: i32) {
        if feature_amount != 0 {
            self.factor_amount_pairs.push((
                factor,
                feature_amount.clamp(-20 * FIXED_POINT_ONE, 20 * FIXED_POINT_ONE) as i16,
            ));
        }
    }

    pub fn add_indicator(&mut self, factor: PolicyFactor, is_factor_present: bool) {
        self.add_amount(factor, FIXED_POINT_ONE * i32::from(is_factor_present));
    }

    /// Returns a copy with `factor` added at `FIXED_POINT_ONE`.
    pub fn with_indicator_set(&self, factor: PolicyFactor) -> Self {
        let mut feature_vector = self.clone();
        feature_vector.add_amount(factor, FIXED_POINT_ONE);
        feature_vector
    }

    pub fn get_amount(&self, factor: PolicyFactor) -> i32 {
        let found_factor_amount_pair = self
            .factor_amount_pairs
            .iter()
            .find(|(other_factor, _)| *other_factor as u8 == factor as u8);
        found_factor_amount_pair.map_or(0, |&(_, feature_amount)| feature_amount.into())
    }
}

/// Returns the index of the first of `candidate_features` with the highest score.
pub fn find_best_candidate_index(candidate_features: &[FeatureVector]) -> usize {
    (0..candidate_features.len())
        .min_by_key(|&candidate_index| Reverse(candidate_features[candidate_index].compute_score()))
        .unwrap_or(0)
}

/// Returns the index of the best of `candidate_features`, after noise is added to each score. An
/// opponent who runs the same bot thus cannot predict its sealed orders.
pub fn pick_near_best_candidate_index(
    candidate_features: &[FeatureVector],
    random_number_fn: &mut impl FnMut(u32) -> u32,
) -> usize {
    let noisy_scores = candidate_features
        .iter()
        .map(|features| features.compute_score() + random_number_fn(SCORE_NOISE_RANGE) as i32);
    noisy_scores
        .enumerate()
        .max_by_key(|&(_, noisy_score)| noisy_score)
        .map_or(0, |(candidate_index, _)| candidate_index)
}
