/// Reports and simulations make many small allocations, for which this is faster than the system's.
#[global_allocator]
static MIMALLOC_ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    turnseal::run_command_line()
}
