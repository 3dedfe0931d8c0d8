//! Bounds the CPU time that a program may take from one part of the grading.

use std::time::{Duration, Instant};

use crate::dialogue::screen::plain_text;
use crate::dialogue::{Dialogue, Limit, Program, RunError, Stop, Turn};

/// No move may take longer.
pub const LONGEST_MOVE: Duration = Duration::from_secs(6);
/// A move that usually takes no time is called endless only after this long.
pub const ENDLESS: Duration = Duration::from_secs(3);
const SHORTEST_ALLOWANCE: Duration = Duration::from_millis(100);
/// CPU time is counted in these steps, so any turn may seem to take one.
const TICK: Duration = Duration::from_millis(10);
/// Each stall costs a whole allowance, so only so many are sat through.
const MAX_STALLS: u32 = 6;
/// Of a flood, only the start is read.
const MAX_READ: usize = 32 * 1024;

#[derive(Clone, Debug)]
pub struct Clock {
    /// For one line of input.
    pub allowance: Duration,
    budget: Duration,
    spent: Duration,
    stalls: u32,
    has_waited: bool,
}

impl Clock {
    /// Allows each move many times the program's usual `pace`. A move that takes more proves nothing.
    pub fn brisk(pace: Duration, budget: Duration) -> Self {
        Self::new((pace * 20).clamp(SHORTEST_ALLOWANCE, LONGEST_MOVE), budget)
    }

    /// Allows each move so long that one which takes more counts as endless.
    pub fn patient(pace: Duration) -> Self {
        Self::new((pace * 20).clamp(ENDLESS, LONGEST_MOVE), LONGEST_MOVE)
    }

    /// Does `attempt`, and again with patience if `stalled` says that it needs more time.
    /// `None` where that cannot be told, because one endless move has been sat through already.
    pub fn insist<T>(
        &mut self,
        mut attempt: impl FnMut(&mut Self) -> Result<T, RunError>,
        stalled: impl Fn(&T) -> bool,
    ) -> Result<Option<T>, RunError> {
        let outcome = attempt(self)?;
        if !stalled(&outcome) {
            return Ok(Some(outcome));
        }
        if self.has_waited {
            return Ok(None);
        }
        let mut patient = Self::patient(self.allowance / 20);
        let outcome = attempt(&mut patient)?;
        self.has_waited = stalled(&outcome) || patient.spent > ENDLESS / 3;
        Ok(Some(outcome))
    }

    pub fn new(allowance: Duration, budget: Duration) -> Self {
        Self {
            allowance,
            budget,
            spent: Duration::ZERO,
            stalls: 0,
            has_waited: false,
        }
    }

    /// Shortens the allowance, so that stalls are cheap and need not be counted.
    pub fn hurry(&mut self, allowance: Duration) {
        (self.allowance, self.stalls) = (allowance, 0);
    }

    pub fn spent(&self) -> Duration {
        self.spent
    }

    pub fn is_out(&self) -> bool {
        self.spent >= self.budget || self.stalls >= MAX_STALLS
    }

    fn charge(&mut self, used: Duration, stop: Stop) {
        self.stalls += u32::from(stop.is_stall());
        self.spent += match stop {
            Stop::Exceeded(Limit::Wall) => LONGEST_MOVE,
            _ => used,
        };
    }
}

/// How a move ended. A runaway loop may crash at last, and whether it gets that far is a matter of
/// timing, so these words hold either way.
pub fn describe_stop(stop: Stop) -> String {
    match stop {
        Stop::Exceeded(Limit::Cpu) => {
            "kept using CPU time and never answered, probably in an endless loop".into()
        }
        _ => stop.describe(),
    }
}

/// A dialogue whose every turn is charged to a clock.
pub struct Run {
    dialogue: Dialogue,
    used: Duration,
    last_reading: Instant,
    pub slowest: Duration,
}

impl Run {
    pub fn start(program: &Program, clock: &mut Clock) -> Result<Self, RunError> {
        let mut run = Self {
            dialogue: program.start()?,
            used: Duration::ZERO,
            last_reading: Instant::now(),
            slowest: Duration::ZERO,
        };
        run.charge(clock);
        run.slowest = Duration::ZERO;
        Ok(run)
    }

    /// Types `lines` for as long as the program waits for them, and returns what it printed.
    pub fn send(&mut self, lines: &[String], clock: &mut Clock) -> Result<String, RunError> {
        let before = self.turns().len();
        for line in lines {
            if !self.dialogue.is_waiting() {
                break;
            }
            let stop = self.dialogue.send(line)?.stop;
            // Reading the CPU time costs as much as a turn, and in less than a step it hardly moves.
            if stop.is_stall() || self.last_reading.elapsed() >= TICK {
                self.charge(clock);
            }
        }
        Ok(text(&self.turns()[before..]))
    }

    /// Charges the time used since the last reading, and renews the allowance.
    fn charge(&mut self, clock: &mut Clock) {
        let used = self.dialogue.cpu_time().saturating_sub(self.used);
        self.used += used;
        self.slowest = self.slowest.max(used.saturating_sub(2 * TICK));
        clock.charge(used, self.stop());
        self.dialogue.allow_cpu(clock.allowance);
        self.last_reading = Instant::now();
    }

    pub fn stop(&self) -> Stop {
        self.dialogue.last().stop
    }

    pub fn turns(&self) -> &[Turn] {
        self.dialogue.turns()
    }
}

/// The output of `turns`, each on lines of its own, as the echo of Enter would leave it.
pub fn text(turns: &[Turn]) -> String {
    let read = |turn: &Turn| plain_text(&turn.output[..turn.output.len().min(MAX_READ)]) + "\n";
    turns.iter().map(read).collect()
}
