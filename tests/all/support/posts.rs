//! The posts in a command's output.

/// Every value of `--forum`, and the length of its posts from the forum's documentation.
pub const MAX_POST_LENGTH_BY_FORUM: [(&str, usize); 8] = [
    ("phpbb", 60_000),
    ("smf", 20_000),
    ("xenforo", 10_000),
    ("bgg", usize::MAX),
    ("discourse", 32_000),
    ("nodebb", 32_767),
    ("reddit", 10_000),
    ("discord", 2000),
];

/// Splits `stdout` at the separator lines between posts.
pub fn split_at_post_separators(stdout: &str) -> Vec<String> {
    let mut separated_sections = stdout.split("\n-------- 8< --------");
    let first_post = separated_sections.next().map(String::from);
    first_post
        .into_iter()
        .chain(
            separated_sections
                .map(|separated_section| separated_section.split_once("\n\n").unwrap().1.into()),
        )
        .collect()
}
