//! An action that is typed in the wrong place or with the wrong words is played as meant or refused.

use serde_json::json;

use super::{CardGame, DealerKind, SIDE_NAMES, format_scenario};

/// Returns a game in which Red holds the whole deck `events`, and has the secret roll `Ambush`.
fn start_card_game() -> CardGame {
    let components_yaml = "{events: [Arms, Arms to Iran, Alliance, Alliance for Progress], late: [Summit, OPEC]}\n\
        counters: {defcon: 5}\ntables: {crt: {dice: 1d6, rows: {1-6: [EX]}}}";
    let game = CardGame::start_with_scenario(
        DealerKind::Referee,
        &SIDE_NAMES[..2],
        &format_scenario(2, components_yaml, ""),
    );
    game.play_orders(0, "next: red\nactions: [draw 4 from events, roll 1d6 secretly for Ambush]\n");
    game
}

#[test]
fn action_below_the_orders_is_queried() {
    let game = start_card_game();
    for action_line in [
        "play Arms",
        "play Arsm",
        "Give Alliance to blue.",
        "open Ambush",
        "show hand to blue",
        "discard slot 2.1 face down",
        "PS steal 1 from blue",
        "PS make that face down",
        "Sorry, I meant Arms",
        "with a -1 DRM",
        "Also roll on the crt",
        "Defcon -1 for you, well done!",
        "PS reshuffle events",
        "Oh and defcon -1 too",
        "And I also play the Alliance card.",
    ] {
        for separator in ["\nThanks\n\n", "say: your go\n"] {
            let check_output = game.run_with_orders(
                "check",
                0,
                &format!("actions:\n  - 1d6 for A\n{separator}{action_line}\n"),
            );
            assert_eq!(check_output.exit_code, Some(1), "{separator}{action_line}");
        }
    }
    for prose_line in [
        "Well played!",
        "Blue",
        "- Alice",
        "I will return on Monday.",
        "Show me the way to go home.",
        "That was a great play.",
    ] {
        game.run_with_orders("check", 0, &format!("actions:\n  - 1d6 for A\n\n{prose_line}\n"))
            .assert_exit_code(0);
    }
}

#[test]
fn action_with_no_dash_or_on_two_lines_is_played_whole_or_refused() {
    let game = start_card_game();
    for action_lines in [
        "play Arms\nto Iran",
        "deal 1 from late\nTo Blue",
        "1d6 for Scouts\nsecretly",
        "discard Arms\nFace down",
        "defcon +1\n2",
        "play Arms\n\ndefcon = 2",
    ] {
        game.run_with_orders("check", 0, &format!("actions:\n  - {action_lines}\n"))
            .assert_exit_code(1);
    }
    game.play_orders(0, "actions:\n  - 1d6 for A\nplay Alliance\n  - discard Arms\nface down\n");
    assert_eq!(game.get_deck_state()["discards"], json!(["Alliance"]));
    assert_eq!(game.get_hand(0).len(), 2);
}

#[test]
fn purpose_that_contains_syntax_is_refused() {
    let game = start_card_game();
    for (action_text, expected_error) in [
        ("discard Arms for ops, face down", "would be played in public"),
        ("roll 1d6 for Scouts (hidden)", "would be played in public"),
        ("roll 1d6 for Scouts, secret roll", "would be played in public"),
        ("draw 1 from late for my hand, face up", "`face up` comes after `for`"),
        ("play Arms for ops, then draw 1", "`draw` comes after `for`"),
        ("play Arms for ops and roll 1d6", "`roll` comes after `for`"),
        ("play Arms for ops and open Ambush", "`open` comes after `for`"),
        ("play Arms for ops; steal 1 from blue", "`steal` comes after `for`"),
        ("roll crt for Attack (+1)", "`+1` comes after `for`"),
        ("roll 1d6 on crt", "`crt` comes after `for`"),
        ("deal 1 from late for Blue", "`blue` comes after `for`"),
        ("roll crt for Attack plus 1", "comes after `for`"),
        ("play Arms for coup 1d6+2", "`1d6+2` comes after `for`"),
        ("play Arms for ops and Alliance for the event", "comes after `for`"),
        ("play Alliance for Progress as event", "could be `Alliance` or `Alliance for Progress`"),
        ("play Alliance for Progres", "could be `Alliance` or `Alliance for Progress`"),
        ("play the Alliance", "`Alliance`?"),
        ("draw 1 from evnts", "unknown deck `evnts`"),
    ] {
        game.assert_actions_refused(0, &[action_text], expected_error);
    }
    game.assert_actions_refused(
        0,
        &["1d6 for A", "if A is 1 then play Arms", "if A is 2 then discard Arms"],
        "an earlier action names it",
    );
    game.play_actions(
        0,
        &["play \"Alliance\" for Progress", "1d6 for Hidden valley", "1d6 for Open ground"],
    );
    assert_eq!(game.get_deck_state()["discards"], json!(["Alliance"]));
}
