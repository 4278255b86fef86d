//! The weight of each factor for a shooter, a priest, a champion, a leader, a spearman and a
//! supporter. `tests/training` prints the rows.

use super::factors::PolicyFactor::{self, *};
use super::factors::{FACTOR_COUNT, FeatureVector, ROLE_COUNT};

/// In the order of [`PolicyFactor`].
pub const POLICY_WEIGHTS: [(PolicyFactor, [i32; ROLE_COUNT]); FACTOR_COUNT] = [
    (EnemyWithin4Inches, [-42, -27, 157, -28, -3, 82]),
    (EnemyWithin8Inches, [-19, -5, 299, -3, -5, -19]),
    (EnemyWithin13Inches, [0, 67, 332, 104, 9, 100]),
    (EnemyWithin21Inches, [197, 100, 52, 197, 17, -6]),
    (MeleeThreat, [-149, -241, -82, -130, -227, -222]),
    (DamageToAttackers, [179, 101, 456, 295, 163, 332]),
    (DamageFromAttackers, [-196, -278, 207, -239, -228, -79]),
    (UnderFire, [-24, -41, -143, -215, -171, -190]),
    (NearestTargetOfShooters, [-35, 68, 55, -3, 2, -38]),
    (HasShootingTarget, [160, 80, 80, 80, 80, 80]),
    (HomeEdgeClearance, [111, -50, 299, -43, 54, 150]),
    (HomeEdgeDistance, [-132, -27, 0, -239, -105, -99]),
    (LeaderDistance, [-83, -174, -103, -96, -124, -174]),
    (OwnCentroidDistance, [-166, -161, -31, -291, -218, -108]),
    (CentreLineDistance, [-9, -34, -130, -235, -49, 0]),
    (CrowdedByFriends, [-1, -26, -36, 17, 43, -9]),
    (DistanceAheadOfFriends, [-197, -182, -154, -269, -242, -211]),
    (Advances, [2, -70, 4, -101, 1, 56]),
    (AdvancesInFirstRound, [-128, -575, -262, -480, -302, -310]),
    (AdvancesInLateRound, [39, 75, 170, 140, 61, 55]),
    (AdvancesWhenEnemyFlees, [-109, 63, 20, 5, -49, -28]),
    (AdvancesWhenWinning, [-13, 73, 161, -40, 66, 25]),
    (AdvanceTimesFirepowerLead, [-27, -71, -63, -102, -29, -152]),
    (HoldsPosition, [463, -4, 716, 124, 130, 201]),
    (SpareActions, [143, 56, -115, 46, 15, 78]),
    (RunsUnderFire, [-83, -32, -82, -93, 23, 84]),
    (PartingBlows, [-436, -524, -613, -385, -357, -781]),
    (PathBlocked, [42, -49, -56, -34, -35, 38]),
    (AttacksBeforeMoving, [622, 15, 171, 35, 57, -25]),
    (StepsBack, [345, 118, -131, 105, 122, 165]),
    (KeepsAway, [270, 47, -133, 20, 95, 101]),
    (LeavesMelee, [-161, -144, -335, -208, -299, -581]),
    (Charges, [-32, 25, 376, 82, 121, 75]),
    (ChargesInFirstRound, [-90, -87, -47, -96, -145, -190]),
    (ChargesInLateRound, [40, 29, 221, 285, -21, 31]),
    (ChargesWhenEnemyFlees, [-85, -41, 106, -29, -60, -73]),
    (ChargesWhenWinning, [-150, -3, -65, -350, -72, -164]),
    (ChargesWhileWounded, [-25, -78, 69, -28, 79, -13]),
    (ExpectedDamageDealt, [222, 114, 582, 349, 328, 368]),
    (DamageIfEnemyStays, [169, 92, 472, 276, 288, 239]),
    (ExpectedDamageTaken, [-313, -396, -226, -316, -258, -443]),
    (ChargeDistance, [-138, -75, -124, -110, 16, -97]),
    (NoCertainFight, [-52, 48, 151, -134, 12, 126]),
    (ChargeFallsShort, [-42, 119, -119, 28, 113, -54]),
    (FightsAtSpearReach, [77, 77, 77, 77, 153, 77]),
    (TargetIsNearest, [-21, 56, 57, 87, 81, 92]),
    (TargetIsLeader, [-4, 41, 69, -39, 107, 203]),
    (TargetIsWounded, [-237, -265, -392, -272, -265, -196]),
    (TargetIsEngaged, [-112, 9, -222, -152, -44, -15]),
    (EngagesEnemyRallier, [-43, 6, 104, -108, -62, 57]),
    (EngagesEnemyShooter, [404, 414, 1134, 545, 257, 798]),
    (FightsBeforeCharging, [55, 34, 65, 68, 148, 83]),
    (Dismounts, [78, 78, 26, 297, 78, -4]),
    (DismountsNearEnemy, [-6, -6, 86, 40, -6, -139]),
    (Challenges, [-113, -113, -339, -534, -113, -171]),
    (ChallengesLeader, [-108, -108, -94, -147, -108, -238]),
    (ChallengesRallier, [27, 27, -18, 23, 27, 113]),
    (ChallengeDistance, [-88, -88, -216, -199, -88, -27]),
    (ChallengesWeaker, [-128, -128, -181, -206, -128, -219]),
    (ChallengesInsteadOfRallying, [21, 21, 0, 66, 21, 34]),
    (ActivatesNext, [485, 701, 665, 438, 398, 388]),
    (InFirstRound, [-166, 723, 275, 499, 341, 268]),
    (CanRally, [183, 183, 137, 370, 183, 235]),
    (IsFleeing, [-641, -416, -513, -135, -433, -498]),
    (IsEngaged, [-169, -107, -254, -155, -210, -38]),
    (IsCurrentlyNearEnemy, [199, 148, 198, 160, 102, 144]),
    (IsThreatened, [-22, 67, -293, -82, 54, 55]),
    (CanShoot, [406, 203, 203, 203, 203, 203]),
    (PriestHasUnspentPrayer, [-278, -554, -278, -278, -278, -278]),
];

impl FeatureVector {
    pub fn compute_score(&self) -> i32 {
        let get_weight = |factor| POLICY_WEIGHTS[factor as usize].1[self.role as usize];
        self.factor_amount_pairs
            .iter()
            .map(|&(factor, amount)| get_weight(factor) * i32::from(amount))
            .sum()
    }
}
