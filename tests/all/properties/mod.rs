//! Seeded property tests.

mod canonical_json;
mod merge_order;
mod notation;
