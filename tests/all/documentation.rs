//! The manual's commands, links and JSON types are correct, and the examples work as printed.

mod json_types;

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

use crate::support::{GAME_FILE_NAME, TestEnv};

fn list_files_with_extension(directory: &str, extension: &str) -> Vec<PathBuf> {
    let entry_paths =
        fs::read_dir(directory).unwrap().map(|directory_entry| directory_entry.unwrap().path());
    let mut matching_paths: Vec<_> = entry_paths
        .filter(|path| {
            path.extension().is_some_and(|actual_extension| actual_extension == extension)
        })
        .collect();
    matching_paths.sort();
    matching_paths
}

fn list_manual_pages() -> Vec<PathBuf> {
    list_files_with_extension("docs", "md").into_iter().chain(["README.md".into()]).collect()
}

fn parse_markdown_events(page_path: &Path) -> Vec<Event<'static>> {
    let page_markdown = fs::read_to_string(page_path).unwrap();
    Parser::new_ext(&page_markdown, Options::ENABLE_TABLES).map(Event::into_static).collect()
}

struct CodeBlock {
    /// Empty for an indented or untagged block.
    language: String,
    body: String,
}

fn list_code_blocks(page_path: &Path) -> Vec<CodeBlock> {
    let (mut code_blocks, mut markdown_events) =
        (Vec::new(), parse_markdown_events(page_path).into_iter());
    while let Some(markdown_event) = markdown_events.next() {
        let language = match markdown_event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) => language.into_string(),
            Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)) => String::new(),
            _ => continue,
        };
        code_blocks
            .push(CodeBlock { language, body: read_markdown_element_text(&mut markdown_events) });
    }
    code_blocks
}

/// Consumes `markdown_events` to the end of the current code block or heading, and returns their text.
fn read_markdown_element_text<'a>(markdown_events: impl Iterator<Item = Event<'a>>) -> String {
    markdown_events
        .take_while(|markdown_event| {
            !matches!(markdown_event, Event::End(TagEnd::CodeBlock | TagEnd::Heading(_)))
        })
        .filter_map(|markdown_event| match markdown_event {
            Event::Text(text) | Event::Code(text) => Some(text.into_string()),
            _ => None,
        })
        .collect()
}

/// Returns whether `output_line` contains `pattern`, in which `…` matches any text.
fn contains_wildcard_pattern(output_line: &str, pattern: &str) -> bool {
    pattern
        .split('…')
        .try_fold(output_line, |remaining_output, literal_segment| {
            Some(remaining_output.split_once(literal_segment)?.1)
        })
        .is_some()
}

/// Runs the code blocks of the page at `page_path`, and returns the number of shell blocks.
///
/// - A `yaml` block that starts with `# FILE_NAME` is saved to that file.
/// - An `sh` block that starts with `# Bea` runs as Bea, and any other as Alice. When the user
///   changes, the game file is copied to the next user.
/// - Each line of a `text` block must match a line that the page's commands print.
fn run_code_blocks(page_path: &Path) -> usize {
    let (user_envs, mut current_user_index) = ([TestEnv::new(), TestEnv::new()], 0);
    let (mut combined_stdout, mut expected_output, mut shell_block_count) =
        (String::new(), String::new(), 0);
    for CodeBlock { language, body } in list_code_blocks(page_path) {
        let first_line_comment = body.lines().next().unwrap().strip_prefix("# ");
        match (language.as_str(), first_line_comment) {
            ("yaml", Some(file_name)) => {
                user_envs[current_user_index].write_file(file_name, &body);
            }
            ("text", _) => expected_output += &body,
            ("sh", _) => {
                let block_user_index = usize::from(first_line_comment == Some("Bea"));
                if block_user_index != current_user_index {
                    let received_game_file_name =
                        if user_envs[block_user_index].get_path(GAME_FILE_NAME).exists() {
                            "received.turnseal"
                        } else {
                            GAME_FILE_NAME
                        };
                    user_envs[block_user_index].write_file(
                        received_game_file_name,
                        user_envs[current_user_index].read_game_file(),
                    );
                }
                let block_shell_script = body
                    .replace("cargo run --", "turnseal")
                    .replace(" examples/", &format!(" '{}'/examples/", env!("CARGO_MANIFEST_DIR")));
                let script_lines: Vec<_> = block_shell_script
                    .lines()
                    .filter(|script_line| !script_line.starts_with("cargo"))
                    .collect();
                combined_stdout += &user_envs[block_user_index]
                    .run_shell(&format!("set -ex\n{}", script_lines.join("\n")))
                    .assert_exit_code(0)
                    .stdout;
                (current_user_index, shell_block_count) = (block_user_index, shell_block_count + 1);
            }
            _ => {}
        }
    }
    for expected_line_pattern in expected_output.lines() {
        assert!(
            combined_stdout
                .lines()
                .any(|output_line| contains_wildcard_pattern(output_line, expected_line_pattern)),
            "no command in {} printed `{expected_line_pattern}`",
            page_path.display()
        );
    }
    shell_block_count
}

#[test]
fn documented_commands_run_as_printed() {
    let shell_block_count: usize =
        list_manual_pages().iter().map(|page_path| run_code_blocks(page_path)).sum();
    assert!(shell_block_count > 40, "only {shell_block_count} `sh` blocks were found");
}

#[test]
fn every_command_block_is_tagged_sh() {
    let command_line_predicate = |code_block_line: &str| {
        code_block_line
            .split_whitespace()
            .find(|&token| token != "$")
            .is_some_and(|token| token == "turnseal")
    };
    let mut untested_blocks = Vec::new();
    for page_path in list_manual_pages() {
        for CodeBlock { language, body } in list_code_blocks(&page_path) {
            if language != "sh" && body.lines().any(command_line_predicate) {
                untested_blocks.push(format!("{}:\n{body}", page_path.display()));
            }
        }
    }
    assert!(
        untested_blocks.is_empty(),
        "only `sh` blocks are run:\n{}",
        untested_blocks.join("\n")
    );
}

/// Returns the anchor that GitHub gives to each heading of the page at `page_path`.
fn list_heading_anchors(page_path: &Path) -> Vec<String> {
    let (mut anchors, mut markdown_events) =
        (Vec::new(), parse_markdown_events(page_path).into_iter());
    while markdown_events
        .any(|markdown_event| matches!(markdown_event, Event::Start(Tag::Heading { .. })))
    {
        let mut anchor =
            read_markdown_element_text(&mut markdown_events).to_lowercase().replace(' ', "-");
        anchor.retain(|character| character.is_alphanumeric() || matches!(character, '-' | '_'));
        anchors.push(anchor);
    }
    anchors
}

/// Returns the target of each relative link and image of the page at `page_path`.
fn list_relative_links(page_path: &Path) -> Vec<String> {
    let link_targets = parse_markdown_events(page_path).into_iter().filter_map(|markdown_event| {
        match markdown_event {
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                Some(dest_url.into_string())
            }
            Event::Html(html) | Event::InlineHtml(html) => {
                Some(html.split_once("src=\"")?.1.split_once('"')?.0.to_owned())
            }
            _ => None,
        }
    });
    link_targets.filter(|link_target| !link_target.contains("://")).collect()
}

#[test]
fn every_relative_link_and_anchor_resolves() {
    let mut broken_links = Vec::new();
    for page_path in list_manual_pages().into_iter().chain(["examples/campaign/README.md".into()]) {
        for link_target in list_relative_links(&page_path) {
            let (relative_path, heading_anchor) =
                link_target.split_once('#').unwrap_or((&link_target, ""));
            let target_path = match relative_path {
                "" => page_path.clone(),
                _ => page_path.with_file_name(relative_path),
            };
            let is_resolved = target_path.exists()
                && (heading_anchor.is_empty()
                    || list_heading_anchors(&target_path).contains(&heading_anchor.into()));
            if !is_resolved {
                broken_links.push(format!("{}: {link_target}", page_path.display()));
            }
        }
    }
    assert!(broken_links.is_empty(), "broken links:\n{}", broken_links.join("\n"));
}

#[test]
fn readme_links_to_every_page() {
    let link_targets = list_relative_links(Path::new("README.md"));
    for page_path in list_files_with_extension("docs", "md") {
        assert!(
            link_targets.iter().any(|link_target| Path::new(link_target) == page_path),
            "README.md has no link to {}",
            page_path.display()
        );
    }
}

#[test]
fn example_game_is_reproduced_from_its_seed() {
    let env = TestEnv::new();
    env.run_ok("new GAME --scenario shield-wall --seed hastings");
    for orders_path in list_files_with_extension("examples/ford", "yaml") {
        env.apply_ok(&fs::read_to_string(orders_path).unwrap());
    }
    assert_eq!(env.read_game_file(), fs::read_to_string("examples/ford/ford.turnseal").unwrap());
    env.run_ok("verify GAME").assert_contains("The game is over");
}

#[test]
fn demo_order_files_reproduce_the_demo_game() {
    let env = TestEnv::new();
    env.run_ok("demo --seed ford --out demo").assert_contains("Verified");
    env.run_ok("new GAME --rules no-brain --seed ford");
    env.run_shell(&format!("turnseal apply {GAME_FILE_NAME} demo/*.yaml")).assert_exit_code(0);
    assert_eq!(env.read_game_file(), env.read_file("demo/demo.turnseal"));
    env.assert_refused("demo --out demo", "already exists");
}

#[test]
fn every_command_has_an_example_and_shell_completion() {
    let (env, mut pending_commands) = (TestEnv::new(), vec![String::new()]);
    let completion_script = env.run_ok("completions bash").stdout;
    while let Some(command_path) = pending_commands.pop() {
        let help_text = env.run_ok(&format!("{command_path} --help")).stdout;
        let help_commands_section = help_text
            .split_once("Commands:\n")
            .map_or("", |(_, text_after_heading)| text_after_heading);
        let child_command_names = help_commands_section
            .lines()
            .map_while(|help_line| help_line.split_whitespace().next());
        let child_command_names: Vec<_> =
            child_command_names.filter(|&subcommand_name| subcommand_name != "help").collect();
        let help_example_prefix = format!("\n  turnseal{command_path}");
        assert!(
            help_text.contains(&help_example_prefix) || !child_command_names.is_empty(),
            "{command_path} has no example"
        );
        assert!(
            child_command_names.iter().all(|subcommand| completion_script.contains(subcommand))
        );
        pending_commands.extend(
            child_command_names
                .iter()
                .map(|subcommand_name| format!("{command_path} {subcommand_name}")),
        );
    }
}

#[test]
fn help_explains_every_argument() {
    let (env, mut pending_commands, mut argument_count) = (TestEnv::new(), vec![String::new()], 0);
    while let Some(command_path) = pending_commands.pop() {
        let help_text = env.run_ok(&format!("{command_path} -h")).stdout;
        let parse_section = |section_title: &'static str| {
            let lines_after_title =
                help_text.lines().skip_while(move |help_line| *help_line != section_title).skip(1);
            lines_after_title
                .take_while(|help_line| !help_line.is_empty())
                .map(str::split_whitespace)
        };
        let child_command_names = parse_section("Commands:")
            .filter_map(|mut subcommand_line_tokens| subcommand_line_tokens.next());
        pending_commands.extend(
            child_command_names
                .filter(|&subcommand_name| subcommand_name != "help")
                .map(|subcommand_name| format!("{command_path} {subcommand_name}")),
        );
        for mut argument_line_tokens in parse_section("Arguments:") {
            assert!(
                argument_line_tokens.nth(1).is_some_and(|token| !token.starts_with('[')),
                "{help_text}"
            );
            argument_count += 1;
        }
    }
    assert!(argument_count > 15, "the lists of arguments were not found");
}
