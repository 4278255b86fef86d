use turnseal::internals::input::{Diagnostics, FieldReader};
use turnseal::internals::rules::Position;
use turnseal::internals::session::{SubmissionReceipt, SubmitMode, SubmitOptions, parse_message};
use turnseal::{Desk, Diagnostic, Error, RawJson, SideId, Source};

/// Parses and validates the keys of `orders_yaml` that are specific to the rule set.
pub fn parse_orders_yaml(
    position: &dyn Position,
    side: SideId,
    orders_yaml: &str,
) -> Result<Option<RawJson>, Vec<Diagnostic>> {
    let mut diagnostics = Diagnostics::default();
    let root_node = turnseal::internals::input::parse_yaml(orders_yaml, &mut diagnostics).unwrap();
    let mut field_reader = FieldReader::new(&root_node).unwrap();
    let orders_json = position.read_orders(side, &mut field_reader, &mut diagnostics);
    field_reader.diagnose_unknown_keys(&mut diagnostics);
    diagnostics.into_result(Some(orders_json))
}

/// Validates the orders in `named_input_message`, as `turnseal check` does.
pub fn validate_message_orders(
    game_session: &mut Desk,
    named_input_message: &Source,
) -> Result<Vec<SubmissionReceipt>, Error> {
    let parsed_message = parse_message(&game_session.game, named_input_message)?;
    let submit_options =
        SubmitOptions { submit_mode: SubmitMode::ValidateOnly, ..SubmitOptions::default() };
    let submit_outcome = game_session.submit_messages(vec![parsed_message], submit_options);
    submit_outcome.error.map_or(Ok(submit_outcome.receipts), Err)
}
