//! Everything that Turnseal parses itself, as functions of some bytes. Each may refuse its input,
//! but none may panic or hang, and whatever is accepted must be playable and printable.

mod components;
mod edits;
mod files;
mod fixtures;
mod play;
mod rolls;
mod texts;

pub struct FuzzTarget {
    pub name: &'static str,
    pub run: fn(&[u8]),
    /// Returns valid inputs for the seed corpus.
    pub list_corpus_seeds: fn() -> Vec<Vec<u8>>,
}

pub static FUZZ_TARGETS: [FuzzTarget; 9] = [
    FuzzTarget {
        name: "actions",
        run: components::fuzz_actions,
        list_corpus_seeds: components::list_action_seeds,
    },
    FuzzTarget {
        name: "csv",
        run: components::fuzz_csv,
        list_corpus_seeds: components::list_csv_seeds,
    },
    FuzzTarget {
        name: "rolls",
        run: rolls::fuzz_roll_thread,
        list_corpus_seeds: rolls::list_roll_thread_seeds,
    },
    FuzzTarget {
        name: "orders",
        run: texts::fuzz_orders,
        list_corpus_seeds: texts::list_order_seeds,
    },
    FuzzTarget {
        name: "scenario",
        run: texts::fuzz_scenario,
        list_corpus_seeds: texts::list_scenario_seeds,
    },
    FuzzTarget {
        name: "notation",
        run: texts::fuzz_dice_notation,
        list_corpus_seeds: texts::list_notation_seeds,
    },
    FuzzTarget {
        name: "packet",
        run: files::fuzz_packet,
        list_corpus_seeds: files::list_packet_seeds,
    },
    FuzzTarget {
        name: "signed",
        run: files::fuzz_signed_game,
        list_corpus_seeds: edits::list_mutation_seeds,
    },
    FuzzTarget {
        name: "stored",
        run: files::fuzz_rule_set_json,
        list_corpus_seeds: edits::list_mutation_seeds,
    },
];
