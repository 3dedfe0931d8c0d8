//! One turn of a dialogue: what was typed, what came back, and why the output stopped.

/// The first turn of a dialogue has no `typed` line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    pub typed: Option<String>,
    /// Standard output and standard error, as one terminal receives them, without the echo.
    pub output: Vec<u8>,
    pub stop: Stop,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Waiting,
    Exited(u8),
    /// Ended by the signal with this number.
    Crashed(i32),
    Exceeded(Limit),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Cpu,
    /// Neither computing nor waiting for input.
    Wall,
    Output,
    Memory,
    FileSize,
    Disk,
    Processes,
}

impl Stop {
    /// Whether no correct program ever stops this way.
    pub fn is_abnormal(self) -> bool {
        matches!(self, Self::Crashed(_) | Self::Exceeded(_))
    }

    /// Whether the program ran out of time, computing or not.
    pub fn is_stall(self) -> bool {
        matches!(self, Self::Exceeded(Limit::Cpu | Limit::Wall))
    }

    /// Plain words that complete "The program ...".
    pub fn describe(self) -> String {
        match self {
            Self::Waiting => "waited for input".into(),
            Self::Exited(0) => "ended".into(),
            Self::Exited(status) => format!("ended with exit status {status}"),
            Self::Crashed(signal) => format!("crashed ({})", crash_cause(signal)),
            Self::Exceeded(limit) => limit.describe().into(),
        }
    }
}

impl Limit {
    pub const ALL: [Self; 7] = [
        Self::Cpu,
        Self::Wall,
        Self::Output,
        Self::Memory,
        Self::FileSize,
        Self::Disk,
        Self::Processes,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Cpu => "CPU time",
            Self::Wall => "wall time",
            Self::Output => "output",
            Self::Memory => "memory",
            Self::FileSize => "file size",
            Self::Disk => "disk",
            Self::Processes => "process",
        }
    }

    fn describe(self) -> &'static str {
        match self {
            Self::Cpu => "ran past the CPU time limit, probably in an endless loop",
            Self::Wall => "hung: it slept or blocked past the time limit without asking for input",
            Self::Output => "flooded the screen: it kept printing past the output limit",
            Self::Memory => "went past the memory limit",
            Self::FileSize => "wrote a file larger than the file size limit",
            Self::Disk => "wrote more files than the disk limit allows",
            Self::Processes => "started more processes or threads than the limit allows",
        }
    }
}

fn crash_cause(signal: i32) -> String {
    match signal {
        libc::SIGSEGV | libc::SIGBUS => {
            "segmentation fault: often an index outside an array, or endless recursion".into()
        }
        libc::SIGABRT => "aborted: an uncaught exception, a failed assert or damaged memory".into(),
        libc::SIGFPE => "arithmetic error: often a division by zero".into(),
        libc::SIGILL | libc::SIGTRAP => {
            "illegal instruction: often a function that ends without its `return`".into()
        }
        other => format!("signal {other}"),
    }
}
