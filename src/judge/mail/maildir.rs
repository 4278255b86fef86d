//! Maildir transport: mail in local directories, one file each.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use super::{FetchedMail, Inbox, InboxCursor, TransportError};
use crate::env::ClockAndEntropyEnvironment;
use crate::format::UnixTime;
use crate::input::SizeLimit;
use crate::judge::error::MailError;
use crate::storage::{FilePermissions, disk};

struct MaildirInbox(BTreeMap<String, (Duration, PathBuf)>);

fn create_maildir_subdirectories(maildir_path: &Path) -> io::Result<()> {
    let subdirectory_paths = ["tmp", "new", "cur"]
        .into_iter()
        .map(|subdirectory_name| maildir_path.join(subdirectory_name));
    subdirectory_paths
        .filter(|subdirectory_path| !subdirectory_path.is_dir())
        .try_for_each(|subdirectory_path| disk::create_private_directory(&subdirectory_path))
}

pub fn to_maildir_io_error(maildir_path: &Path, io_error: io::Error) -> MailError {
    MailError::MaildirIo { path: maildir_path.into(), cause: io_error.into() }
}

fn to_duration_since_epoch(time: SystemTime) -> Duration {
    time.duration_since(UNIX_EPOCH).unwrap_or_default()
}

pub fn open_maildir_inbox(
    maildir_path: &Path,
    inbox_cursor: &mut InboxCursor,
) -> io::Result<(Box<dyn Inbox>, Vec<String>)> {
    // A missing directory, as on an unmounted disk, must not be mistaken for an empty one.
    if inbox_cursor.mailbox_id.is_empty() {
        create_maildir_subdirectories(maildir_path)?;
    }
    let mut mtime_and_path_by_mail_id = BTreeMap::new();
    // A mail client moves seen mail from `new` to `cur`, and appends flags to its file name.
    for mail_subdirectory_name in ["new", "cur"].into_iter().filter(|&subdirectory_name| {
        subdirectory_name == "new" || maildir_path.join(subdirectory_name).exists()
    }) {
        for directory_entry in fs::read_dir(maildir_path.join(mail_subdirectory_name))? {
            let mail_file_path = directory_entry?.path();
            let file_name = mail_file_path.file_name().unwrap_or_default().to_string_lossy();
            let mail_file_metadata =
                fs::metadata(&mail_file_path).ok().filter(|mail_file_metadata| {
                    mail_file_metadata.is_file() && !file_name.starts_with('.')
                });
            let Some(mail_file_metadata) = mail_file_metadata else { continue };
            let (name_without_flags, modified_at) = (
                file_name.split([':', ';', '!']).next(),
                to_duration_since_epoch(mail_file_metadata.modified()?),
            );
            let inbox_mail_id = format!(
                "{}/{}/{}",
                name_without_flags.unwrap_or_default(),
                mail_file_metadata.len(),
                modified_at.as_nanos()
            );
            mtime_and_path_by_mail_id.insert(inbox_mail_id, (modified_at, mail_file_path));
        }
    }
    inbox_cursor.reset_if_mailbox_changed("maildir".into());
    let mut pending_mail_ids = inbox_cursor
        .prune_and_list_pending_ids(mtime_and_path_by_mail_id.keys().cloned().collect());
    pending_mail_ids.sort_by_key(|inbox_mail_id| mtime_and_path_by_mail_id[inbox_mail_id].0);
    Ok((Box::new(MaildirInbox(mtime_and_path_by_mail_id)), pending_mail_ids))
}

impl Inbox for MaildirInbox {
    fn fetch_mail(&mut self, inbox_mail_id: &str) -> Result<FetchedMail, TransportError> {
        let ((modified_at, mail_file_path), mut mail_bytes) = (&self.0[inbox_mail_id], Vec::new());
        File::open(mail_file_path)
            .and_then(|mail_file| {
                mail_file
                    .take(SizeLimit::MESSAGE.max_bytes() as u64 + 1)
                    .read_to_end(&mut mail_bytes)
            })
            .map_err(|read_error| {
                TransportError::Transient(MailError::from_external(read_error))
            })?;
        Ok(FetchedMail { bytes: mail_bytes, arrived_at: UnixTime(modified_at.as_secs() as i64) })
    }

    fn describe_mail_location(&self, inbox_mail_id: &str) -> String {
        format!("the file {}", self.0[inbox_mail_id].1.display())
    }
}

fn convert_crlf_to_lf(mail_bytes: &[u8]) -> Vec<u8> {
    let (mut converted_bytes, mut line_start) = (Vec::with_capacity(mail_bytes.len()), 0);
    for line_end in memchr::memmem::find_iter(mail_bytes, b"\r\n") {
        converted_bytes.extend_from_slice(&mail_bytes[line_start..line_end]);
        line_start = line_end + 1;
    }
    converted_bytes.extend_from_slice(&mail_bytes[line_start..]);
    converted_bytes
}

/// A Maildir to which mail is written for another program to send.
pub struct MaildirOutbox {
    new_mail_directory: PathBuf,
    /// Orders the file names within one second. It starts above those of an earlier poll's mail.
    file_name_counter: usize,
}

impl MaildirOutbox {
    pub fn open(maildir_path: &Path) -> Result<Self, MailError> {
        let new_mail_directory = maildir_path.join("new");
        create_maildir_subdirectories(maildir_path)
            .map_err(|io_error| to_maildir_io_error(maildir_path, io_error))?;
        let existing_file_count = fs::read_dir(&new_mail_directory).map_or(0, Iterator::count);
        Ok(Self { new_mail_directory, file_name_counter: existing_file_count })
    }

    /// Until the file is complete its name begins with a dot, so Maildir readers skip it.
    pub fn deliver_mail(
        &mut self,
        raw_mail: &str,
        clock_and_entropy: &ClockAndEntropyEnvironment,
    ) -> Result<(), MailError> {
        self.file_name_counter += 1;
        let file_name = format!(
            "{}.Q{:06}R{}.turnseal-judge",
            clock_and_entropy.clock.get_unix_time(),
            self.file_name_counter,
            hex::encode(clock_and_entropy.generate_random_bytes::<8>())
        );
        disk::create_file_atomically(
            &self.new_mail_directory.join(file_name),
            &convert_crlf_to_lf(raw_mail.as_bytes()),
            FilePermissions::OwnerOnly,
        )
        .map_err(|io_error| to_maildir_io_error(&self.new_mail_directory, io_error))
    }
}
