//! A single-purpose No Brain simulator with default rulings and no options, log or checks.
//! It shows how fast one core can play the game, and shares no code with the real rules.
//! Both sides sweep from a1, so it is slightly asymmetric.

/// SplitMix64.
struct Rng(u64);

impl Rng {
    fn next_below(&mut self, exclusive_upper_bound: u32) -> u32 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mut mixed_bits = self.0;
        mixed_bits = (mixed_bits ^ (mixed_bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        mixed_bits = (mixed_bits ^ (mixed_bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((((mixed_bits ^ (mixed_bits >> 31)) >> 32) * u64::from(exclusive_upper_bound)) >> 32)
            as u32
    }
}

const MELEE_FIGURE_KIND_INDEX: usize = 0;
const MISSILE_FIGURE_KIND_INDEX: usize = 1;
const CHIEF_FIGURE_KIND_INDEX: usize = 2;

struct Battle {
    counts_by_side_square_kind: [[[u8; 3]; 64]; 2],
    occupancy_bitboards: [u64; 2],
    loss_counts_by_side: [u8; 2],
    is_either_chief_lost: bool,
}

fn get_neighbour_bitboard(bitboard: u64) -> u64 {
    (bitboard << 8)
        | (bitboard >> 8)
        | ((bitboard << 1) & 0xFEFE_FEFE_FEFE_FEFE)
        | ((bitboard >> 1) & 0x7F7F_7F7F_7F7F_7F7F)
}

fn pick_random_square(mut candidate_bitboard: u64, rng: &mut Rng) -> usize {
    for _ in 0..rng.next_below(candidate_bitboard.count_ones()) {
        candidate_bitboard &= candidate_bitboard - 1
    }
    candidate_bitboard.trailing_zeros() as usize
}

impl Battle {
    fn count_figures_on_square(&self, side: usize, square_index: usize) -> u8 {
        self.counts_by_side_square_kind[side][square_index].iter().sum()
    }

    fn add_figure(&mut self, side: usize, square_index: usize, figure_kind: usize) {
        self.counts_by_side_square_kind[side][square_index][figure_kind] += 1;
        self.occupancy_bitboards[side] |= 1 << square_index
    }

    fn remove_figure(
        &mut self,
        side: usize,
        square_index: usize,
        kind_removal_order: [usize; 3],
    ) -> Option<usize> {
        let figure_kind = kind_removal_order.into_iter().find(|&figure_kind| {
            self.counts_by_side_square_kind[side][square_index][figure_kind] > 0
        })?;
        self.counts_by_side_square_kind[side][square_index][figure_kind] -= 1;
        if self.count_figures_on_square(side, square_index) == 0 {
            self.occupancy_bitboards[side] &= !(1 << square_index)
        }
        Some(figure_kind)
    }

    fn record_loss(&mut self, side: usize, figure_kind: usize) {
        self.loss_counts_by_side[side] += 1;
        self.is_either_chief_lost |= figure_kind == CHIEF_FIGURE_KIND_INDEX
    }

    fn is_defeated_or_any_chief_lost(&self, side: usize) -> bool {
        self.is_either_chief_lost || self.loss_counts_by_side[side] >= 16
    }

    /// Up to four random groups that touch no enemy step toward the nearest one.
    fn move_groups(&mut self, side: usize, rng: &mut Rng) {
        let enemy_bitboard = self.occupancy_bitboards[1 - side];
        let mut movable_bitboard =
            self.occupancy_bitboards[side] & !get_neighbour_bitboard(enemy_bitboard);
        for _ in 0..4 {
            if movable_bitboard == 0 {
                break;
            }
            let origin_square = pick_random_square(movable_bitboard, rng);
            movable_bitboard &= !(1 << origin_square);
            let neighbour_bitboard = get_neighbour_bitboard(1 << origin_square);
            let mut enemy_flood_fill_bitboard = get_neighbour_bitboard(enemy_bitboard);
            while enemy_flood_fill_bitboard & neighbour_bitboard == 0 {
                enemy_flood_fill_bitboard |= get_neighbour_bitboard(enemy_flood_fill_bitboard)
            }
            let destination_square =
                pick_random_square(enemy_flood_fill_bitboard & neighbour_bitboard, rng);
            if self.count_figures_on_square(side, origin_square)
                + self.count_figures_on_square(side, destination_square)
                > 4
            {
                continue;
            }
            while let Some(figure_kind) = self.remove_figure(
                side,
                origin_square,
                [MELEE_FIGURE_KIND_INDEX, MISSILE_FIGURE_KIND_INDEX, CHIEF_FIGURE_KIND_INDEX],
            ) {
                self.add_figure(side, destination_square, figure_kind)
            }
            movable_bitboard &= !(1 << destination_square);
        }
    }

    fn resolve_attacks(&mut self, side: usize, rng: &mut Rng) {
        let enemy_side = 1 - side;
        let mut remaining_attacker_bitboard = self.occupancy_bitboards[side];
        while remaining_attacker_bitboard != 0 && !self.is_defeated_or_any_chief_lost(enemy_side) {
            let attacker_square = remaining_attacker_bitboard.trailing_zeros() as usize;
            remaining_attacker_bitboard &= remaining_attacker_bitboard - 1;
            let (neighbour_bitboard, attacker_counts_by_kind) = (
                get_neighbour_bitboard(1 << attacker_square),
                self.counts_by_side_square_kind[side][attacker_square],
            );
            let (target_bitboard, dice_count) =
                if neighbour_bitboard & self.occupancy_bitboards[enemy_side] != 0 {
                    (
                        neighbour_bitboard & self.occupancy_bitboards[enemy_side],
                        self.count_figures_on_square(side, attacker_square),
                    )
                } else {
                    (
                        get_neighbour_bitboard(neighbour_bitboard)
                            & self.occupancy_bitboards[enemy_side],
                        attacker_counts_by_kind[MISSILE_FIGURE_KIND_INDEX],
                    )
                };
            if target_bitboard == 0 || dice_count == 0 {
                continue;
            }
            let target_square = pick_random_square(target_bitboard, rng);
            let (mut kill_count, mut retreat_count) = (0, 0);
            for _ in 0..dice_count {
                match rng.next_below(6) {
                    5 => kill_count += 1,
                    4 => retreat_count += 1,
                    _ => {}
                }
            }
            for _ in 0..kill_count {
                if let Some(figure_kind) = self.remove_figure(
                    enemy_side,
                    target_square,
                    [MELEE_FIGURE_KIND_INDEX, MISSILE_FIGURE_KIND_INDEX, CHIEF_FIGURE_KIND_INDEX],
                ) {
                    self.record_loss(enemy_side, figure_kind)
                }
            }
            for _ in 0..retreat_count {
                let retreat_square_index_delta: i32 = if enemy_side == 0 { -8 } else { 8 };
                let (retreat_middle_square, retreat_end_square) = (
                    target_square as i32 + retreat_square_index_delta,
                    target_square as i32 + 2 * retreat_square_index_delta,
                );
                let is_retreat_fatal = !(0..64).contains(&retreat_end_square)
                    || self.occupancy_bitboards[side] >> retreat_middle_square & 1 == 1
                    || self.occupancy_bitboards[side] >> retreat_end_square & 1 == 1
                    || self.count_figures_on_square(enemy_side, retreat_end_square as usize) == 4;
                let kind_removal_order = if is_retreat_fatal {
                    [MELEE_FIGURE_KIND_INDEX, MISSILE_FIGURE_KIND_INDEX, CHIEF_FIGURE_KIND_INDEX]
                } else {
                    [MISSILE_FIGURE_KIND_INDEX, MELEE_FIGURE_KIND_INDEX, CHIEF_FIGURE_KIND_INDEX]
                };
                if let Some(figure_kind) =
                    self.remove_figure(enemy_side, target_square, kind_removal_order)
                {
                    if is_retreat_fatal {
                        self.record_loss(enemy_side, figure_kind)
                    } else {
                        self.add_figure(enemy_side, retreat_end_square as usize, figure_kind)
                    }
                }
            }
        }
    }
}

/// Simulates `battle_count` battles, and returns their total number of turns.
pub fn simulate_and_count_turns(battle_count: u64) -> u64 {
    let (mut rng, mut total_turn_count) = (Rng(1), 0);
    for _ in 0..battle_count {
        let mut battle = Battle {
            counts_by_side_square_kind: [[[0; 3]; 64]; 2],
            occupancy_bitboards: [0; 2],
            loss_counts_by_side: [0; 2],
            is_either_chief_lost: false,
        };
        for side in 0..2 {
            let mut kind_of_each_figure = [MELEE_FIGURE_KIND_INDEX; 24];
            kind_of_each_figure[0] = CHIEF_FIGURE_KIND_INDEX;
            kind_of_each_figure[16..].fill(MISSILE_FIGURE_KIND_INDEX);
            for figure_index in (1..24).rev() {
                kind_of_each_figure
                    .swap(figure_index, rng.next_below(figure_index as u32 + 1) as usize)
            }
            for (figure_index, figure_kind) in kind_of_each_figure.into_iter().enumerate() {
                battle.add_figure(side, side * 56 + 1 + figure_index / 4, figure_kind)
            }
        }
        'battle: for _ in 0..200 {
            let first_moving_side = rng.next_below(2) as usize;
            for side in [first_moving_side, 1 - first_moving_side] {
                total_turn_count += 1;
                battle.move_groups(side, &mut rng);
                battle.resolve_attacks(side, &mut rng);
                if battle.is_defeated_or_any_chief_lost(1 - side) {
                    break 'battle;
                }
            }
        }
    }
    total_turn_count
}
