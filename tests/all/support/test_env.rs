//! One user's isolated test environment: a directory, a store, a clock and an entropy source.

use std::cell::{Cell, RefCell};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::Arc;
use std::time::{Duration, UNIX_EPOCH};

use serde_json::Value;
use tempfile::TempDir;
use turnseal::internals::cli::{OutputStream, ProcessContext, parse_and_run_command};
use turnseal::internals::env::{ClockAndEntropyEnvironment, get_system_clock_and_entropy};
use turnseal::internals::protocol::MasterSecret;
use turnseal::{KeyBackup, Store};

use super::environment::{SimulatedClock, create_environment};

pub const GAME_FILE_NAME: &str = "ford.turnseal";

// Each test has its own thread, so these values do not depend on which other tests run.
thread_local! {
    /// Shared by all the environments in one test.
    static CLOCK: Arc<SimulatedClock> = SimulatedClock::new();
    static ENV_COUNT: Cell<u64> = const { Cell::new(0) };
    static SUGGESTION_COUNT: Cell<u32> = const { Cell::new(0) };
}

pub struct TestEnv {
    root_directory: TempDir,
    clock_and_entropy: ClockAndEntropyEnvironment,
    /// Whether [`Self::run_turnseal`] starts the binary instead of calling the library.
    uses_subprocess: bool,
}

/// Advances the clock of every environment in this test, except those that use the binary.
pub fn advance_clock_hours(hours: u32) {
    CLOCK.with(|clock| clock.advance_seconds(hours * 3600));
}

fn split_arguments(command_line: &str) -> Vec<String> {
    shlex::split(&command_line.replace("GAME", GAME_FILE_NAME)).unwrap()
}

fn list_files_recursively(directory: &Path) -> Vec<PathBuf> {
    let directory_entry_paths =
        fs::read_dir(directory).unwrap().map(|directory_entry| directory_entry.unwrap().path());
    directory_entry_paths
        .flat_map(|path| if path.is_dir() { list_files_recursively(&path) } else { vec![path] })
        .collect()
}

fn open_for_writing(path: &Path) -> File {
    File::options().write(true).open(path).unwrap()
}

pub struct CommandOutput {
    pub exit_code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for CommandOutput {
    fn from(output: Output) -> Self {
        let decode_utf8 = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            exit_code: output.status.code(),
            stdout: decode_utf8(output.stdout),
            stderr: decode_utf8(output.stderr),
        }
    }
}

impl CommandOutput {
    #[track_caller]
    pub fn assert_exit_code(self, expected_exit_code: i32) -> Self {
        assert_eq!(self.exit_code, Some(expected_exit_code), "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that stdout or stderr contains `expected_phrase`, ignoring line wrapping.
    #[track_caller]
    pub fn assert_contains(self, expected_phrase: &str) -> Self {
        let combined_output = format!("{} {}", self.stdout, self.stderr);
        let single_line_output = combined_output.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(
            single_line_output.contains(expected_phrase),
            "`{expected_phrase}` is not in:\n{combined_output}"
        );
        self
    }

    #[track_caller]
    pub fn parse_json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|error| panic!("{error}:\n{}\n{}", self.stdout, self.stderr))
    }
}

impl TestEnv {
    /// Creates an environment that runs commands in process, on simulated time with its own seed.
    pub fn new() -> Self {
        let entropy_seed_number = ENV_COUNT.replace(ENV_COUNT.get() + 1);
        Self::from_clock_and_entropy(
            CLOCK.with(|clock| create_environment(clock, entropy_seed_number)),
            false,
        )
    }

    /// Creates an environment that runs the binary, on the system's clock and entropy.
    pub fn new_subprocess_mode() -> Self {
        Self::from_clock_and_entropy(get_system_clock_and_entropy(), true)
    }

    fn from_clock_and_entropy(
        clock_and_entropy: ClockAndEntropyEnvironment,
        uses_subprocess: bool,
    ) -> Self {
        let temporary_root_directory = TempDir::new().unwrap();
        fs::create_dir(temporary_root_directory.path().join("desk")).unwrap();
        Self { root_directory: temporary_root_directory, clock_and_entropy, uses_subprocess }
    }

    /// Creates a second environment with a copy of this one's files and store.
    pub fn clone_env(&self) -> Self {
        let cloned_env =
            if self.uses_subprocess { Self::new_subprocess_mode() } else { Self::new() };
        for source_path in self.list_files() {
            let destination_path = cloned_env
                .root_directory
                .path()
                .join(source_path.strip_prefix(self.root_directory.path()).unwrap());
            fs::create_dir_all(destination_path.parent().unwrap()).unwrap();
            fs::copy(&source_path, &destination_path).unwrap();
            // In a Maildir, this is the time at which the mail arrived.
            open_for_writing(&destination_path)
                .set_modified(source_path.metadata().unwrap().modified().unwrap())
                .unwrap();
        }
        cloned_env
    }

    pub fn get_unix_time(&self) -> i64 {
        self.clock_and_entropy.clock.get_unix_time()
    }

    /// Sets the clock of every environment in this test.
    pub fn set_unix_time(&self, unix_time: i64) {
        CLOCK.with(|clock| clock.set_unix_time(unix_time));
    }

    pub fn get_store_directory(&self) -> PathBuf {
        self.root_directory.path().join("home")
    }

    pub fn get_path(&self, relative_path: &str) -> PathBuf {
        self.root_directory.path().join("desk").join(relative_path)
    }

    pub fn list_files(&self) -> Vec<PathBuf> {
        list_files_recursively(self.root_directory.path())
    }

    /// Copies the contents of `source_directory` into the store.
    pub fn copy_directory_into_store(&self, source_directory: &Path) {
        for source_path in list_files_recursively(source_directory) {
            let destination_path = self
                .get_store_directory()
                .join(source_path.strip_prefix(source_directory).unwrap());
            fs::create_dir_all(destination_path.parent().unwrap()).unwrap();
            fs::copy(source_path, destination_path).unwrap();
        }
    }

    pub fn read_file(&self, relative_path: &str) -> String {
        fs::read_to_string(self.get_path(relative_path)).unwrap()
    }

    pub fn write_file(&self, relative_path: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::write(self.get_path(relative_path), contents).unwrap();
        self
    }

    /// Sets the modification time of the file `relative_path` to `age` before this environment's time.
    pub fn set_file_age(&self, relative_path: &str, age: Duration) {
        let now_since_epoch =
            Duration::from_secs(self.clock_and_entropy.clock.get_unix_time().try_into().unwrap());
        open_for_writing(&self.get_path(relative_path))
            .set_modified(UNIX_EPOCH + now_since_epoch - age)
            .unwrap();
    }

    pub fn read_game_file(&self) -> String {
        self.read_file(GAME_FILE_NAME)
    }

    /// Builds a command for the program `program_name` in this environment, with `turnseal` first on `PATH`.
    pub fn build_program_command(&self, program_name: &str) -> Command {
        let binary_path = PathBuf::from(env!("CARGO_BIN_EXE_turnseal"));
        let inherited_path_variable = std::env::var_os("PATH").unwrap_or_default();
        let search_path_directories = binary_path
            .parent()
            .map(Into::into)
            .into_iter()
            .chain(std::env::split_paths(&inherited_path_variable));
        let mut process_command = Command::new(program_name);
        process_command
            .current_dir(self.get_path(""))
            .env("TURNSEAL_HOME", self.get_store_directory());
        process_command
            .env("PATH", std::env::join_paths(search_path_directories).unwrap())
            .env_remove("CLICOLOR_FORCE");
        process_command
    }

    /// Builds a `turnseal` command from `command_line`, in which `GAME` stands for the game file.
    pub fn build_turnseal_command(&self, command_line: &str) -> Command {
        let mut process_command = self.build_program_command(env!("CARGO_BIN_EXE_turnseal"));
        process_command.args(split_arguments(command_line));
        process_command
    }

    pub fn run_turnseal(&self, command_line: &str) -> CommandOutput {
        if self.uses_subprocess {
            return self.build_turnseal_command(command_line).output().unwrap().into();
        }
        let arguments: Vec<OsString> = ["turnseal".into()]
            .into_iter()
            .chain(split_arguments(command_line))
            .map(Into::into)
            .collect();
        let [stdout_buffer, stderr_buffer] = [const { RefCell::new(Vec::new()) }; 2];
        let process_context = ProcessContext {
            working_directory: self.get_path(""),
            store: Some(Store::with_environment(
                &self.get_store_directory(),
                self.clock_and_entropy.clone(),
            )),
            clock_and_entropy: self.clock_and_entropy.clone(),
            stdin: &RefCell::new(io::empty()),
            stdout: OutputStream {
                writer: &stdout_buffer,
                is_terminal: false,
                is_color_enabled: false,
            },
            stderr: OutputStream {
                writer: &stderr_buffer,
                is_terminal: false,
                is_color_enabled: false,
            },
        };
        let exit_code = Some(parse_and_run_command(&arguments, &process_context).into());
        let [stdout, stderr] = [stdout_buffer, stderr_buffer]
            .map(|output_buffer| String::from_utf8(output_buffer.take()).unwrap());
        CommandOutput { exit_code, stdout, stderr }
    }

    #[cfg(unix)]
    pub fn run_shell(&self, script: &str) -> CommandOutput {
        self.build_program_command("sh").args(["-c", script]).output().unwrap().into()
    }

    #[track_caller]
    pub fn run_ok(&self, command_line: &str) -> CommandOutput {
        self.run_turnseal(command_line).assert_exit_code(0)
    }

    /// Asserts that the command fails with `expected_error` and leaves the game file unchanged.
    #[track_caller]
    pub fn assert_refused(&self, command_line: &str, expected_error: &str) -> CommandOutput {
        let original_game_bytes = fs::read(self.get_path(GAME_FILE_NAME)).ok();
        let refusal_output =
            self.run_turnseal(command_line).assert_exit_code(1).assert_contains(expected_error);
        assert!(
            fs::read(self.get_path(GAME_FILE_NAME)).ok() == original_game_bytes,
            "the refusal changed the game"
        );
        refusal_output
    }

    /// Applies a message, or another copy of the game.
    #[track_caller]
    pub fn apply_ok(&self, input_text: &str) -> CommandOutput {
        self.write_file("input", input_text).run_ok("apply GAME input")
    }

    #[track_caller]
    pub fn assert_apply_refused(&self, input_text: &str, expected_error: &str) -> CommandOutput {
        self.write_file("input", input_text).assert_refused("apply GAME input", expected_error)
    }

    pub fn get_game_status(&self) -> Value {
        self.run_ok("show GAME --format json").parse_json()
    }

    /// Returns each pending action with its seat, such as `["red orders"]`.
    pub fn list_pending_actions(&self) -> Vec<String> {
        let game_status_json = self.get_game_status();
        let format_action = |pending_action_json: &Value| {
            format!(
                "{} {}",
                pending_action_json["seat"].as_str().unwrap(),
                pending_action_json["needs"].as_str().unwrap()
            )
        };
        game_status_json["awaiting"].as_array().unwrap().iter().map(format_action).collect()
    }

    /// Returns the simple bot's orders for `side_name`, with fresh luck if the form asks for any.
    pub fn suggest_orders(&self, side_name: &str) -> String {
        let suggestion_number = SUGGESTION_COUNT.replace(SUGGESTION_COUNT.get() + 1);
        let unique_luck_line = format!("luck: lucky words {suggestion_number}\n");
        let form_command_output =
            self.run_ok(&format!("form GAME --side {side_name} --suggest --bot simple"));
        form_command_output.stdout.replace("luck:\n", &unique_luck_line)
    }

    /// Applies the bot's orders, or luck, for the first side with a pending action.
    pub fn apply_next_bot_orders(&self) -> CommandOutput {
        self.apply_ok(&self.suggest_next_bot_orders().expect("the game is over"))
    }

    /// Returns the bot's message for the first pending side, or `None` if the game is over.
    pub fn suggest_next_bot_orders(&self) -> Option<String> {
        Some(self.suggest_orders(self.get_game_status()["awaiting"][0]["seat"].as_str()?))
    }

    pub fn export_master_secret(&self) -> MasterSecret {
        KeyBackup::parse_all(&self.run_ok("key export GAME").stdout).remove(0).master_secret
    }
}
