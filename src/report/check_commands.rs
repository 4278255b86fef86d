//! Shell commands that reproduce a turn's dice without this program.

use serde::Serialize;

use crate::analysis::{DiceExplanation, ExplainedDie, SeedContribution};
use crate::dice::Digest;

/// A POSIX shell command and its expected output.
#[derive(Serialize)]
pub struct VerificationCommand {
    #[serde(rename = "run")]
    pub command_line: String,
    #[serde(rename = "prints")]
    pub expected_output: String,
}

/// Returns one command per commitment, one for the seed and, if there are dice, one for the faces.
pub fn list_verification_commands(explanation: &DiceExplanation) -> Vec<VerificationCommand> {
    let DiceExplanation { seed_contributions, seed_text, seed, dice, .. } = explanation;
    let commitment_commands =
        seed_contributions.iter().filter_map(|contribution| match contribution {
            SeedContribution::Secret { secret, .. } => {
                Some(create_hash_command(&secret.to_string()))
            }
            SeedContribution::Luck { .. } => None,
        });
    commitment_commands
        .chain([create_hash_command(seed_text)])
        .chain(create_dice_verification_command(*seed, dice))
        .collect()
}

/// Seat names and luck contain only letters, digits and hyphens, so `hash_input` is safe in quotes.
fn create_hash_command(hash_input: &str) -> VerificationCommand {
    VerificationCommand {
        command_line: format!("printf %s '{hash_input}' | sha256sum"),
        expected_output: Digest::from_text(hash_input).to_string(),
    }
}

fn create_dice_verification_command(
    dice_seed: Digest,
    explained_dice: &[ExplainedDie],
) -> Option<VerificationCommand> {
    // A word is four bytes, and OpenSSL takes the counter and the nonce as one IV.
    let (byte_count, zero_iv_hex) =
        (4 * explained_dice.last()?.keystream_word_number, "0".repeat(32));
    let keystream_command = format!(
        "head -c {byte_count} /dev/zero | openssl enc -chacha20 -K {dice_seed} -iv {zero_iv_hex}"
    );
    let join_selected_die_field = |get_die_field: fn(&ExplainedDie) -> u32| {
        explained_dice
            .iter()
            .map(|explained_die| get_die_field(explained_die).to_string())
            .collect::<Vec<_>>()
            .join(" ")
    };
    let face_counts_text = join_selected_die_field(|explained_die| explained_die.face_count);
    let shell_pipeline = match explained_dice {
        [_] => format!(
            "{keystream_command} | tail -c 4 | od -An -tu4 | awk '{{print $1 % {face_counts_text} + 1}}'"
        ),
        _ => format!(
            "{keystream_command} | od -An -v -tu4 | awk 'BEGIN {{split(\"{face_counts_text}\", sides)}} \
             {{for (i = 1; i <= NF; i++) {{n = sides[d + 1]; if ($i < 2^32 - 2^32 % n) \
             printf \"%s%d\", (d++ ? \" \" : \"\"), $i % n + 1}}}} END {{print \"\"}}'"
        ),
    };
    Some(VerificationCommand {
        command_line: shell_pipeline,
        expected_output: join_selected_die_field(|explained_die| explained_die.face),
    })
}
