//! Forges game files: signs arbitrary records with the given keys, without validation.

use serde_json::{Value, json};
use turnseal::Digest;
use turnseal::internals::format::SignedRecord;
use turnseal::internals::protocol::MasterSecret;

/// A game file's lines.
#[derive(Clone)]
pub struct GameRecords(pub Vec<Value>);

impl GameRecords {
    pub fn parse(game_file_text: &str) -> Self {
        Self(
            game_file_text
                .lines()
                .map(|record_line| serde_json::from_str(record_line).unwrap())
                .collect(),
        )
    }

    pub fn to_text(&self) -> String {
        self.0.iter().map(|signed_record_json| format!("{signed_record_json}\n")).collect()
    }

    /// Returns the index of the last record whose `act` has the key `record_kind`.
    pub fn find_last_index_of_kind(&self, record_kind: &str) -> usize {
        self.0
            .iter()
            .rposition(|signed_record_json| {
                signed_record_json["record"]["act"].get(record_kind).is_some()
            })
            .unwrap()
    }

    /// Edits the last record of this `record_kind`, and signs it again if `master_secret` is given.
    pub fn edit_last_record_of_kind(
        &self,
        record_kind: &str,
        master_secret: Option<&MasterSecret>,
        edit_body: impl FnOnce(&mut Value),
    ) -> Self {
        let (mut forged_records, record_index) =
            (self.clone(), self.find_last_index_of_kind(record_kind));
        edit_body(&mut forged_records.0[record_index]["record"]["act"][record_kind]);
        assert_ne!(
            forged_records.0[record_index], self.0[record_index],
            "the forgery changes nothing"
        );
        if let Some(master_secret) = master_secret {
            forged_records.0[record_index] =
                sign_record(forged_records.0[record_index]["record"].clone(), master_secret);
        }
        forged_records
    }

    /// Returns only the header, edited and signed again.
    pub fn forge_header(
        &self,
        master_secret: &MasterSecret,
        edit_header: impl FnOnce(&mut Value),
    ) -> Self {
        let mut header_record = self.0[0]["record"].clone();
        edit_header(&mut header_record);
        Self(vec![sign_record(header_record, master_secret)])
    }

    /// Returns the lines up to and including the first record of this `record_kind`.
    pub fn truncate_after_record_kind(&self, record_kind: &str) -> Self {
        let record_index = self.0.iter().position(|signed_record_json| {
            signed_record_json["record"]["act"].get(record_kind).is_some()
        });
        Self(self.0[..=record_index.unwrap()].to_vec())
    }

    fn iter_records(&self) -> impl Iterator<Item = &Value> {
        self.0.iter().map(|signed_record_json| &signed_record_json["record"])
    }

    fn get_open_turn_number(&self) -> u32 {
        self.iter_records().filter(|record| record["act"].get("result").is_some()).count() as u32
            + 1
    }

    /// Returns the records of `turn_number`. Turn 0 is the header.
    fn iter_turn_records(&self, turn_number: u32) -> impl Iterator<Item = &Value> {
        self.iter_records()
            .filter(move |record| record["turn"].as_u64().unwrap_or(0) == u64::from(turn_number))
    }

    fn iter_open_turn_records(&self) -> impl Iterator<Item = &Value> {
        self.iter_turn_records(self.get_open_turn_number())
    }

    /// Returns a record with `record_body`, chained as `record_number_in_turn` of the open turn.
    fn build_unsigned_record(&self, record_body: Value, record_number_in_turn: usize) -> Value {
        let turn_number = self.get_open_turn_number();
        let [game_id, previous_turn_hash] = [0, turn_number - 1]
            .map(|turn_number| hash_records(self.iter_turn_records(turn_number)));
        json!({"act": record_body, "game": game_id, "n": record_number_in_turn, "prev": previous_turn_hash, "turn": turn_number})
    }

    /// Appends a correctly chained and signed record to the open turn.
    pub fn add_record(
        self,
        signer_name: &str,
        master_secret: &MasterSecret,
        record_body: Value,
    ) -> Self {
        self.add_record_with_timestamp(signer_name, master_secret, record_body, None)
    }

    /// Like [`Self::add_record`], with the `unix_time` that the record claims.
    pub fn add_record_with_timestamp(
        mut self,
        signer_name: &str,
        master_secret: &MasterSecret,
        record_body: Value,
        unix_time: Option<i64>,
    ) -> Self {
        let mut unsigned_record = self.build_unsigned_record(
            record_body,
            self.iter_open_turn_records().filter(|record| record["by"] == signer_name).count() + 1,
        );
        unsigned_record["by"] = signer_name.into();
        unix_time.into_iter().for_each(|unix_time| unsigned_record["at"] = unix_time.into());
        self.0.push(sign_record(unsigned_record, master_secret));
        self
    }

    /// Appends the reveal of `signer_name`, with the `sealed_orders_opening` of its sealed orders, if any.
    pub fn add_reveal(
        self,
        signer_name: &str,
        master_secret: &MasterSecret,
        sealed_orders_opening: Option<Value>,
    ) -> Self {
        let turn_number = self.get_open_turn_number();
        let pre_reveal_records_hash = hash_records(
            self.iter_open_turn_records().filter(|record| record["act"].get("reveal").is_none()),
        );
        let mut reveal_json = json!({"fixed": pre_reveal_records_hash, "promise": master_secret.derive_turn_secret(turn_number + 1).compute_commitment(), "secret": master_secret.derive_turn_secret(turn_number)});
        if let Some(sealed_orders_opening) = sealed_orders_opening {
            reveal_json["opens"] = json!([sealed_orders_opening]);
        }
        self.add_record(signer_name, master_secret, json!({"reveal": reveal_json}))
    }

    /// Closes the open turn with the reveals of all the `peer_names_and_master_secrets`, and a
    /// result that has no dice.
    pub fn append_reveals_and_result(
        self,
        peer_names_and_master_secrets: &[(&str, MasterSecret)],
        events_json: Value,
        mut turn_status_json: Value,
    ) -> Self {
        let turn_number = self.get_open_turn_number();
        let mut dice_seed_preimage =
            format!("turnseal/1 {} {turn_number}", hash_records(self.iter_turn_records(0)));
        let mut game_records = self;
        for (seat_index, (seat_name, master_secret)) in
            peer_names_and_master_secrets.iter().enumerate()
        {
            game_records = game_records.add_reveal(seat_name, master_secret, None);
            dice_seed_preimage +=
                &format!(" {seat_name}={}", master_secret.derive_turn_secret(turn_number));
            turn_status_json["seats"][seat_index]["promise"] =
                json!(master_secret.derive_turn_secret(turn_number + 1).compute_commitment());
        }
        let result_json = json!({"dice": [], "events": events_json, "seed_text": dice_seed_preimage, "status": turn_status_json});
        game_records
            .0
            .push(json!({"record": game_records.build_unsigned_record(json!({"result": result_json}), 0)}));
        game_records
    }

    pub fn hash_open_turn(&self) -> Digest {
        hash_records(self.iter_open_turn_records())
    }

    /// Returns the `status` of the last result.
    pub fn get_last_result_status(&self) -> Value {
        self.0[self.find_last_index_of_kind("result")]["record"]["act"]["result"]["status"].clone()
    }

    /// Returns a copy with one digit changed in the signature of the line at `record_index`.
    pub fn corrupt_signature(&self, record_index: usize) -> Self {
        let (mut forged_records, signature_text) =
            (self.clone(), self.0[record_index]["sig"].as_str().unwrap());
        let replacement_digit = if signature_text.starts_with('0') { '1' } else { '0' };
        forged_records.0[record_index]["sig"] =
            format!("{replacement_digit}{}", &signature_text[1..]).into();
        forged_records
    }
}

fn hash_records<'a>(records_json: impl Iterator<Item = &'a Value>) -> Digest {
    Digest::from_text(&records_json.map(Value::to_string).collect::<Vec<_>>().join("\n"))
}

fn sign_record(unsigned_record: Value, master_secret: &MasterSecret) -> Value {
    let mut signed_record_line = String::new();
    SignedRecord::serialize_and_sign(unsigned_record, Some(&master_secret.derive_signing_key()))
        .append_line_to(&mut signed_record_line);
    serde_json::from_str(&signed_record_line).unwrap()
}
