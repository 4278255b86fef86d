//! The parts of a message that a diagnostic lists.

use crate::format::SeatName;

/// The file names of a mail's attachments.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AttachmentNames(pub Vec<String>);

/// The sets of orders that `--pick` chooses among, in the order of their numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OrderSets {
    /// The candidates. [`Pick::Only`](crate::Pick::Only) numbers them from 1.
    pub sets: Vec<OrderSet>,
    /// Whether all are in the input that the diagnostic names.
    pub has_one_source: bool,
}

/// The side and the location of one set of orders.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OrderSet {
    /// The value of the set's `side` key, if it has a valid one.
    pub side: Option<SeatName>,
    /// The name of the input or attachment that has the set.
    pub source_name: String,
    /// The line of that input on which the set starts, from 1.
    pub first_line: u32,
}
