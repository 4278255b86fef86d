//! Pictures, the order page, `explain` and `stats` in a game with components.

use super::{CardGame, DEALER_KINDS, UNIQUE_CARD_NAMES, sort_cards};
use crate::support::{GAME_FILE_NAME, TestEnv};

const SCENARIO_YAML: &str = r#"rules: free
decks: {cup: [3 x March, 2 x <b>Dust</b>, Dusk]}
tables:
  crt: {dice: 1d6, columns: ["1:1", "2:1"], rows: {1: [AE, AR], 2-4: [AR, EX], 5+: [DR, DE]}}
counters: {supply: {start: 5, min: 0, max: 8}}
dice: {battle: [sword, sword, sword, flag, flag, blank]}
"#;

fn start_game_and_play_actions(scenario_yaml: &str, actions_yaml: &str) -> TestEnv {
    let env = TestEnv::new();
    env.write_file("scenario.yaml", scenario_yaml)
        .run_ok("new GAME --scenario scenario.yaml --seed x");
    env.apply_ok(&format!("turn: 2\nside: red\nnext: red\nactions: {actions_yaml}\n"));
    env
}

/// Returns the content of each `<text>` in the picture that `command_line` draws.
fn list_picture_texts(env: &TestEnv, command_line: &str) -> Vec<String> {
    let svg = env.run_ok(&format!("{command_line} --format svg")).stdout;
    let text_element_splits =
        svg.split("</text>").filter_map(|svg_fragment| svg_fragment.rsplit_once('>'));
    text_element_splits.map(|(_, element_text)| element_text.into()).collect()
}

#[test]
fn picture_has_a_tile_for_each_counter_pile_and_discard() {
    let env = start_game_and_play_actions(
        SCENARIO_YAML,
        "[supply -1, discard <b>Dust</b> from cup, discard <b>Dust</b> from cup, remove Dusk from cup, deal 1 from cup to blue]",
    );
    assert_eq!(
        list_picture_texts(&env, "show GAME")[2..17].join("|"),
        "Counters|4|supply|Deck &quot;cup&quot;|2|draw pile|0|Red's hand|1|Blue's hand|\
         Discards of &quot;cup&quot;|&lt;b&gt;Dust&lt;/b&gt;|2 copies|Removed from &quot;cup&quot;|Dusk"
    );
}

#[test]
fn picture_of_a_huge_hand_is_cut_off_with_a_notice() {
    let env = start_game_and_play_actions(
        "rules: free\ndecks: {pack: [1-900]}\n",
        "[draw 900 from pack]",
    );
    let picture_texts = list_picture_texts(&env, "show GAME --side red");
    assert!(picture_texts.len() < 600, "{} texts", picture_texts.len());
    assert!(picture_texts.contains(&"The rest of the position is only in the text.".into()));
}

#[test]
fn only_the_private_picture_has_the_hand() {
    for dealer_kind in DEALER_KINDS {
        let game = CardGame::start_with_dealt_hands(dealer_kind);
        let (red_hand, env) = (game.get_hand(0), game.send_game_file_to(0));
        let list_cards = |command_line| {
            let picture_text = list_picture_texts(env, command_line).join(" ");
            Vec::from_iter(
                UNIQUE_CARD_NAMES.into_iter().filter(|card_name| picture_text.contains(card_name)),
            )
        };
        assert_eq!(list_cards("show GAME --side red"), sort_cards(red_hand));
        assert_eq!(list_cards("show GAME"), [""; 0]);
        env.run_ok("show GAME --side red --format svg").assert_contains("only for Red");
    }
}

#[test]
fn order_page_has_the_hand_only_with_its_key_and_a_warning() {
    for dealer_kind in DEALER_KINDS {
        let game = CardGame::start_with_dealt_hands(dealer_kind);
        let (red_hand, env) = (game.get_hand(0), game.send_game_file_to(0));
        let private_output = env.run_ok("form GAME --side red --format html");
        let named_cards = UNIQUE_CARD_NAMES
            .into_iter()
            .filter(|card_name| private_output.stdout.contains(card_name));
        assert_eq!(Vec::from_iter(named_cards), sort_cards(red_hand));
        assert!(private_output.stdout.contains("This page is private."));
        assert!(private_output.stderr.contains("--public"));

        let keyless_page_html = TestEnv::new()
            .write_file(GAME_FILE_NAME, env.read_game_file())
            .run_ok("form GAME --side red --format html")
            .stdout;
        assert!(!keyless_page_html.contains("This page is private."));
        assert!(
            env.run_ok("form GAME --side red --format html --public").stdout == keyless_page_html
        );
    }
}

#[test]
fn explain_gives_the_meaning_of_each_die() {
    let env = start_game_and_play_actions(
        SCENARIO_YAML,
        "[1d6 for Weather, roll crt 2:1 +9 for Kiev, roll 3 battle for Flank, reveal 2 from cup, deal 2 from cup to blue, draw 1 from cup, steal 1 from blue, discard 1 at random]",
    );
    let explain_json = env.run_ok("explain GAME 2 --format json").parse_json();
    let dice_json = explain_json["dice"].as_array().unwrap();
    let get_face = |die_index: usize| dice_json[die_index]["face"].as_u64().unwrap() as usize;
    let describe_symbol = |die_index| {
        let rolled_symbol =
            ["sword", "sword", "sword", "flag", "flag", "blank"][get_face(die_index) - 1];
        format!("On a \"battle\" die, that face is \"{rolled_symbol}\".")
    };
    let discarded_cards_json = &env.get_game_status()["state"]["decks"]["cup"]["discards"];
    let expected_hidden_draw_meaning = "It picked a hidden card from the draw pile of \"cup\".";
    let expected_meanings = [
        "",
        &format!(
            "It was rolled on \"crt\" column \"2:1\" with +9, where the total {} gives \"DE\".",
            get_face(1) + 9
        ),
        &describe_symbol(2),
        &describe_symbol(3),
        &describe_symbol(4),
        &format!("It picked {} from the draw pile of \"cup\".", discarded_cards_json[0]),
        &format!("It picked {} from the draw pile of \"cup\".", discarded_cards_json[1]),
        expected_hidden_draw_meaning,
        expected_hidden_draw_meaning,
        expected_hidden_draw_meaning,
        "It picked a hidden card from the hand of Blue.",
        &format!("It picked {} from the hand of Red.", discarded_cards_json[2]),
    ];
    let actual_meaning_texts =
        dice_json.iter().map(|die| die["meaning"].as_str().unwrap_or_default());
    assert_eq!(Vec::from_iter(actual_meaning_texts), expected_meanings);
    env.run_ok("explain GAME 2.3").assert_contains(&describe_symbol(2));
}

#[test]
fn stats_counts_tables_and_symbols_but_no_draw_or_secret_roll() {
    let env = start_game_and_play_actions(
        SCENARIO_YAML,
        "[roll crt 2:1 +9 for Kiev, roll 12 battle for Flank, reveal 1 from cup, roll 2d6 secretly for Plot]",
    );
    env.apply_ok("turn: 3\nside: red\nactions: [open Plot]\n");
    let side_stats_json = &env.run_ok("stats GAME --format json").parse_json()["sides"][0];
    assert_eq!(side_stats_json["faces"][0]["rolled"], 13);
    let measures_json = side_stats_json["measures"].as_array().unwrap();
    let name_and_expected_value_texts = measures_json.iter().map(|measure_json| {
        format!(
            "{}: {:.1}",
            measure_json["measure"].as_str().unwrap(),
            measure_json["expected"].as_f64().unwrap()
        )
    });
    assert_eq!(
        Vec::from_iter(name_and_expected_value_texts),
        [
            "count of \"blank\" on \"battle\": 2.0",
            "count of \"flag\" on \"battle\": 4.0",
            "count of \"sword\" on \"battle\": 6.0",
            "total of 1d6: 3.5"
        ]
    );
    let actual_sums: Vec<_> =
        measures_json.iter().map(|measure_json| measure_json["actual"].as_u64().unwrap()).collect();
    assert_eq!(actual_sums[..3].iter().sum::<u64>(), 12);
    assert!(actual_sums[3] <= 6, "the modifier is counted");
}
