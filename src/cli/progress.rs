//! A spinner on the terminal, for a command that works for over a second without input or output.

use std::io::{self, Read, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish};

const SPINNER_DISPLAY_DELAY: Duration = Duration::from_secs(1);
const REDRAW_INTERVAL: Duration = Duration::from_millis(100);

#[derive(Default)]
struct IndicatorState {
    /// When the last read or write ended. `None` during one, and after the command.
    work_start_time: Option<Instant>,
    /// It clears its line when it is dropped.
    spinner: Option<ProgressBar>,
}

/// Shows nothing until [`Self::spawn_redraw_thread`].
#[derive(Clone, Default)]
pub struct ProgressIndicator(Arc<Mutex<IndicatorState>>);

impl ProgressIndicator {
    fn lock_state(&self) -> MutexGuard<'_, IndicatorState> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Starts the thread that draws the spinner. If there can be no thread, there is no spinner.
    pub fn spawn_redraw_thread(&self) {
        self.resume();
        let redraw_thread_indicator = self.clone();
        let _ = std::thread::Builder::new().spawn(move || {
            loop {
                std::thread::sleep(REDRAW_INTERVAL);
                redraw_thread_indicator.redraw();
            }
        });
    }

    fn redraw(&self) {
        let mut indicator_state = self.lock_state();
        let work_duration = indicator_state.work_start_time.map(|start_time| start_time.elapsed());
        if let Some(work_duration) =
            work_duration.filter(|&elapsed_time| elapsed_time >= SPINNER_DISPLAY_DELAY)
        {
            let spinner_progress_bar = indicator_state.spinner.get_or_insert_with(|| {
                ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear)
            });
            spinner_progress_bar.set_message(format!("Working: {} s", work_duration.as_secs()));
            spinner_progress_bar.tick();
        }
    }

    /// Clears the spinner until [`Self::resume`].
    pub fn suspend(&self) {
        *self.lock_state() = IndicatorState::default();
    }

    fn resume(&self) {
        self.lock_state().work_start_time = Some(Instant::now());
    }

    pub fn wrap_stream<S>(&self, standard_stream: S) -> SuspendingStream<S> {
        SuspendingStream { inner_standard_stream: standard_stream, indicator: self.clone() }
    }
}

/// A standard stream that suspends the spinner during each read or write.
pub struct SuspendingStream<S> {
    inner_standard_stream: S,
    indicator: ProgressIndicator,
}

impl<S> SuspendingStream<S> {
    fn run_suspended<T>(&mut self, operation: impl FnOnce(&mut S) -> T) -> T {
        self.indicator.suspend();
        let operation_result = operation(&mut self.inner_standard_stream);
        self.indicator.resume();
        operation_result
    }
}

impl<S: Read> Read for SuspendingStream<S> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.run_suspended(|stream| stream.read(buffer))
    }
}

impl<S: Write> Write for SuspendingStream<S> {
    fn write(&mut self, buffer: &[u8]) -> io::Result<usize> {
        self.run_suspended(|stream| stream.write(buffer))
    }

    fn write_all(&mut self, buffer: &[u8]) -> io::Result<()> {
        self.run_suspended(|stream| stream.write_all(buffer))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.run_suspended(S::flush)
    }
}
