//! The output of `--format json` matches the TypeScript types in `docs/reference.md`.

use std::collections::BTreeMap;
use std::iter::Peekable;
use std::path::Path;
use std::vec::IntoIter;

use serde_json::Value;

use super::list_code_blocks;
use crate::support::TestEnv;

/// The subset of TypeScript's types that the page uses.
#[derive(Clone)]
enum JsonType {
    /// A primitive type, a literal or the name of a declared type.
    Named(String),
    Array(Box<JsonType>),
    Tuple(Vec<JsonType>),
    /// `Record<string, T>`.
    Map(Box<JsonType>),
    Object(BTreeMap<String, JsonObjectField>),
    Union(Vec<JsonType>),
}

#[derive(Clone)]
struct JsonObjectField {
    is_optional: bool,
    value_type: JsonType,
}

struct TypeScriptTypeParser {
    tokens: Peekable<IntoIter<String>>,
    json_types_by_name: BTreeMap<String, JsonType>,
}

impl TypeScriptTypeParser {
    /// Parses `typescript_source`, which is a list of `type NAME = TYPE;` declarations with `//` comments.
    fn parse_type_declarations(typescript_source: &str) -> BTreeMap<String, JsonType> {
        let mut spaced_source = String::new();
        for source_line in typescript_source.lines() {
            for character in source_line.split("//").next().unwrap().chars().chain([' ']) {
                match "{}[]<>|&?:,;=".contains(character) {
                    true => spaced_source.extend([' ', character, ' ']),
                    false => spaced_source.push(character),
                }
            }
        }
        let typescript_tokens: Vec<_> =
            spaced_source.split_whitespace().map(String::from).collect();
        let mut parser = Self {
            tokens: typescript_tokens.into_iter().peekable(),
            json_types_by_name: BTreeMap::new(),
        };
        while parser.tokens.peek().is_some() {
            parser.expect_token("type");
            let declared_type_name = parser.tokens.next().unwrap();
            parser.expect_token("=");
            let declared_type = parser.parse_union();
            parser.expect_token(";");
            parser.json_types_by_name.insert(declared_type_name, declared_type);
        }
        parser.json_types_by_name
    }

    fn consume_token_if_next(&mut self, expected_token: &str) -> bool {
        self.tokens.next_if(|token| token == expected_token).is_some()
    }

    fn expect_token(&mut self, expected_token: &str) {
        assert_eq!(self.tokens.next().as_deref(), Some(expected_token));
    }

    fn parse_union(&mut self) -> JsonType {
        let mut member_types = vec![self.parse_intersection()];
        while self.consume_token_if_next("|") {
            member_types.push(self.parse_intersection());
        }
        match member_types.len() {
            1 => member_types.remove(0),
            _ => JsonType::Union(member_types),
        }
    }

    fn parse_intersection(&mut self) -> JsonType {
        let mut parsed_type = self.parse_primary();
        while self.consume_token_if_next("[") {
            self.expect_token("]");
            parsed_type = JsonType::Array(Box::new(parsed_type));
        }
        if !self.consume_token_if_next("&") {
            return parsed_type;
        }
        let operand_types = [parsed_type, self.parse_intersection()];
        JsonType::Object(
            operand_types
                .iter()
                .flat_map(|operand_type| self.get_json_object_fields(operand_type))
                .collect(),
        )
    }

    fn parse_primary(&mut self) -> JsonType {
        let token = self.tokens.next().unwrap();
        match token.as_str() {
            "{" => {
                let mut object_fields = BTreeMap::new();
                while !self.consume_token_if_next("}") {
                    let (field_name, is_optional) =
                        (self.tokens.next().unwrap(), self.consume_token_if_next("?"));
                    self.expect_token(":");
                    object_fields.insert(
                        field_name,
                        JsonObjectField { is_optional, value_type: self.parse_union() },
                    );
                    self.consume_token_if_next(",");
                }
                JsonType::Object(object_fields)
            }
            "[" => {
                let mut item_types = Vec::new();
                while !self.consume_token_if_next("]") {
                    item_types.push(self.parse_union());
                    self.consume_token_if_next(",");
                }
                JsonType::Tuple(item_types)
            }
            "Record" => {
                ["<", "string", ","]
                    .into_iter()
                    .for_each(|expected_token| self.expect_token(expected_token));
                let record_value_json_type = self.parse_union();
                self.expect_token(">");
                JsonType::Map(Box::new(record_value_json_type))
            }
            "Partial" => {
                self.expect_token("<");
                let object_type = self.parse_union();
                self.expect_token(">");
                let mut object_fields = self.get_json_object_fields(&object_type);
                object_fields.values_mut().for_each(|object_field| object_field.is_optional = true);
                JsonType::Object(object_fields)
            }
            _ => JsonType::Named(token),
        }
    }

    fn get_json_object_fields(&self, object_type: &JsonType) -> BTreeMap<String, JsonObjectField> {
        match object_type {
            JsonType::Object(declared_fields) => declared_fields.clone(),
            JsonType::Named(type_name) => {
                self.get_json_object_fields(&self.json_types_by_name[type_name])
            }
            _ => panic!("an operand of `&` or `Partial` is not an object type"),
        }
    }
}

/// Checks that `json_value` has `expected_type`, with no undeclared key. An error names the failing key.
fn check_json_matches_type(
    json_value: &Value,
    expected_type: &JsonType,
    types_by_name: &BTreeMap<String, JsonType>,
) -> Result<(), String> {
    let check_child =
        |child_value, child_type| check_json_matches_type(child_value, child_type, types_by_name);
    match (expected_type, json_value) {
        (JsonType::Named(type_name), _) => {
            let value_matches_named_type = match type_name.as_str() {
                "Integer" => json_value.is_i64() || json_value.is_u64(),
                "number" => json_value.is_number(),
                "string" => json_value.is_string(),
                "boolean" => json_value.is_boolean(),
                "object" => json_value.is_object(),
                _ => match types_by_name.get(type_name) {
                    Some(declared_type) => return check_child(json_value, declared_type),
                    None => {
                        *json_value == serde_json::from_str::<Value>(type_name).expect(type_name)
                    }
                },
            };
            value_matches_named_type
                .then_some(())
                .ok_or_else(|| format!("expected {type_name}, found {json_value}"))
        }
        (JsonType::Union(member_types), _) => {
            let union_member_errors: Option<Vec<_>> = member_types
                .iter()
                .map(|member_type| check_child(json_value, member_type).err())
                .collect();
            union_member_errors
                .map_or(Ok(()), |member_error_messages| Err(member_error_messages.join("; or ")))
        }
        (JsonType::Array(item_type), Value::Array(array_items)) => {
            array_items.iter().try_for_each(|array_item| check_child(array_item, item_type))
        }
        (JsonType::Tuple(item_types), Value::Array(tuple_items))
            if item_types.len() == tuple_items.len() =>
        {
            tuple_items
                .iter()
                .zip(item_types)
                .try_for_each(|(tuple_item, item_type)| check_child(tuple_item, item_type))
        }
        (JsonType::Map(value_type), Value::Object(object_entries)) => {
            object_entries.values().try_for_each(|entry_value| check_child(entry_value, value_type))
        }
        (JsonType::Object(declared_fields), Value::Object(object_entries)) => {
            if let Some(undocumented_key) =
                object_entries.keys().find(|&object_key| !declared_fields.contains_key(object_key))
            {
                return Err(format!("undocumented key `{undocumented_key}`"));
            }
            declared_fields.iter().try_for_each(|(field_name, declared_field)| match object_entries
                .get(field_name)
            {
                Some(entry_value) => check_child(entry_value, &declared_field.value_type)
                    .map_err(|field_error_message| format!("{field_name}: {field_error_message}")),
                None if declared_field.is_optional => Ok(()),
                None => Err(format!("missing key `{field_name}`")),
            })
        }
        _ => Err(format!("unexpected value {json_value}")),
    }
}

#[test]
fn json_output_has_the_documented_types() {
    let typescript_source: String = list_code_blocks(Path::new("docs/reference.md"))
        .into_iter()
        .filter_map(|code_block| (code_block.language == "ts").then_some(code_block.body))
        .collect();
    let types_by_name = TypeScriptTypeParser::parse_type_declarations(&typescript_source);
    let (env, examples_directory) =
        (TestEnv::new(), concat!("'", env!("CARGO_MANIFEST_DIR"), "'/examples"));
    let assert_command_output_type = |type_name: &str, command_line: &str| {
        let command_line = command_line.replace("EXAMPLES", examples_directory);
        let output_json = env.run_turnseal(&format!("{command_line} --format json")).parse_json();
        if let Err(type_mismatch_message) =
            check_json_matches_type(&output_json, &types_by_name[type_name], &types_by_name)
        {
            panic!("the output of `{command_line}` is not a {type_name}: {type_mismatch_message}");
        }
        output_json
    };

    // A refereed game, and its audit.
    let order_posts = [
        "turn: 1\nside: red\nluck: a cold wet morning\n",
        "turn: 1\nside: blue\nluck: geese on the pond\n",
        "turn: 2\nside: red\nluck: bells at noon\nrolls: [2d6+1 for Smolensk]\n",
    ];
    assert_command_output_type("Report", "new GAME --rules free --deadline 72h --player red=Alice");
    let mut thread_text = env.run_ok("show GAME").stdout;
    for post_text in order_posts {
        env.write_file("post.yaml", post_text).write_file("older.turnseal", env.read_game_file());
        assert_command_output_type("Form", "form GAME");
        assert_command_output_type("Check", "check GAME post.yaml");
        assert_command_output_type("Report", "apply GAME post.yaml");
        thread_text = thread_text + post_text + &env.run_ok("show GAME").stdout;
    }
    env.write_file("thread.txt", &thread_text)
        .write_file("altered.txt", thread_text.replace("2d6+1 for Smolensk", "2d6+2 for Smolensk"))
        .write_file("forged.turnseal", env.read_game_file().replace("bellsatnoon", "bellsatdusk"))
        .write_file("invalid.yaml", "turn: 2\nside: red\nmoves: [c3-c8, z]\n");
    assert_command_output_type("Refusal", "apply GAME post.yaml");
    assert_command_output_type("Explanation", "explain GAME 2.1");
    assert_command_output_type("Audit", "verify GAME older.turnseal");
    assert_command_output_type("Audit", "verify GAME --against thread.txt");
    assert_command_output_type("Audit", "verify GAME --against altered.txt --side red");
    assert_command_output_type("Audit", "verify GAME --against post.yaml");
    assert_command_output_type("FailedAudit", "verify forged.turnseal");
    assert_command_output_type("KeyExport", "key export GAME");
    assert_command_output_type("KeyExport", "key export GAME -o ford.key");
    assert_command_output_type("Report", "key import GAME ford.key");
    assert_command_output_type("Report", "ruling GAME extend 48h --why Holiday");
    assert_command_output_type("Report", "new resumed.turnseal --resume GAME");
    assert_command_output_type("Audit", "verify resumed.turnseal GAME");
    env.write_file(
        "judge.yaml",
        "address: judge@example.org\ngames: .\ninbox: {maildir: in}\noutbox: {maildir: out}\n\
         players: {ford: {red: red@example.org, blue: blue@example.org}}\n",
    );
    assert_command_output_type("JudgePass", "judge judge.yaml --check");
    assert_command_output_type("JudgePass", "judge judge.yaml --once");
    assert_command_output_type("Report", "ruling GAME draw --why Agreed");

    // Practice games, with a board, with hidden cards, and with first-come turns.
    assert_command_output_type("Report", "demo");
    assert_command_output_type("Report", "new board.turnseal --scenario shield-wall --seed x");
    assert_command_output_type("Refusal", "check board.turnseal invalid.yaml");
    assert_command_output_type("Check", "check board.turnseal EXAMPLES/ford/turn-02-red.yaml");
    assert_command_output_type(
        "Report",
        "new any.turnseal --rules free --set turn-order=any --seed x",
    );
    env.write_file(
        "deal.yaml",
        "turn: 2\nside: north\nactions: [deal 4 from court, roll 2d6 secretly for Ambush]\n",
    )
    .write_file("show.yaml", "turn: 3\nside: south\nactions: [show hand to north]\n");
    assert_command_output_type(
        "Report",
        "new cards.turnseal --scenario EXAMPLES/two-crowns/scenario.yaml --seed x",
    );
    assert_command_output_type("Report", "apply cards.turnseal deal.yaml show.yaml");
    assert_command_output_type("PrivateView", "show cards.turnseal --side north");
    assert_command_output_type("Audit", "verify cards.turnseal");

    // The example games.
    assert_command_output_type("Explanation", "explain EXAMPLES/ford/ford.turnseal 2");
    assert_command_output_type("GameStats", "stats EXAMPLES/ford/ford.turnseal");
    assert_command_output_type("Packet", "send EXAMPLES/campaign/retreat.turnseal");
    assert_command_output_type(
        "Audit",
        "verify EXAMPLES/campaign/crown.turnseal EXAMPLES/campaign/mill.turnseal",
    );
    assert_command_output_type(
        "Standings",
        "standings EXAMPLES/campaign/mill.turnseal EXAMPLES/campaign/retreat.turnseal board.turnseal",
    );

    // Single rolls. The beacon ticket stays unresolved.
    let get_post = |output_json: Value| format!("{}\n", output_json["post"].as_str().unwrap());
    let roll_posts = [
        get_post(assert_command_output_type("Ticket", "roll 2#2d6 --for Smolensk")),
        "luck: smoke over the mill\n".into(),
        get_post(assert_command_output_type("Roll", "roll --luck 'smoke over the mill'")),
        get_post(assert_command_output_type("Ticket", "roll 2d6 --for Minsk --beacon")),
    ];
    env.write_file("rolls.txt", roll_posts.concat());
    assert_command_output_type("RollAudit", "verify rolls.txt --offline");
    assert_command_output_type("RollStats", "stats rolls.txt --offline");
    assert_command_output_type("Ticket", "roll 2d6 --for Kursk");
    assert_command_output_type("Cancellation", "roll --cancel Kursk");

    assert_command_output_type("Odds", "odds '3#2d6! for Assault'");
    assert_command_output_type("Odds", "odds '1d6, 1d8'");
    assert_command_output_type("Simulation", "simulate --scenario village --battles 10");
    assert_command_output_type("RuleSets", "rules");
    assert_command_output_type("Scenario", "rules --scenario tribes");
    assert_command_output_type("CheckerPage", "checker");
    assert_command_output_type("Completions", "completions bash");
}
