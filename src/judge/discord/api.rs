//! The parts of Discord's objects that the judge reads.

use std::fmt;
use std::num::ParseIntError;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::input::AttachedFile;

/// The message types that a person writes: `DEFAULT` and `REPLY`.
const USER_MESSAGE_TYPES: [u32; 2] = [0, 19];
/// The application flags `GATEWAY_MESSAGE_CONTENT` and `GATEWAY_MESSAGE_CONTENT_LIMITED`.
const MESSAGE_CONTENT_FLAGS: u64 = 1 << 18 | 1 << 19;

/// The id of a user, a channel or a message. A later message has a greater id, in any channel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Snowflake(pub u64);

impl FromStr for Snowflake {
    type Err = ParseIntError;

    fn from_str(id_text: &str) -> Result<Self, ParseIntError> {
        id_text.parse().map(Self)
    }
}

impl TryFrom<String> for Snowflake {
    type Error = ParseIntError;

    fn try_from(id_text: String) -> Result<Self, ParseIntError> {
        id_text.parse()
    }
}

impl From<Snowflake> for String {
    fn from(snowflake: Snowflake) -> Self {
        snowflake.to_string()
    }
}

impl fmt::Display for Snowflake {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct User {
    pub id: Snowflake,
    #[serde(default)]
    pub username: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct DiscordMessage {
    pub id: Snowflake,
    pub channel_id: Snowflake,
    #[serde(default, rename = "type")]
    message_type_code: u32,
    #[serde(rename = "author")]
    pub author_user: User,
    pub content: String,
    /// In RFC 3339.
    #[serde(rename = "timestamp")]
    pub timestamp_text: String,
    pub edited_timestamp: Option<String>,
    message_reference: Option<MessageReference>,
    #[serde(default)]
    pub attachments: Vec<AttachmentMetadata>,
}

#[derive(Clone, Serialize, Deserialize)]
struct MessageReference {
    message_id: Option<Snowflake>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct AttachmentMetadata {
    #[serde(default)]
    pub id: Snowflake,
    pub filename: String,
    /// In bytes.
    #[serde(default)]
    pub size: usize,
    /// A signed URL, which expires.
    #[serde(default)]
    pub url: String,
}

impl AttachmentMetadata {
    /// Returns its metadata, unless it is no move file.
    pub fn to_move_file_metadata(&self) -> Option<AttachedFile> {
        AttachedFile::from_discord_listing(&self.filename, self.size)
    }
}

impl DiscordMessage {
    /// Whether it is not a notice of Discord's, such as that of a pin.
    pub fn is_user_message_type(&self) -> bool {
        USER_MESSAGE_TYPES.contains(&self.message_type_code)
    }

    pub fn get_referenced_id(&self) -> Option<Snowflake> {
        self.message_reference.as_ref()?.message_id
    }
}

#[derive(Deserialize)]
pub struct PrivateChannel {
    pub id: Snowflake,
}

#[derive(Deserialize)]
pub struct Application {
    flags: u64,
}

impl Application {
    pub fn has_message_content_intent(&self) -> bool {
        self.flags & MESSAGE_CONTENT_FLAGS != 0
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ErrorResponse {
    pub code: u32,
    pub message: String,
    /// In seconds.
    pub retry_after: Option<f64>,
    pub global: bool,
}
