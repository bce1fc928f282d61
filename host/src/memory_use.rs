//! How much memory the program holds, for benchmarks.

/// In bytes. Each is 0 where the system does not say.
#[derive(Default)]
pub struct MemoryUse {
    pub now: u64,
    /// The most that there has been.
    pub peak: u64,
}

impl MemoryUse {
    #[cfg(not(windows))]
    pub fn measure() -> Self {
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let bytes = |heading: &str| {
            let rest_of_line = status.lines().find_map(|line| line.strip_prefix(heading)).unwrap_or_default();
            rest_of_line.trim().trim_end_matches(" kB").parse::<u64>().unwrap_or_default() * 1024
        };
        Self { now: bytes("VmRSS:"), peak: bytes("VmHWM:") }
    }

    #[cfg(windows)]
    #[allow(unsafe_code)]
    pub fn measure() -> Self {
        use windows_sys::Win32::System::{
            ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS},
            Threading::GetCurrentProcess,
        };
        let mut counters = PROCESS_MEMORY_COUNTERS::default();
        // SAFETY: it is told the size of what it fills in.
        unsafe { K32GetProcessMemoryInfo(GetCurrentProcess(), &raw mut counters, size_of_val(&counters) as u32) };
        Self { now: counters.WorkingSetSize as u64, peak: counters.PeakWorkingSetSize as u64 }
    }
}
