//! Fuzz targets for input from other programs: packets and game files, including signed forgeries.

use serde_json::{Value, json};
use turnseal::internals::analysis::{DiceStatisticsAccumulator, explain_dice};
use turnseal::internals::dice::{DiceStream, MAX_DIE_SIDE_COUNT};
use turnseal::internals::format::{RolledDie, SignedRecord, packet};
use turnseal::internals::report::{render_dice_explanation, render_passed_audit};
use turnseal::{Bot, Digest, Game, Log, RawJson, SideId};

use super::fixtures::{GAME_FIXTURES, GameFixture, select_by_first_byte};
use super::{edits, play};

const GAME_FILE_NAME: &str = "fuzz.turnseal";

/// Parses the same `fuzz_input` as a packet, as a packet's payload, and as a game file.
pub fn fuzz_packet(fuzz_input: &[u8]) {
    let (GameFixture { parsed_game_log: game_log, .. }, fuzz_input) =
        select_by_first_byte(&GAME_FIXTURES, fuzz_input);
    let input_text = String::from_utf8_lossy(fuzz_input);
    let mut header_only_game =
        Game::open(Log::from_header(game_log.signed_header().clone()), GAME_FILE_NAME).unwrap();
    assert_eq!(
        packet::decode_packets(&packet::encode_packet(&input_text)),
        [Ok(input_text.to_string())]
    );
    for packet_lines in
        packet::decode_packets(&input_text).into_iter().flatten().chain([input_text.to_string()])
    {
        drop(header_only_game.merge_packet(&packet_lines).map_err(|error| error.to_string()));
    }
    for game_file_text in
        [input_text.to_string(), game_log.get_turn_text(0).to_owned() + &input_text]
    {
        drop(
            Log::parse(game_file_text)
                .and_then(|game_log| Game::open(game_log, GAME_FILE_NAME))
                .map_err(|audit_flaw| audit_flaw.to_string()),
        );
    }
}

pub fn list_packet_seeds() -> Vec<Vec<u8>> {
    let build_seeds =
        |(GameFixture { parsed_game_log: game_log, .. }, fixture_index): (&GameFixture, u8)| {
            let corpus_seed_texts = [0, 1, 2, 4]
                .map(|turn_number| game_log.get_turn_text(turn_number).to_owned())
                .into_iter();
            corpus_seed_texts.chain([packet::encode_packet(game_log.get_turn_text(1))]).map(
                move |corpus_seed_text| [&[fixture_index], corpus_seed_text.as_bytes()].concat(),
            )
        };
    GAME_FIXTURES.iter().zip(0..).flat_map(build_seeds).collect()
}

/// Audits a game with one turn mutated, then chained and signed again. Under a rules revision
/// that this release lacks, even an invalid result is accepted.
pub fn fuzz_signed_game(fuzz_input: &[u8]) {
    let (fixture, fuzz_input) = select_by_first_byte(&GAME_FIXTURES, fuzz_input);
    let (&turn_and_revision_byte, fuzz_input) =
        fuzz_input.split_first().unwrap_or((&0, fuzz_input));
    let mutated_turn_number =
        u32::from(turn_and_revision_byte / 2) % (fixture.parsed_game_log.closed() + 2);
    let get_record_turn_number = |record: &Value| record["turn"].as_u64().unwrap_or(0) as u32;
    let mut records_by_turn: Vec<Value> = fixture
        .json_records
        .chunk_by(|previous_record, next_record| {
            get_record_turn_number(previous_record) == get_record_turn_number(next_record)
        })
        .map(Into::into)
        .collect();
    records_by_turn[0][0]["revision"] = (1 + turn_and_revision_byte % 2).into();
    records_by_turn.truncate(mutated_turn_number as usize + 2);
    records_by_turn
        .iter_mut()
        .skip(mutated_turn_number as usize)
        .take(1)
        .for_each(|turn_records| edits::apply_json_mutations(turn_records, fuzz_input));

    let Ok(game_log) = Log::parse(forge_game_file(fixture, records_by_turn)) else { return };
    match Game::audit(game_log, GAME_FILE_NAME) {
        Err(audit_flaw) => drop(audit_flaw.to_string()),
        Ok((game, game_audit)) => {
            let last_closed_turn_number = game.log().closed();
            play::render_markdown_and_svg(&render_passed_audit(
                &game,
                &game_audit,
                Default::default(),
            ));
            play::render_markdown_and_svg(
                &game
                    .report(
                        mutated_turn_number.min(last_closed_turn_number),
                        last_closed_turn_number,
                    )
                    .expect("an audited game prints"),
            );
            game.view(mutated_turn_number, last_closed_turn_number)
                .expect("an audited game prints");
            explain_dice(&game, mutated_turn_number, None).iter().for_each(|dice_explanation| {
                play::render_markdown_and_svg(&render_dice_explanation(&game, dice_explanation))
            });
            drop((
                game.export_scenario_after(last_closed_turn_number),
                game.select_packet_lines(None),
                game.form(SideId::new(0), Some(Bot::Simple)),
            ));
            let mut roll_accumulator = DiceStatisticsAccumulator::default();
            roll_accumulator.add_game_rolls(&game).expect("an audited game has luck");
            roll_accumulator.compute_statistics().to_document();
        }
    }
}

fn forge_game_file(fixture: &GameFixture, records_by_turn: Vec<Value>) -> String {
    let (mut game_file_text, mut game_id, mut previous_turn_hash) =
        (String::new(), None::<Digest>, None);
    for mut turn_records in records_by_turn {
        let mut signed_records: Vec<SignedRecord<Value>> = Vec::new();
        for record in
            turn_records.as_array_mut().into_iter().flatten().filter(|record| record.is_object())
        {
            if let Some(game_id) = game_id {
                (record["game"], record["prev"]) = (json!(game_id), json!(previous_turn_hash));
                if let Some(committed_hash) = record.pointer_mut("/act/reveal/fixed") {
                    *committed_hash =
                        json!(SignedRecord::hash_records(signed_records.iter().filter(
                            |signed_record| signed_record.record()["act"].get("reveal").is_none()
                        )));
                }
                record.pointer_mut("/act/result").into_iter().for_each(|result_json| {
                    recompute_dice_for_game_id(
                        result_json,
                        fixture.parsed_game_log.game_id(),
                        game_id,
                    )
                });
            }
            let signer_key_backup = fixture
                .key_backups
                .iter()
                .find(|signer_key_backup| record["by"] == signer_key_backup.seat.as_str());
            signed_records.push(SignedRecord::serialize_and_sign(
                record.take(),
                signer_key_backup
                    .map(|key_backup| key_backup.master_secret.derive_signing_key())
                    .as_ref(),
            ));
        }
        signed_records
            .iter()
            .for_each(|signed_record| signed_record.append_line_to(&mut game_file_text));
        previous_turn_hash = Some(SignedRecord::hash_records(&signed_records));
        game_id = game_id.or(previous_turn_hash);
    }
    game_file_text
}

/// Rolls the dice of `result_json` again: a changed header changes the game id, and so every seed.
fn recompute_dice_for_game_id(result_json: &mut Value, old_game_id: Digest, new_game_id: Digest) {
    let Some(Value::String(seed_text)) = result_json.get_mut("seed_text") else { return };
    *seed_text = seed_text.replace(&old_game_id.to_string(), &new_game_id.to_string());
    let mut dice_stream = DiceStream::new(Digest::from_text(seed_text));
    for die_json in result_json["dice"]
        .as_array_mut()
        .into_iter()
        .flatten()
        .filter(|die_json| die_json.is_object())
    {
        die_json["face"] = dice_stream
            .roll_die(die_json["sides"].as_u64().unwrap_or(0).min(MAX_DIE_SIDE_COUNT.into()) as u32)
            .into();
    }
}

/// Mutates one turn's scenario, position, orders and events, and passes them directly to the
/// rules. It signs nothing, so it runs far more cases than [`fuzz_signed_game`].
pub fn fuzz_rule_set_json(fuzz_input: &[u8]) {
    let (GameFixture { parsed_game_log: game_log, json_records: records_json, .. }, fuzz_input) =
        select_by_first_byte(&GAME_FIXTURES, fuzz_input);
    let fixture_turn_results: Vec<_> =
        records_json.iter().filter_map(|record| record.pointer("/act/result")).collect();
    let consecutive_turn_result_pairs: Vec<_> = fixture_turn_results.windows(2).zip(2..).collect();
    let (&(consecutive_results, turn_number), fuzz_input) =
        select_by_first_byte(&consecutive_turn_result_pairs, fuzz_input);
    let mut selected_turn_orders =
        records_json.iter().filter(|record| record["turn"] == turn_number).flat_map(|record| {
            ["/act/fix/orders/play", "/act/reveal/opens/0/orders/play"]
                .map(|json_pointer| record.pointer(json_pointer))
        });
    let mut fixture_rule_inputs_json = json!([
        records_json[0]["scenario"],
        consecutive_results[0]["status"]["position"],
        selected_turn_orders.find_map(|orders| orders),
        consecutive_results[1]["events"]
    ]);
    edits::apply_json_mutations(&mut fixture_rule_inputs_json, fuzz_input);
    let [scenario_json, position_json, orders_json, events_json] = [0, 1, 2, 3]
        .map(|element_index| RawJson::from_value(&fixture_rule_inputs_json[element_index]));

    let Ok(engine) = turnseal::internals::rulesets::find_rule_set(&game_log.header().rule_set_name)
        .unwrap()
        .load_stored_scenario_engine(&scenario_json, game_log.header().rules_revision)
    else {
        return;
    };
    if scenario_json != game_log.header().scenario {
        play::smoke_test_opening_turns(&*engine);
    }
    let recorded_turn_dice: Vec<RolledDie> =
        serde_json::from_value(consecutive_results[1]["dice"].clone()).unwrap();
    let Ok(mut loaded_position) = engine.load_position(&position_json) else { return };
    drop(loaded_position.build_combat_log(&events_json, &recorded_turn_dice));
    loaded_position.list_turn_highlights(&events_json);
    loaded_position.list_turn_annotations(&position_json, &events_json);
    let side_with_valid_orders = loaded_position
        .list_due_sides()
        .into_iter()
        .find(|&side| loaded_position.check_orders(side, Some(&orders_json)).is_ok());
    play::play_one_turn(
        &*engine,
        &mut *loaded_position,
        side_with_valid_orders.map(|side| (side, Some(&orders_json))),
    );
}
