//! The order of mails, from their threading and their recipients' `Received` headers. A `Date`
//! header is never used, since its sender chooses it.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::analysis::thread_audit::evidence::Thread;
use crate::input::Source;

#[derive(Clone, Default)]
struct ReplyTreeNode {
    reply_indices: Vec<usize>,
    parent_index: Option<usize>,
    /// The preorder numbers of this mail and all of its descendants. Empty if it is in a cycle.
    subtree_preorder_range: Range<usize>,
    arrival_timestamp: Option<i64>,
    /// A Discord message's time in milliseconds and its id, which give an exact order.
    discord_time_and_id: Option<(i64, u64)>,
    /// The latest arrival of this mail or any ancestor.
    not_before_timestamp: Option<i64>,
    /// The earliest arrival of this mail or any descendant.
    not_after_timestamp: Option<i64>,
}

pub struct MailChronology {
    /// For each source, the index of its first copy. Two mailboxes may hold one mail.
    node_index_by_source: Vec<usize>,
    nodes: Vec<ReplyTreeNode>,
}

impl MailChronology {
    /// `is_reply_link_trusted` takes the source indices of a reply and of the mail that it refers to.
    pub fn new(thread: &Thread, is_reply_link_trusted: impl Fn(usize, usize) -> bool) -> Self {
        let (node_index_by_source, node_index_by_message_id) =
            index_first_mail_copies(&thread.sources);
        let mut reply_tree_nodes = vec![ReplyTreeNode::default(); node_index_by_source.len()];
        for (source_index, thread_source) in thread.sources.iter().enumerate() {
            let (Some(mail_metadata), node_index) =
                (&thread_source.mail, node_index_by_source[source_index])
            else {
                continue;
            };
            let arrival_timestamp = min_timestamp(
                reply_tree_nodes[node_index].not_after_timestamp,
                mail_metadata.received_timestamp,
            );
            reply_tree_nodes[node_index].arrival_timestamp = arrival_timestamp;
            reply_tree_nodes[node_index].discord_time_and_id =
                mail_metadata.discord.map(|discord_metadata| {
                    (discord_metadata.timestamp_milliseconds, discord_metadata.message_id)
                });
            reply_tree_nodes[node_index].not_before_timestamp = arrival_timestamp;
            reply_tree_nodes[node_index].not_after_timestamp = arrival_timestamp;
            let parent_index = mail_metadata
                .in_reply_to
                .as_deref()
                .and_then(|parent_id| *node_index_by_message_id.get(parent_id)?)
                .filter(|&parent_index| is_reply_link_trusted(source_index, parent_index));
            if let Some(parent_index) = parent_index.filter(|_| node_index == source_index) {
                reply_tree_nodes[node_index].parent_index = Some(parent_index);
                reply_tree_nodes[parent_index].reply_indices.push(node_index);
            }
        }
        compute_preorder_and_time_bounds(&mut reply_tree_nodes);
        Self { node_index_by_source, nodes: reply_tree_nodes }
    }

    fn get_node(&self, source_index: usize) -> &ReplyTreeNode {
        &self.nodes[self.node_index_by_source[source_index]]
    }

    /// Whether the mail at `later_index` descends from the one at `earlier_index`, or arrived more
    /// than `min_gap_seconds` after it.
    pub fn is_before(
        &self,
        earlier_index: usize,
        later_index: usize,
        min_gap_seconds: i64,
    ) -> bool {
        let [earlier_node, later_node] =
            [earlier_index, later_index].map(|source_index| self.get_node(source_index));
        if let Some(((earlier_milliseconds, earlier_id), later_order)) =
            earlier_node.discord_time_and_id.zip(later_node.discord_time_and_id)
            && (earlier_milliseconds + 1000 * min_gap_seconds, earlier_id) < later_order
        {
            return true;
        }
        let is_ancestor_of = |ancestor_node: &ReplyTreeNode, descendant_node: &ReplyTreeNode| {
            !descendant_node.subtree_preorder_range.is_empty()
                && ancestor_node
                    .subtree_preorder_range
                    .contains(&descendant_node.subtree_preorder_range.start)
        };
        // A mail that arrived after its own reply has taken the id of an earlier one.
        let is_arrival_order_consistent = || {
            earlier_node.arrival_timestamp.zip(later_node.arrival_timestamp).is_none_or(
                |(earlier_timestamp, later_timestamp)| earlier_timestamp <= later_timestamp,
            )
        };
        let gap_start_and_end_timestamps =
            earlier_node.not_after_timestamp.zip(later_node.not_before_timestamp);
        match (is_ancestor_of(earlier_node, later_node), is_ancestor_of(later_node, earlier_node)) {
            (_, true) => false,
            (true, false) => is_arrival_order_consistent(),
            (false, false) => {
                gap_start_and_end_timestamps.is_some_and(|(earlier_timestamp, later_timestamp)| {
                    later_timestamp - earlier_timestamp > min_gap_seconds
                })
            }
        }
    }

    pub fn is_same_mail(&self, left_index: usize, right_index: usize) -> bool {
        self.node_index_by_source[left_index] == self.node_index_by_source[right_index]
    }

    pub fn is_reply(&self, reply_index: usize, parent_index: usize) -> bool {
        self.get_node(reply_index).parent_index == Some(self.node_index_by_source[parent_index])
    }

    pub fn get_reply_indices(&self, source_index: usize) -> &[usize] {
        &self.get_node(source_index).reply_indices
    }

    pub fn get_sort_key(&self, source_index: usize) -> (Option<i64>, Option<(i64, u64)>, usize) {
        let mail_node = self.get_node(source_index);
        (
            mail_node.not_before_timestamp,
            mail_node.discord_time_and_id,
            mail_node.subtree_preorder_range.start,
        )
    }
}

fn min_timestamp(left_timestamp: Option<i64>, right_timestamp: Option<i64>) -> Option<i64> {
    left_timestamp.into_iter().chain(right_timestamp).min()
}

/// Returns the index of each source's first copy, and that index by message id. An id that two
/// different mails share maps to `None`, since a reply to it could answer either.
fn index_first_mail_copies(
    thread_sources: &[Source],
) -> (Vec<usize>, BTreeMap<&str, Option<usize>>) {
    let mut node_index_by_source: Vec<_> = (0..thread_sources.len()).collect();
    let mut node_index_by_message_id = BTreeMap::new();
    for (source_index, thread_source) in thread_sources.iter().enumerate() {
        for message_id in
            thread_source.mail.iter().flat_map(|mail_metadata| &mail_metadata.message_ids)
        {
            let first_index =
                node_index_by_message_id.entry(&**message_id).or_insert(Some(source_index));
            *first_index = first_index
                .filter(|&first_index| have_same_text(&thread_sources[first_index], thread_source));
            node_index_by_source[source_index] =
                node_index_by_source[source_index].min(first_index.unwrap_or(source_index));
        }
    }
    (node_index_by_source, node_index_by_message_id)
}

fn have_same_text(left_source: &Source, right_source: &Source) -> bool {
    let [left_words, right_words] = [left_source, right_source].map(|compared_source| {
        compared_source.iter_parts().flat_map(|source_part| source_part.text.split_whitespace())
    });
    left_words.eq(right_words)
}

/// Numbers each tree of replies in preorder, and passes arrival times down and up it.
fn compute_preorder_and_time_bounds(reply_tree_nodes: &mut [ReplyTreeNode]) {
    let mut pending_indices: Vec<_> = (0..reply_tree_nodes.len())
        .rev()
        .filter(|&node_index| reply_tree_nodes[node_index].parent_index.is_none())
        .collect();
    let mut preorder_indices = Vec::new();
    while let Some(node_index) = pending_indices.pop() {
        let parent_not_before_timestamp = reply_tree_nodes[node_index]
            .parent_index
            .and_then(|parent_index| reply_tree_nodes[parent_index].not_before_timestamp);
        let mail_node = &mut reply_tree_nodes[node_index];
        mail_node.not_before_timestamp =
            mail_node.not_before_timestamp.max(parent_not_before_timestamp);
        mail_node.subtree_preorder_range = preorder_indices.len()..preorder_indices.len() + 1;
        preorder_indices.push(node_index);
        pending_indices.extend(mail_node.reply_indices.iter().rev());
    }
    for &node_index in preorder_indices.iter().rev() {
        let ReplyTreeNode { parent_index, not_after_timestamp, ref subtree_preorder_range, .. } =
            reply_tree_nodes[node_index];
        let subtree_end = subtree_preorder_range.end;
        if let Some(parent_node) =
            parent_index.map(|parent_index| &mut reply_tree_nodes[parent_index])
        {
            parent_node.subtree_preorder_range.end =
                parent_node.subtree_preorder_range.end.max(subtree_end);
            parent_node.not_after_timestamp =
                min_timestamp(parent_node.not_after_timestamp, not_after_timestamp);
        }
    }
}
