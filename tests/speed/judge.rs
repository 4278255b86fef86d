//! Times polls of the judge, by mail and on Discord: `cargo bench --bench judge`. See `docs/speed.md` for the
//! method. The variable `TURNSEAL` names another binary to time.
#![allow(clippy::print_stdout)]

mod clock;
#[allow(dead_code)]
#[path = "../all/support/environment.rs"]
mod environment;

#[allow(dead_code)]
mod games;
#[allow(dead_code)]
#[path = "../all/judge/parsed_mail.rs"]
mod parsed_mail;
#[allow(dead_code)]
#[path = "../all/judge/discord/server.rs"]
mod server;
#[allow(dead_code)]
#[path = "../all/judge/discord/service.rs"]
mod service;

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use clock::CpuClock;
use parsed_mail::{JUDGE_ADDRESS, ParsedMail, generate_bot_orders};
use serde_json::Value;
use server::DiscordServer;
use service::{DiscordService, MockDiscordMessage};
use turnseal::internals::rulesets::RULE_SETS;
use turnseal::{Engine, Game, GameFile, Store};

const GAME_COUNT: usize = 200;
const TURNS_PER_GAME: u32 = 10;
const BOT_TOKEN: &str = "benchmark";
const SPECTATOR_USER_ID: u64 = 9;
const JUDGE_EVENT_KINDS: [&str; 5] = ["ignored", "held", "refused", "taken", "sent"];

/// Runs one poll, prints its times under `output_label`, and returns the event count for each of
/// `event_kinds_to_count`.
fn time_poll<const N: usize>(
    working_directory: &Path,
    output_label: &str,
    event_kinds_to_count: [&str; N],
) -> [usize; N] {
    let binary_path = std::env::var_os("TURNSEAL").unwrap_or(env!("CARGO_BIN_EXE_turnseal").into());
    let mut process_command = Command::new(binary_path);
    process_command.args(["judge", "judge.yaml", "--once", "--format", "json"]);
    process_command
        .current_dir(working_directory)
        .env("TURNSEAL_HOME", games::STORE_DIRECTORY_NAME);
    process_command.env("TURNSEAL_DISCORD_TOKEN", BOT_TOKEN);
    let (start_cpu_time, start_instant) = (CpuClock::ChildProcesses.get_cpu_time(), Instant::now());
    let output = process_command.output().unwrap();
    let (cpu_time, wall_time) =
        (CpuClock::ChildProcesses.get_cpu_time() - start_cpu_time, start_instant.elapsed());
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    println!(
        "{output_label:<32}{:>8.2} s of CPU{:>8.2} s elapsed",
        cpu_time.as_secs_f64(),
        wall_time.as_secs_f64()
    );
    let poll_report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let poll_events = poll_report["events"].as_array().unwrap();
    event_kinds_to_count.map(|event_kind| {
        poll_events.iter().filter(|poll_event_json| poll_event_json["kind"] == event_kind).count()
    })
}

/// Creates the game files `game-0.turnseal` and so on, in each of which one side is due.
fn create_games(working_directory: &Path) -> Vec<Game> {
    let wargame_rule_sets = RULE_SETS
        .iter()
        .map(|rule_set| &rule_set.info)
        .filter(|rule_set_info| rule_set_info.is_wargame);
    let built_in_scenarios = wargame_rule_sets.flat_map(|rule_set_info| rule_set_info.scenarios);
    let scenario_engines: Vec<_> = built_in_scenarios
        .map(|built_in_scenario| {
            turnseal::internals::rulesets::read_scenario(built_in_scenario.scenario_yaml, None, &[])
                .unwrap()
        })
        .collect();
    let store = Store::new(&working_directory.join(games::STORE_DIRECTORY_NAME));
    let create_game = |(game_index, engine): (usize, &dyn Engine)| {
        let game_path = working_directory.join(format!("game-{game_index}.turnseal"));
        let session = games::play_turns_with_rewinds(&game_path, engine, TURNS_PER_GAME, |_, _| {});
        GameFile::create(&game_path, session, &store).unwrap().into_desk().game
    };
    (0..GAME_COUNT)
        .zip(scenario_engines.iter().map(AsRef::as_ref).cycle())
        .map(create_game)
        .collect()
}

/// Writes `judge.yaml`. `format_player_entries` returns one game's entries under `players`, from its index
/// and the names of its two sides.
fn write_judge_config(
    working_directory: &Path,
    channel_settings_yaml: &str,
    games: &[Game],
    format_player_entries: impl Fn(u64, [&str; 2]) -> String,
) {
    let mut config_yaml = format!("{channel_settings_yaml}\ngames: .\nplayers:\n");
    for (game, game_index) in games.iter().zip(0..) {
        let side_names = [0, 1].map(|seat_index| game.header().seats[seat_index].name.as_str());
        config_yaml += &format!(
            "  game-{game_index}: {{{}}}\n",
            format_player_entries(game_index, side_names)
        );
    }
    fs::write(working_directory.join("judge.yaml"), config_yaml).unwrap();
}

/// Returns a mail with no token, orders to hold, invalid orders, legal orders and their duplicate.
fn build_benchmark_replies(report_mail: &ParsedMail) -> [String; 5] {
    let valid_orders_mail = report_mail.build_bot_orders_reply();
    [
        report_mail.build_reply("Buy now!").replace(report_mail.get_seat_token(), "sale"),
        report_mail.build_reply(&format!("submit: no\n{}", report_mail.generate_bot_orders())),
        report_mail.build_reply(&(report_mail.generate_bot_orders() + "movse: none")),
        valid_orders_mail.clone(),
        valid_orders_mail,
    ]
}

/// Empties the outbox, and delivers what `build_replies` returns for each report that asks for orders.
fn answer_reports<const N: usize>(
    working_directory: &Path,
    build_replies: impl Fn(&ParsedMail) -> [String; N],
) {
    let inbox_directory = working_directory.join("in/new");
    let mut inbox_mail_count = fs::read_dir(&inbox_directory).unwrap().count();
    for directory_entry in fs::read_dir(working_directory.join("out/new")).unwrap() {
        let outbox_mail_path = directory_entry.unwrap().path();
        let sent_mail = ParsedMail::parse(&fs::read(&outbox_mail_path).unwrap());
        fs::remove_file(outbox_mail_path).unwrap();
        for raw_reply_mail in
            sent_mail.is_answer_required().then(|| build_replies(&sent_mail)).into_iter().flatten()
        {
            inbox_mail_count += 1;
            fs::write(inbox_directory.join(format!("{inbox_mail_count:04}")), raw_reply_mail)
                .unwrap();
        }
    }
}

fn time_mail_polls(working_directory: &Path) {
    let settings_yaml =
        format!("address: {JUDGE_ADDRESS}\ninbox: {{maildir: in}}\noutbox: {{maildir: out}}");
    write_judge_config(
        working_directory,
        &settings_yaml,
        &create_games(working_directory),
        |game_index, side_names| {
            side_names.map(|side| format!("{side}: {side}{game_index}@example.org")).join(", ")
        },
    );
    assert_eq!(time_poll(working_directory, "mail: 400 invitations", ["sent"]), [2 * GAME_COUNT]);
    answer_reports(working_directory, build_benchmark_replies);
    assert_eq!(
        time_poll(working_directory, "mail: 1,000 waiting", JUDGE_EVENT_KINDS),
        [2, 1, 1, 1, 4].map(|count_per_game| count_per_game * GAME_COUNT)
    );
    assert_eq!(time_poll(working_directory, "mail: nothing to do", JUDGE_EVENT_KINDS), [0; 5]);
}

fn time_discord_polls(working_directory: &Path) {
    let (games, discord_server) = (
        create_games(working_directory),
        DiscordServer::start(DiscordService::default(), BOT_TOKEN),
    );
    let compute_channel_and_user_ids =
        |game_index: u64| [1000, 2000, 3000].map(|first_id| first_id + game_index);
    let settings_yaml = format!("discord: {{api-url: '{}'}}", discord_server.get_api_url());
    write_judge_config(
        working_directory,
        &settings_yaml,
        &games,
        |game_index, [first_side, second_side]| {
            let [channel_id, first_user_id, second_user_id] =
                compute_channel_and_user_ids(game_index);
            format!(
                "channel: {channel_id}, {first_side}: {first_user_id}, {second_side}: {second_user_id}"
            )
        },
    );
    discord_server.lock_state().service.current_unix_time = jiff::Timestamp::now().as_second();
    assert_eq!(
        time_poll(working_directory, "Discord: 200 invitations", ["sent"]),
        [2 * GAME_COUNT]
    );
    for (game, game_index) in games.iter().zip(0..) {
        let [channel_id, user_ids @ ..] = compute_channel_and_user_ids(game_index);
        let due_seat = &game.turn().seats()[game.get_seat_index(game.sides_to_answer()[0])];
        let user_id = user_ids[usize::from(due_seat.name != game.header().seats[0].name)];
        let generate_orders = || generate_bot_orders(game, due_seat.name.as_str());
        let valid_orders = generate_orders();
        for (author_id, orders_yaml) in [
            (SPECTATOR_USER_ID, valid_orders.clone()),
            (user_id, format!("submit: no\n{}", generate_orders())),
            (user_id, generate_orders() + "movse: none\n"),
            (user_id, valid_orders.clone()),
            (user_id, valid_orders),
        ] {
            let message_text = format!("```\n{orders_yaml}```");
            discord_server.lock_state().service.add_message(MockDiscordMessage {
                channel_id,
                author_id,
                content: message_text,
                ..Default::default()
            });
        }
    }
    discord_server.lock_state().reset_rate_limits();
    assert_eq!(
        time_poll(working_directory, "Discord: 1,000 waiting", JUDGE_EVENT_KINDS),
        [1, 1, 1, 1, 4].map(|count_per_game| count_per_game * GAME_COUNT)
    );
    discord_server.lock_state().reset_rate_limits();
    assert_eq!(time_poll(working_directory, "Discord: nothing to do", JUDGE_EVENT_KINDS), [0; 5]);
    assert_eq!(discord_server.lock_state().client_violations, [""; 0]);
}

fn main() {
    time_mail_polls(tempfile::tempdir().unwrap().path());
    time_discord_polls(tempfile::tempdir().unwrap().path());
}
