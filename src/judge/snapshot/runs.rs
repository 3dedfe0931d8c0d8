//! Replays transcripts against one program, each once, at a bounded total cost.

use std::collections::HashMap;
use std::rc::Rc;
use std::time::Duration;

use crate::dialogue::{Limit, Program, RunError, Stop, Turn};
use crate::transcript::Transcript;

/// After this many time-outs, later runs get a share of the time.
const FULL_TIME_OUTS: usize = 2;
const SHARE_ONE_IN: u32 = 20;
/// The shortened limit is still this many times what the program has needed so far.
const HEADROOM: u32 = 4;
/// "Press Enter to close" often takes two, the first being left over from `cin >>`.
const CLOSING_ENTERS: usize = 2;

pub struct Runs<'a> {
    program: &'a Program,
    transcripts: &'a [Transcript],
    done: HashMap<String, Rc<Run>>,
    /// Runs repeat, so a transcript that begins as one of these would end as it did.
    stopped_by_a_limit: Vec<Rc<Run>>,
    time_outs: usize,
    slowest_finished: Duration,
    spent: Duration,
}

pub struct Run {
    pub turns: Vec<Turn>,
    /// How the program ended if it waited at the end only for Enter, and printed nothing more.
    pub after_enter: Option<Stop>,
}

impl Run {
    pub fn hit_a_limit(&self) -> bool {
        matches!(
            self.turns.last(),
            Some(Turn {
                stop: Stop::Exceeded(_),
                ..
            })
        )
    }
}

impl<'a> Runs<'a> {
    pub fn new(program: &'a Program, transcripts: &'a [Transcript]) -> Self {
        Self {
            program,
            transcripts,
            done: HashMap::new(),
            stopped_by_a_limit: Vec::new(),
            time_outs: 0,
            slowest_finished: Duration::ZERO,
            spent: Duration::ZERO,
        }
    }

    /// `None` once the submission has used up its total time.
    pub fn of(&mut self, transcript: &Transcript) -> Result<Option<Rc<Run>>, RunError> {
        // Runs repeat, so one run serves every transcript that its own begins with.
        let extends = |other: &&Transcript| other.turns.starts_with(&transcript.turns);
        let extensions = self.transcripts.iter().filter(extends);
        let longest = (extensions.max_by_key(|other| other.turns.len())).unwrap_or(transcript);
        if !self.done.contains_key(&longest.name)
            && let Some(run) = self.replay(&longest.turns)?
        {
            self.done.insert(longest.name.clone(), run);
        }
        Ok(self.done.get(&longest.name).cloned())
    }

    pub fn replay(&mut self, expected: &[Turn]) -> Result<Option<Rc<Run>>, RunError> {
        let begins_alike = |run: &&Rc<Run>| {
            run.turns.len() <= expected.len()
                && run
                    .turns
                    .iter()
                    .zip(expected)
                    .all(|(a, b)| a.typed == b.typed)
        };
        if let Some(run) = self.stopped_by_a_limit.iter().find(begins_alike) {
            return Ok(Some(Rc::clone(run)));
        }
        let limits = self.program.limits();
        if self.spent > limits.total_seconds.seconds() {
            return Ok(None);
        }
        let allowance = |limit: Duration| match self.time_outs {
            ..FULL_TIME_OUTS => limit,
            _ => (self.slowest_finished * HEADROOM).clamp(limit / SHARE_ONE_IN, limit),
        };
        let mut dialogue = self.program.start_within(
            allowance(limits.cpu_seconds.seconds()),
            allowance(limits.wall_seconds.seconds()),
        )?;
        dialogue.send_all(
            &expected
                .iter()
                .filter_map(|turn| turn.typed.clone())
                .collect::<Vec<_>>(),
        )?;
        let mut run = Run {
            turns: dialogue.turns().to_vec(),
            after_enter: None,
        };
        if matches!(
            expected.last(),
            Some(Turn {
                stop: Stop::Exited(_),
                ..
            })
        ) && dialogue.is_waiting()
        {
            dialogue.send_all(&vec![String::new(); CLOSING_ENTERS])?;
            let silent = dialogue.turns()[run.turns.len()..]
                .iter()
                .all(|turn| turn.output.trim_ascii().is_empty());
            run.after_enter =
                Some(dialogue.last().stop).filter(|stop| silent && matches!(stop, Stop::Exited(_)));
        }

        let used = dialogue.time_used();
        self.spent += used;
        match dialogue.last().stop {
            Stop::Exceeded(Limit::Cpu | Limit::Wall) => self.time_outs += 1,
            _ => self.slowest_finished = self.slowest_finished.max(used),
        }
        let run = Rc::new(run);
        if run.hit_a_limit() {
            self.stopped_by_a_limit.push(Rc::clone(&run));
        }
        Ok(Some(run))
    }
}
