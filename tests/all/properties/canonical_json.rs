//! Properties of canonical JSON, against a reference writer that builds a list of tokens.

use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde::{Serialize, Serializer};
use serde_json::Value;
use turnseal::RawJson;

use crate::support::create_proptest_runner;

const MAX_SAFE_INTEGER: i64 = (1 << 53) - 1;

/// A JSON value that keeps its objects' members in the generated order.
#[derive(Clone, Debug)]
enum JsonTree {
    Scalar(Value),
    Array(Vec<Self>),
    Object(Vec<(String, Self)>),
}

impl Serialize for JsonTree {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Scalar(value) => value.serialize(serializer),
            Self::Array(items) => items.serialize(serializer),
            Self::Object(members) => {
                serializer.collect_map(members.iter().map(|(key, value)| (key, value)))
            }
        }
    }
}

impl JsonTree {
    /// Returns the tokens of the canonical form.
    fn list_canonical_tokens(&self) -> Vec<String> {
        let (opening_bracket, tokens_by_element, closing_bracket): (_, Vec<_>, _) = match self {
            Self::Scalar(value) => return vec![value.to_string()],
            Self::Array(items) => {
                ("[", items.iter().map(Self::list_canonical_tokens).collect(), "]")
            }
            Self::Object(members) => {
                let mut sorted_members = members.clone();
                sorted_members.sort_by(|(left_key, _), (right_key, _)| left_key.cmp(right_key));
                let tokenize_object_member = |(key, value): &(String, Self)| {
                    [vec![format!("\"{key}\""), ":".into()], value.list_canonical_tokens()].concat()
                };
                ("{", sorted_members.iter().map(tokenize_object_member).collect(), "}")
            }
        };
        [
            vec![opening_bracket.into()],
            tokens_by_element.join(&",".to_owned()),
            vec![closing_bracket.into()],
        ]
        .concat()
    }
}

/// Generates an object, with the members at every depth in random order.
fn create_json_tree_strategy() -> impl Strategy<Value = JsonTree> {
    fn create_object_strategy(
        value_strategy: impl Strategy<Value = JsonTree>,
    ) -> impl Strategy<Value = JsonTree> {
        let members_strategy =
            btree_map("[ !ab~A0-]{0,3}", value_strategy, 0..5).prop_map(Vec::from_iter);
        members_strategy.prop_shuffle().prop_map(JsonTree::Object)
    }
    let scalar_strategy = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        prop_oneof![
            -MAX_SAFE_INTEGER..=MAX_SAFE_INTEGER,
            select(&[0, -1, MAX_SAFE_INTEGER, -MAX_SAFE_INTEGER])
        ]
        .prop_map(Value::from),
        vec(any::<char>(), 0..6).prop_map(|characters| String::from_iter(characters).into()),
    ];
    create_object_strategy(scalar_strategy.prop_map(JsonTree::Scalar).prop_recursive(
        3,
        16,
        4,
        |subtree_strategy| {
            prop_oneof![
                vec(subtree_strategy.clone(), 0..4).prop_map(JsonTree::Array),
                create_object_strategy(subtree_strategy)
            ]
        },
    ))
}

/// Returns whether `json_text` is accepted as a parsed value, and whether as raw JSON.
fn try_both_canonical_decoders(json_text: &str) -> [bool; 2] {
    // The brackets keep any white space at the ends of `json_text`.
    let raw_json: RawJson =
        serde_json::from_str(&format!("[{json_text}]")).expect("`json_text` is not valid JSON");
    [raw_json.decode_canonical::<Value>().is_ok(), raw_json.decode_canonical::<RawJson>().is_ok()]
}

/// Returns the other encodings of `json_token` that JSON allows.
fn list_equivalent_json_encodings(json_token: &str) -> Vec<String> {
    let mut equivalent_spellings = vec![format!(" {json_token}"), format!("{json_token}\n")];
    if json_token.parse::<i64>().is_ok() {
        equivalent_spellings.extend([format!("{json_token}.0"), format!("{json_token}e0")]);
        equivalent_spellings.extend((json_token == "0").then(|| "-0".into()));
    } else if let Ok(decoded_string) = serde_json::from_str::<String>(json_token) {
        let unicode_escaped_string: String = decoded_string
            .encode_utf16()
            .map(|utf16_code_unit| format!("\\u{utf16_code_unit:04X}"))
            .collect();
        equivalent_spellings
            .extend([format!("\"{unicode_escaped_string}\""), json_token.replace('/', "\\/")]);
    }
    equivalent_spellings.retain(|spelling| spelling != json_token);
    equivalent_spellings
}

#[test]
fn written_values_read_back_unchanged() {
    let check_property = |json_tree: JsonTree| {
        let raw_json = RawJson::from_value(&json_tree);
        prop_assert_eq!(
            raw_json.decode_canonical::<Value>().unwrap(),
            serde_json::to_value(&json_tree)?
        );
        prop_assert_eq!(try_both_canonical_decoders(raw_json.as_str()), [true; 2]);
        Ok(())
    };
    create_proptest_runner().run(&create_json_tree_strategy(), check_property).unwrap();
}

#[test]
fn keys_are_written_sorted_and_any_other_order_is_refused() {
    let check_property = |json_tree: JsonTree| {
        let (canonical_json, unsorted_json) =
            (json_tree.list_canonical_tokens().concat(), serde_json::to_string(&json_tree)?);
        prop_assert_eq!(
            RawJson::from_value(&json_tree).as_str().to_owned(),
            canonical_json.clone()
        );
        prop_assert_eq!(
            try_both_canonical_decoders(&unsorted_json),
            [unsorted_json == canonical_json; 2]
        );
        Ok(())
    };
    create_proptest_runner().run(&create_json_tree_strategy(), check_property).unwrap();
}

#[test]
fn any_other_encoding_of_a_token_is_refused() {
    let check_property = |(json_tree, token_selector): (JsonTree, Index)| {
        let mut json_tokens = json_tree.list_canonical_tokens();
        let token_index = token_selector.index(json_tokens.len());
        for equivalent_spelling in list_equivalent_json_encodings(&json_tokens[token_index]) {
            json_tokens[token_index] = equivalent_spelling;
            prop_assert_eq!(
                try_both_canonical_decoders(&json_tokens.concat()),
                [false; 2],
                "{}",
                json_tokens.concat()
            );
        }
        Ok(())
    };
    create_proptest_runner()
        .run(&(create_json_tree_strategy(), any::<Index>()), check_property)
        .unwrap();
}
