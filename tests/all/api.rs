//! The library as a dependent crate uses it: only top-level exports, and no test helpers.

use std::path::Path;

use turnseal::{
    ArmyImport, Bot, ColourMode, Comparison, Decision, Desk, DiagnosticKind, Error, Expression,
    Game, KeyBackup, Log, Markup, NotationErrorKind, Reinforcements, Ruling, SeatError, SeatName,
    Setup, SetupError, Source, UnknownSideError, load_scenario,
};

const GAME_FILE_NAME: &str = "ford.turnseal";
const SCENARIO_NAME: &str = "shield-wall";

fn parse_seat_name(name: &str) -> SeatName {
    name.parse().unwrap()
}

fn start_game(setup: &Setup) -> Result<Desk, Error> {
    setup.start(Path::new(GAME_FILE_NAME), &*load_scenario(SCENARIO_NAME)?)
}

/// Returns a desk with an audited copy of `game`, and no keys.
fn create_keyless_desk(game: &Game) -> Desk {
    let game_log = Log::parse(game.log().text().to_owned()).unwrap();
    Desk::from_game(Game::audit(game_log, GAME_FILE_NAME).unwrap().0)
}

/// Returns the simple bot's orders, with luck, for the first side that must answer.
fn suggest_orders_with_luck_line(game: &Game) -> String {
    let side = game.sides_to_answer()[0];
    let luck_line = format!("\nluck: words for turn {} from {side}", game.turn().number);
    game.form(side, Some(Bot::Simple)).unwrap().replace("\nluck:", &luck_line)
}

/// Starts a refereed game, and plays until `turn_number` is the open turn.
fn play_until_turn(turn_number: u32) -> Desk {
    let mut referee_desk = start_game(&Setup::default()).unwrap();
    while referee_desk.game.turn().number < turn_number {
        referee_desk.apply(&suggest_orders_with_luck_line(&referee_desk.game)).unwrap();
    }
    referee_desk
}

fn merge_log_from(recipient_desk: &mut Desk, sender_desk: &Desk) {
    recipient_desk.game.merge(sender_desk.game.log()).unwrap();
    recipient_desk.advance().unwrap();
}

#[test]
fn peers_play_by_merging_logs() {
    let mut red_desk =
        start_game(&Setup { seat: Some(parse_seat_name("red")), ..Setup::default() }).unwrap();
    let mut blue_desk = create_keyless_desk(&red_desk.game);
    blue_desk.join_game(&parse_seat_name("blue"), Some("Bob")).unwrap();
    assert_eq!(
        red_desk.game.compare(blue_desk.game.log()),
        Ok(Comparison::Ahead { turn_count: 0 })
    );

    let submit_orders = |game_session: &mut Desk, side_name: &str| {
        let side = game_session.game.find_side(&parse_seat_name(side_name)).unwrap();
        if game_session.game.sides_to_answer().contains(&side) {
            game_session.apply(&game_session.game.form(side, Some(Bot::Simple)).unwrap()).unwrap();
        }
    };
    for _ in 0..4 {
        merge_log_from(&mut red_desk, &blue_desk);
        submit_orders(&mut red_desk, "red");
        merge_log_from(&mut blue_desk, &red_desk);
        submit_orders(&mut blue_desk, "blue");
    }
    red_desk.game.merge(blue_desk.game.log()).unwrap();

    assert_eq!(red_desk.game.compare(blue_desk.game.log()), Ok(Comparison::Same));
    assert!(create_keyless_desk(&red_desk.game).game.log().closed() >= 2);
}

#[test]
fn error_variants_expose_their_fields() {
    let setup = Setup { bots: vec![parse_seat_name("green")], ..Setup::default() };
    let Err(Error::UnknownSide(UnknownSideError { side, mut known_sides })) = start_game(&setup)
    else {
        panic!("expected `Error::UnknownSide`");
    };
    known_sides.sort();
    assert_eq!(side.as_str(), "green");
    assert_eq!(known_sides, [parse_seat_name("blue"), parse_seat_name("red")]);

    let notation_error = "2d1".parse::<Expression>().unwrap_err();
    assert_eq!(notation_error.kind, NotationErrorKind::InvalidSideCount { side_count: 1 });
}

#[test]
fn a_rejected_message_leaves_the_game_unchanged() {
    let mut referee_desk = play_until_turn(2);
    let (original_log_text, filled_form) = (
        referee_desk.game.log().text().to_owned(),
        suggest_orders_with_luck_line(&referee_desk.game),
    );

    let Err(Error::InvalidInput(invalid_inputs)) =
        referee_desk.apply(&filled_form.replace("turn: 2", "turn: 9"))
    else {
        panic!("expected `Error::InvalidInput`");
    };
    assert_eq!(
        invalid_inputs[0].diagnostics[0].kind,
        DiagnosticKind::EarlyTurn { turn: 9, open_turn: 2 }
    );
    assert_eq!(referee_desk.game.log().text(), original_log_text);

    referee_desk.apply(&filled_form.replace("luck: words", "luck: other words")).unwrap();
    assert_ne!(referee_desk.game.log().text(), original_log_text);
}

#[test]
fn key_backup_lets_another_desk_record_rulings() {
    let referee_desk = play_until_turn(2);
    let mut restored_desk = create_keyless_desk(&referee_desk.game);
    let edit_source =
        Source::new("edit.yaml", restored_desk.game.export_scenario_after(1).unwrap());
    let decision = Decision::Ruling(restored_desk.game.read_edit(&edit_source).unwrap());
    assert!(matches!(
        restored_desk.record_decision(decision.clone(), "agreed"),
        Err(Error::Seat(SeatError::MissingKey { seat, .. })) if seat.is_referee()
    ));

    let backup_text = referee_desk.create_backups()[0].to_plaintext();
    restored_desk.import_backup(KeyBackup::parse_all(&backup_text).remove(0)).unwrap();
    restored_desk.record_decision(decision, "agreed").unwrap();
    restored_desk.advance().unwrap();
    assert_eq!(restored_desk.game.log().closed(), 2);
}

#[test]
fn only_an_unfinished_game_is_resumed_and_a_finished_one_exports_armies() {
    let (mut referee_desk, setup) = (play_until_turn(2), Setup::default());
    let next_game_path = Path::new("next.turnseal");
    let resumed_game_session = setup.resume(next_game_path, &referee_desk.game).unwrap();
    let expected_comparison = Comparison::Resumed {
        is_first_newer: true,
        turn: 1,
        known_dice: Some(turnseal::KnownDiceCause::Host),
    };
    assert_eq!(resumed_game_session.game.compare(referee_desk.game.log()), Ok(expected_comparison));

    referee_desk.record_decision(Decision::Ruling(Ruling::Draw), "agreed").unwrap();
    referee_desk.advance().unwrap();
    let resume_call_result = setup.resume(next_game_path, &referee_desk.game);
    assert!(matches!(resume_call_result, Err(Error::Setup(SetupError::NothingToResume { .. }))));

    let red_army_import = ArmyImport {
        side: parse_seat_name("red"),
        source_game: &referee_desk.game,
        source_side: parse_seat_name("red"),
        reinforcements: Reinforcements::UpTo(0),
    };
    let start_with_armies_result = setup.start_with_armies(
        next_game_path,
        &*load_scenario(SCENARIO_NAME).unwrap(),
        &[red_army_import],
    );
    assert_eq!(
        start_with_armies_result.unwrap().game.compare(referee_desk.game.log()),
        Ok(Comparison::ArmiesImported {
            is_first_newer: true,
            sides: vec![parse_seat_name("red")]
        })
    );
}

#[test]
fn a_report_renders_in_every_format() {
    let game = play_until_turn(2).game;
    let (turn_report, mut replay_html_bytes) = (game.report(1, 1).unwrap(), Vec::new());
    game.write_replay(1, &mut replay_html_bytes).unwrap();
    for rendered_report in [
        turn_report.to_text(ColourMode::Off),
        turn_report.to_markup(Markup::Markdown),
        turn_report.to_markup(Markup::BbCode),
        turn_report.to_page(),
        turn_report.to_picture().to_svg(),
        String::from_utf8(replay_html_bytes).unwrap(),
    ] {
        assert!(rendered_report.contains(game.name()), "{rendered_report}");
    }
    assert!(turn_report.to_picture().to_png().starts_with(b"\x89PNG"));
}
