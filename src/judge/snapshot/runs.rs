//! Replays transcripts against one program, each once, at a bounded total cost.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use rayon::prelude::*;

use crate::dialogue::{Program, RunError, Stop, Turn};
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
    /// By name, the longest transcript that begins with that one. Runs repeat, so its run serves both.
    longest: HashMap<&'a str, &'a Transcript>,
    /// Made side by side, and not yet asked for.
    ahead: HashMap<&'a str, Run>,
    done: HashMap<&'a str, Rc<Run>>,
    /// A transcript that begins as one of these would end as it did.
    stopped_by_a_limit: Vec<Rc<Run>>,
    time_outs: usize,
    slowest_finished: Duration,
    spent: Duration,
}

pub struct Run {
    pub turns: Vec<Turn>,
    /// How the program ended if it waited at the end only for Enter, and printed nothing more.
    pub after_enter: Option<Stop>,
    time_used: Duration,
    timed_out: bool,
}

impl Run {
    /// `allowance` gives the time that the run may take of each limit.
    fn make(
        program: &Program,
        expected: &[Turn],
        allowance: impl Fn(Duration) -> Duration,
    ) -> Result<Self, RunError> {
        let limits = program.limits();
        let mut dialogue = program.start_within(
            allowance(limits.cpu_seconds.seconds()),
            allowance(limits.wall_seconds.seconds()),
        )?;
        let lines = expected.iter().filter_map(|turn| turn.typed.clone());
        dialogue.send_all(&lines.collect::<Vec<_>>())?;
        let turns = dialogue.turns().to_vec();
        let mut after_enter = None;
        let should_end = (expected.last()).is_some_and(|turn| matches!(turn.stop, Stop::Exited(_)));
        if should_end && dialogue.is_waiting() {
            dialogue.send_all(&vec![String::new(); CLOSING_ENTERS])?;
            let silent = dialogue.turns()[turns.len()..]
                .iter()
                .all(|turn| turn.output.trim_ascii().is_empty());
            after_enter =
                Some(dialogue.last().stop).filter(|stop| silent && matches!(stop, Stop::Exited(_)));
        }
        Ok(Self {
            turns,
            after_enter,
            time_used: dialogue.time_used(),
            timed_out: dialogue.last().stop.is_stall(),
        })
    }

    pub fn hit_a_limit(&self) -> bool {
        (self.turns.last()).is_some_and(|turn| matches!(turn.stop, Stop::Exceeded(_)))
    }
}

impl<'a> Runs<'a> {
    /// Makes the runs ahead on every free core, with the least time that a run ever gets. From the
    /// first that passes a limit they are left to [`Runs::of`], so the results are the same.
    pub fn new(program: &'a Program, transcripts: &[&'a Transcript]) -> Result<Self, RunError> {
        let longest_from = |&start: &&'a Transcript| {
            let extensions =
                (transcripts.iter()).filter(|other| other.turns.starts_with(&start.turns));
            let longest = extensions.max_by_key(|other| other.turns.len());
            (&*start.name, *longest.unwrap_or(&start))
        };
        let longest: HashMap<_, _> = transcripts.iter().map(longest_from).collect();
        let needed: BTreeMap<_, _> = longest.values().map(|&one| (&*one.name, one)).collect();
        let is_given_up = AtomicBool::new(false);
        let ahead = needed.into_par_iter().filter_map(|(name, transcript)| {
            if is_given_up.load(Relaxed) {
                return None;
            }
            let made = Run::make(program, &transcript.turns, |limit| limit / SHARE_ONE_IN);
            let needs_more = match &made {
                Ok(run) => run.timed_out || run.hit_a_limit(),
                Err(error) => matches!(error, RunError::Starved),
            };
            is_given_up.fetch_or(needs_more, Relaxed);
            (!needs_more).then(|| made.map(|run| (name, run)))
        });
        Ok(Self {
            program,
            ahead: ahead.collect::<Result<_, _>>()?,
            longest,
            done: HashMap::new(),
            stopped_by_a_limit: Vec::new(),
            time_outs: 0,
            slowest_finished: Duration::ZERO,
            spent: Duration::ZERO,
        })
    }

    /// A run that begins with the transcript. `None` once the submission has used up its total time.
    pub fn of(&mut self, transcript: &Transcript) -> Result<Option<Rc<Run>>, RunError> {
        let Transcript { name, turns, .. } = self.longest[&*transcript.name];
        if !self.done.contains_key(&**name) {
            let ahead = self.ahead.remove(&**name);
            let run = self.obtain(turns, ahead)?;
            self.done.extend(run.map(|run| (&**name, run)));
        }
        Ok(self.done.get(&**name).cloned())
    }

    pub fn replay(&mut self, expected: &[Turn]) -> Result<Option<Rc<Run>>, RunError> {
        self.obtain(expected, None)
    }

    fn obtain(
        &mut self,
        expected: &[Turn],
        ahead: Option<Run>,
    ) -> Result<Option<Rc<Run>>, RunError> {
        let begins_alike = |run: &&Rc<Run>| {
            run.turns.len() <= expected.len()
                && (run.turns.iter().zip(expected)).all(|(a, b)| a.typed == b.typed)
        };
        if let Some(run) = self.stopped_by_a_limit.iter().find(begins_alike) {
            return Ok(Some(Rc::clone(run)));
        }
        if self.spent > self.program.limits().total_seconds.seconds() {
            return Ok(None);
        }
        let allowance = |limit: Duration| match self.time_outs {
            ..FULL_TIME_OUTS => limit,
            _ => (self.slowest_finished * HEADROOM).clamp(limit / SHARE_ONE_IN, limit),
        };
        let run = Rc::new(ahead.map_or_else(|| Run::make(self.program, expected, allowance), Ok)?);
        self.spent += run.time_used;
        match run.timed_out {
            true => self.time_outs += 1,
            false => self.slowest_finished = self.slowest_finished.max(run.time_used),
        }
        if run.hit_a_limit() {
            self.stopped_by_a_limit.push(Rc::clone(&run));
        }
        Ok(Some(run))
    }
}
