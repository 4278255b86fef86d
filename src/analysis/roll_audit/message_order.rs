//! Which of two lines was posted first. Where the evidence shows no order, none is assumed.

use crate::analysis::thread_audit::{Location, MAIL_TRANSIT_SECONDS, MailChronology, Thread};

pub struct MessageOrderComparator<'a> {
    thread: &'a Thread,
    mail_order: MailChronology,
}

impl<'a> MessageOrderComparator<'a> {
    pub fn new(thread: &'a Thread) -> Self {
        let get_sender = |mail_source_index: usize| {
            thread.sources[mail_source_index]
                .mail
                .as_ref()
                .map(|mail_metadata| &mail_metadata.sender)
        };
        // A sender can refer to the id of a mail that it has yet to write, but not to another's.
        let mail_order = MailChronology::new(thread, |reply_index, parent_index| {
            get_sender(reply_index) != get_sender(parent_index)
        });
        Self { thread, mail_order }
    }

    /// Whether the author at `later_location` could read `earlier_location`. Texts are taken as
    /// oldest first.
    pub fn is_before(&self, earlier_location: Location, later_location: Location) -> bool {
        match [earlier_location, later_location]
            .map(|location| self.thread.get_mail_metadata(location))
        {
            [None, None] => earlier_location < later_location,
            [Some(earlier_mail), Some(_)] => {
                let min_gap_seconds =
                    if earlier_mail.discord.is_some() { 0 } else { MAIL_TRANSIT_SECONDS };
                !self
                    .mail_order
                    .is_same_mail(earlier_location.source_index, later_location.source_index)
                    && self.mail_order.is_before(
                        earlier_location.source_index,
                        later_location.source_index,
                        min_gap_seconds,
                    )
            }
            _ => false,
        }
    }

    /// Like [`Self::is_before`], but does not rely on the order in which files were given.
    pub fn is_provably_before(&self, earlier_location: Location, later_location: Location) -> bool {
        (earlier_location.source_index == later_location.source_index
            || self.thread.get_mail_metadata(earlier_location).is_some())
            && self.is_before(earlier_location, later_location)
    }

    pub fn is_reply(&self, reply_location: Location, parent_location: Location) -> bool {
        self.mail_order.is_reply(reply_location.source_index, parent_location.source_index)
    }

    /// Whether both are in one mail or one Discord message.
    pub fn is_same_message(&self, left_location: Location, right_location: Location) -> bool {
        self.thread.get_mail_metadata(left_location).is_some()
            && self.mail_order.is_same_mail(left_location.source_index, right_location.source_index)
    }

    pub fn get_sort_key(&self, location: Location) -> impl Ord + use<> {
        (self.mail_order.get_sort_key(location.source_index), location)
    }
}
