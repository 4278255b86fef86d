//! Parses the rulings that players propose, and the positions in `edit` rulings.

use super::diagnostic::{InputHint, ProposalError};
use super::scenario_text::read_scenario_with_parser;
use crate::format::{RawJson, Ruling, RulingError};
use crate::game::{Error, Game};
use crate::input::{
    self, Diagnostic, Diagnostics, FieldReader, MapEntry, Source, YamlNode, YamlValue,
};
use crate::protocol::Turn;

/// Reads the value of `propose`.
pub(super) fn read_proposal(
    game: &Game,
    turn_state: &Turn,
    proposal_node: &YamlNode,
    diagnostics: &mut Diagnostics,
) -> Option<Ruling> {
    let ruling = if proposal_node.is_map() {
        let mut field_reader = FieldReader::from_optional(Some(proposal_node), diagnostics);
        let edit_node = field_reader
            .require_field("edit")
            .map_err(|diagnostic| diagnostic.with_hint(InputHint::ProposalSyntax));
        let edit_node = diagnostics.ok_or_record(edit_node);
        field_reader.diagnose_unknown_keys(diagnostics);
        Ruling::Edit { position: read_edited_position(game, turn_state, edit_node?, diagnostics)? }
    } else {
        diagnostics.ok_or_record(read_one_line_proposal(proposal_node))?
    };
    diagnostics.ok_or_record(
        game.validate_proposal(turn_state, &ruling)
            .map_err(|ruling_error| proposal_node.create_diagnostic(ruling_error)),
    )?;
    Some(ruling)
}

/// Reads the position for an `edit` ruling from `position_source`, which is in scenario format.
///
/// # Errors
/// Returns every diagnostic for `position_source`.
pub fn read_edit_ruling(game: &Game, position_source: &Source) -> Result<Ruling, Error> {
    game.require_exact_revision_rules()?;
    let position_json = read_scenario_with_parser(position_source, |scenario_yaml| {
        let mut diagnostics = Diagnostics::default();
        let root_node = input::parse_yaml(scenario_yaml, &mut diagnostics);
        let position_json = diagnostics.ok_or_record(root_node).and_then(|root_node| {
            read_edited_position(game, &game.open_turn, &root_node, &mut diagnostics)
        });
        diagnostics.into_result(position_json)
    })?;
    Ok(Ruling::Edit { position: position_json })
}

/// Reads a whole scenario that has a position, or the position alone.
fn read_edited_position(
    game: &Game,
    turn_state: &Turn,
    yaml_node: &YamlNode,
    diagnostics: &mut Diagnostics,
) -> Option<RawJson> {
    let has_position_key =
        diagnostics.ok_or_record(FieldReader::new(yaml_node))?.get_key_line_number("position") > 0;
    let wrapper_map_node = YamlNode::new(
        yaml_node.line_number,
        YamlValue::Map(vec![MapEntry::new("position", yaml_node.line_number, yaml_node.clone())]),
    );
    let mut field_reader = diagnostics.ok_or_record(FieldReader::new(if has_position_key {
        yaml_node
    } else {
        &wrapper_map_node
    }))?;
    let expected_rule_set_name = &game.header().rule_set_name;
    if let Some(rules_node) = field_reader.get("rules")
        && rules_node.as_text().map(input::normalize_key).as_ref() != Ok(expected_rule_set_name)
    {
        diagnostics.add(rules_node.create_diagnostic(ProposalError::RuleSetMismatch {
            expected_rule_set_name: expected_rule_set_name.clone(),
        }));
    }
    let current_position = game
        .decode_turn_position(turn_state)
        .ok_or_else(|| yaml_node.create_diagnostic(RulingError::NoPosition));
    let edited_position_json = diagnostics
        .ok_or_record(current_position)?
        .read_position_edit(&mut field_reader, diagnostics);
    field_reader.diagnose_unknown_keys(diagnostics);
    edited_position_json
}

fn read_one_line_proposal(proposal_node: &YamlNode) -> Result<Ruling, Diagnostic> {
    let raw_text = proposal_node.as_text()?;
    let lowercase_text = raw_text.to_lowercase();
    let proposal_words: Vec<_> = lowercase_text.split_whitespace().collect();
    let ruling = match proposal_words[..] {
        ["draw"] | ["a", "draw"] => Some(Ruling::Draw),
        ["forfeit", side_token] | [side_token, "forfeits"] => {
            side_token.parse().ok().map(|side| Ruling::Forfeit { side })
        }
        ["rewind", turn_token]
        | ["rewind", "to", turn_token]
        | ["rewind", "to", "turn", turn_token] => {
            turn_token.parse().ok().map(|target_turn| Ruling::Rewind { target_turn })
        }
        _ => None,
    };
    ruling.ok_or_else(|| {
        proposal_node
            .create_diagnostic(ProposalError::UnrecognizedRuling { raw_text: raw_text.into() })
    })
}
