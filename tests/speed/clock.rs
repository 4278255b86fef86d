//! CPU time, which other work on the machine disturbs far less than elapsed time.

use std::time::Duration;

#[derive(Clone, Copy)]
#[allow(dead_code, reason = "each benchmark reads one of the two")]
pub enum CpuClock {
    /// All the threads of this process.
    CurrentProcess,
    /// The processes that this one has waited for.
    ChildProcesses,
}

impl CpuClock {
    /// Returns the CPU time used so far.
    #[cfg(unix)]
    pub fn get_cpu_time(self) -> Duration {
        use nix::sys::resource::{UsageWho, getrusage};
        use nix::sys::time::TimeValLike;

        let usage_scope = match self {
            Self::CurrentProcess => UsageWho::RUSAGE_SELF,
            Self::ChildProcesses => UsageWho::RUSAGE_CHILDREN,
        };
        let resource_usage = getrusage(usage_scope).unwrap();
        Duration::from_micros(
            (resource_usage.user_time() + resource_usage.system_time()).num_microseconds() as u64,
        )
    }

    /// On other platforms, falls back to wall-clock time.
    #[cfg(not(unix))]
    pub fn get_cpu_time(self) -> Duration {
        std::time::UNIX_EPOCH.elapsed().unwrap()
    }
}
