//! Which odds are computed, and which are refused before any work is done.

use turnseal::{Expression, OddsError, RollList};

use crate::support::TestEnv;

fn parse_dice_expression(dice_notation: &str) -> Expression {
    dice_notation.parse().unwrap()
}

fn find_odds_error(dice_notation: &str) -> Option<OddsError> {
    parse_dice_expression(dice_notation).odds().err()
}

#[test]
fn each_odds_limit_has_its_own_error() {
    assert_eq!(find_odds_error("1000d2"), None);
    assert_eq!(find_odds_error("500d2+501d2"), Some(OddsError::TooManyDice));
    assert_eq!(find_odds_error("d20000"), None);
    for dice_notation in ["d20001", "1000d100", "d15000+d15000", "d1000*d1000", "d1000000!!>9"] {
        assert_eq!(
            find_odds_error(dice_notation),
            Some(OddsError::TooManyOutcomes),
            "{dice_notation}"
        );
    }
    assert_eq!(find_odds_error("1000d20dl300dh300"), Some(OddsError::TooExpensive));
    TestEnv::new().assert_refused("odds 1001d6", "the limit of 1000 dice");
}

#[test]
fn outcome_limit_counts_only_reachable_totals() {
    for (dice_notation, expected_outcome_count) in
        [("d20000*2", 20_000), ("d2*30000+d6", 12), ("d6-d2*30000", 12)]
    {
        assert_eq!(
            parse_dice_expression(dice_notation).odds().unwrap().totals().len(),
            expected_outcome_count,
            "{dice_notation}"
        );
    }
}

#[test]
fn outcome_limit_counts_only_reachable_products() {
    // The totals run from 2 to 20,003, and a count of every roll finds 19,900 of them.
    for dice_notation in ["d141*d141+d122", "d122+d141*d141"] {
        assert_eq!(
            parse_dice_expression(dice_notation).odds().unwrap().totals().len(),
            19_900,
            "{dice_notation}"
        );
    }
}

/// The work limit of cheap odds is far below the full limit, so these are cheap to compute.
#[test]
fn cheap_odds_accept_small_rolls_and_reject_large_ones() {
    for (case_description, small_roll_notation, large_roll_notation) in [
        ("a sum", "300d6", "1000d20"),
        ("exploding dice", "30d6!", "200d6!"),
        ("one exploding die", "d100!", "d2000!"),
        ("a test of a sum", "(300d6)>1000", "(330d6!)>1000"),
        ("the best of many", "1000d6kh1", "1000d1000kh1"),
        ("the best few", "100d6kh50", "500d20kh250"),
        ("all but one", "100d6dh1", "1000d6dh1"),
        ("the best of large dice", "2d10000kh1", "3d2000kh2"),
        ("the middle of many", "20d6dl5dh5", "100d6dl25dh25"),
        ("the middle of large dice", "3d100dl1dh1", "3d1000dl1dh1"),
        ("two sums", "100d6+100d6", "500d20+500d20"),
        ("two large dice", "d5000-d5000", "d10000*3-d10000*3"),
        ("a group", "{d100,d100,d100}kh2", "{d1000,d1000,d1000}kh2"),
        ("a quotient", "d100/d100", "d2000/d2000"),
        ("a product", "20d6*20d6", "(500d6*500d6)>9"),
        ("a product of products", "d20*d20*d20", "d140*d140*d140"),
        ("a contest", "100d6>200d6", "(330d6!)>(330d6!)"),
    ] {
        assert_eq!(
            parse_dice_expression(small_roll_notation).compute_cheap_odds().err(),
            None,
            "{case_description}"
        );
        assert_eq!(
            parse_dice_expression(large_roll_notation).compute_cheap_odds().err(),
            Some(OddsError::TooExpensive),
            "{case_description}"
        );
    }
}

#[test]
fn expensive_expressions_have_no_odds_but_still_roll() {
    let keep_drop_notations = ["1000d20dl1", "400d6dl100dh100", "3d10000kh2", "3d20000dl1dh1"];
    let arithmetic_notations = ["500d2!+500d2!", "500d20*500d20"];
    for dice_notation in keep_drop_notations.into_iter().chain(arithmetic_notations) {
        assert_eq!(
            find_odds_error(dice_notation),
            Some(OddsError::TooExpensive),
            "{dice_notation}"
        );
        assert!(
            parse_dice_expression(dice_notation)
                .get_range()
                .contains(&parse_dice_expression(dice_notation).roll(|_| 1).total),
            "{dice_notation}"
        );
    }
}

#[test]
fn a_sum_of_two_large_pools_has_the_odds_of_one_pool() {
    let [split_odds, joined_odds] = ["500d20+500d20", "1000d20"]
        .map(|dice_notation| parse_dice_expression(dice_notation).odds().unwrap());
    assert_eq!(split_odds.compute_mean().to_string(), "10500/1");
    assert_eq!(split_odds.at_least(10_000), joined_odds.at_least(10_000));
}

#[test]
fn the_items_of_a_list_share_the_work_limit() {
    let get_list_error =
        |list_text: &str| list_text.parse::<RollList>().unwrap().compute_odds().err();
    assert_eq!(get_list_error("3#1000d20"), None);
    assert_eq!(get_list_error("1000d20, 1000d20, 1000d20"), Some(OddsError::TooExpensive));
}
