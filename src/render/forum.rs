//! What each forum accepts, as it is installed by default.

/// The tags of one kind of BBCode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct BbCodeDialect {
    pub code_tag: &'static str,
    pub spoiler_tag: Option<&'static str>,
    pub has_list_tags: bool,
    /// If not, the code tag only selects a font, and markup inside it is still parsed.
    pub is_code_tag_verbatim: bool,
    /// Whether the forum deletes the rest of a post from a `<`, which it takes for HTML.
    pub truncates_at_angle_bracket: bool,
}

/// The extensions of one kind of Markdown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct MarkdownDialect {
    pub has_tables: bool,
    pub has_details_element: bool,
    /// If not, a code block is indented by four spaces.
    pub has_code_fences: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ForumMarkupDialect {
    BbCode(BbCodeDialect),
    Markdown(MarkdownDialect),
}

/// Every other BBCode forum but BoardGameGeek has these tags too.
pub(super) const PHPBB_BBCODE_DIALECT: BbCodeDialect = BbCodeDialect {
    code_tag: "code",
    spoiler_tag: None,
    has_list_tags: true,
    is_code_tag_verbatim: true,
    truncates_at_angle_bracket: false,
};
pub(super) const GITHUB_MARKDOWN_DIALECT: MarkdownDialect =
    MarkdownDialect { has_tables: true, has_details_element: true, has_code_fences: true };

/// A forum's markup, and the length of its posts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Forum {
    /// The value of `--forum`.
    pub name: &'static str,
    /// In UTF-16 code units, or `None` if no limit is published.
    pub max_post_length: Option<usize>,
    pub(super) dialect: ForumMarkupDialect,
}

impl Forum {
    /// Every forum that has a profile.
    pub const ALL: [Self; 8] = [
        Self {
            name: "phpbb",
            max_post_length: Some(60_000),
            dialect: ForumMarkupDialect::BbCode(PHPBB_BBCODE_DIALECT),
        },
        Self {
            name: "smf",
            max_post_length: Some(20_000),
            dialect: ForumMarkupDialect::BbCode(PHPBB_BBCODE_DIALECT),
        },
        Self {
            name: "xenforo",
            max_post_length: Some(10_000),
            dialect: ForumMarkupDialect::BbCode(BbCodeDialect {
                spoiler_tag: Some("spoiler"),
                ..PHPBB_BBCODE_DIALECT
            }),
        },
        Self {
            name: "bgg",
            max_post_length: None,
            dialect: ForumMarkupDialect::BbCode(BbCodeDialect {
                code_tag: "c",
                spoiler_tag: Some("o"),
                has_list_tags: false,
                is_code_tag_verbatim: false,
                truncates_at_angle_bracket: true,
            }),
        },
        Self {
            name: "discourse",
            max_post_length: Some(32_000),
            dialect: ForumMarkupDialect::Markdown(GITHUB_MARKDOWN_DIALECT),
        },
        Self {
            name: "nodebb",
            max_post_length: Some(32_767),
            dialect: ForumMarkupDialect::Markdown(MarkdownDialect {
                has_details_element: false,
                ..GITHUB_MARKDOWN_DIALECT
            }),
        },
        // The limit is a comment's. Old Reddit, which many still read, has no fences.
        Self {
            name: "reddit",
            max_post_length: Some(10_000),
            dialect: ForumMarkupDialect::Markdown(MarkdownDialect {
                has_tables: true,
                has_details_element: false,
                has_code_fences: false,
            }),
        },
        Self::DISCORD,
    ];

    /// The profile that is named `discord`.
    pub const DISCORD: Self = Self {
        name: "discord",
        max_post_length: Some(2000),
        dialect: ForumMarkupDialect::Markdown(MarkdownDialect {
            has_tables: false,
            has_details_element: false,
            has_code_fences: true,
        }),
    };

    /// Returns the profile whose [`name`](Self::name) is `forum_name`.
    pub fn from_name(forum_name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|forum_profile| forum_profile.name == forum_name)
    }
}
