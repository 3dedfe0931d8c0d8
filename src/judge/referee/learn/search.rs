//! Searches over set-up answers, likeliest first, until both kinds of game are found.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use super::answers::{is_refusal, suggest};
use super::probe::{Found, Probed, layouts, probe};
use crate::dialogue::{Limit, Program, RunError, Stop, Turn};
use crate::judge::referee::GivenDialect;
use crate::judge::referee::dialect::{Kind, Layout, Spelling};
use crate::judge::referee::play::clock::{Clock, Run, text};

/// Effort is counted in runs, so that the outcome is the same on every machine.
const MAX_EFFORT: usize = 900;
/// After one kind of game is found, the other is near or nowhere.
const MAX_FURTHER_EFFORT: usize = 300;
const FLOOD_EFFORT: usize = 3;
const AFTER_A_STALL: Duration = Duration::from_millis(300);
const MAX_QUESTIONS: usize = 8;
const REFUSAL_COST: u8 = 5;

#[derive(Clone)]
enum Attempt {
    /// Type the lines and read the next question. The question before is kept, to compare with.
    Ask(Vec<String>, Vec<String>),
    /// Type the lines and then moves.
    Move(Vec<String>, Spelling),
}

pub struct Search<'a> {
    pub program: &'a Program,
    pub given: &'a GivenDialect,
    pub clock: Clock,
    pub found: Vec<Found>,
    /// Set-ups that led to a board.
    pub boards_seen: Vec<Vec<String>>,
    /// Set-ups that crashed or hung, by themselves or on a move.
    pub failures: Vec<(Vec<String>, Vec<Turn>)>,
    /// The attempt that seemed to get furthest.
    pub furthest: Vec<Turn>,
    /// By cost; then the longest, to follow one line of answers through; then the oldest.
    queue: BTreeMap<(u8, Reverse<usize>, usize), Attempt>,
    queued: usize,
    tried: BTreeSet<(Vec<String>, String)>,
    effort: usize,
}

impl<'a> Search<'a> {
    pub fn new(program: &'a Program, given: &'a GivenDialect, clock: Clock) -> Self {
        Self {
            program,
            given,
            clock,
            found: Vec::new(),
            boards_seen: Vec::new(),
            failures: Vec::new(),
            furthest: Vec::new(),
            queue: BTreeMap::new(),
            queued: 0,
            tried: BTreeSet::new(),
            effort: 0,
        }
    }

    pub fn clear(&self, kind: Kind) -> Option<&Found> {
        self.found
            .iter()
            .find(|found| found.is_clear && found.mode.kind == kind)
    }

    pub fn run(&mut self) -> Result<(), RunError> {
        for setup in [&self.given.two_players, &self.given.computer]
            .into_iter()
            .flatten()
        {
            self.push_moves(0, &setup.lines(8), 0);
        }
        self.push(0, Attempt::Ask(Vec::new(), Vec::new()));
        let mut limit = MAX_EFFORT;
        while let Some(((cost, ..), attempt)) = self.queue.pop_first() {
            let is_done = self
                .clear(Kind::TwoPlayers)
                .and(self.clear(Kind::Computer))
                .is_some();
            if is_done || self.effort >= limit || self.clock.is_out() {
                break;
            }
            let (Attempt::Ask(lines, _) | Attempt::Move(lines, _)) = &attempt;
            let is_settled = |found: &Found| lines.starts_with(&found.lines);
            if self.found.iter().any(is_settled) {
                continue;
            }
            match attempt {
                Attempt::Ask(lines, question) => self.ask(cost, lines, &question)?,
                Attempt::Move(lines, spelling) => self.try_moves(&lines, &spelling)?,
            }
            if !self.found.is_empty() {
                limit = limit.min(self.effort + MAX_FURTHER_EFFORT);
            }
        }
        Ok(())
    }

    fn push(&mut self, cost: u8, attempt: Attempt) {
        let depth = match &attempt {
            Attempt::Ask(lines, _) => lines.len(),
            Attempt::Move(lines, _) => lines.len() + 2,
        };
        self.queued += 1;
        self.queue
            .insert((cost, Reverse(depth), self.queued), attempt);
    }

    /// Queues every spelling; the rare ones cost `rarity` more.
    fn push_moves(&mut self, cost: u8, lines: &[String], rarity: u8) {
        let known = self.found.first().map(|found| found.mode.spelling.clone());
        let doubt = 2 * u8::from(known.is_some());
        let sure = known
            .into_iter()
            .chain(self.given.spelling.clone())
            .map(|s| (s, 0));
        let common = Spelling::common().map(|spelling| (spelling, doubt));
        let rare = Spelling::rare()
            .into_iter()
            .map(|s| (s, 2 * doubt + rarity));
        for (spelling, extra) in sure.chain(common).chain(rare) {
            self.push(cost + extra, Attempt::Move(lines.to_vec(), spelling));
        }
    }

    /// Counts a run, and keeps it if it shows a failure.
    fn count(&mut self, lines: &[String], turns: &[Turn]) {
        let stop = turns.last().map_or(Stop::Waiting, |turn| turn.stop);
        let floods = stop == Stop::Exceeded(Limit::Output);
        self.effort += if floods { FLOOD_EFFORT } else { 1 };
        // A flood before any board is a move typed at a question, which is no failure of a game.
        let before_end = &turns[..turns.len() - 1];
        let in_game = || before_end.len() > lines.len() && self.read(&before_end[lines.len()..]).1;
        if stop.is_abnormal() && (!floods || in_game()) {
            self.failures.push((lines.to_vec(), turns.to_vec()));
        }
        // One endless move is waited out. More would use up the time that the other game needs.
        if stop.is_stall() {
            self.clock.hurry(AFTER_A_STALL);
        }
    }

    /// The messages in `turns`, and whether a board is among them.
    pub fn read(&self, turns: &[Turn]) -> (Vec<String>, bool) {
        let text = text(turns);
        let layout = layouts(&text, self.given).next();
        let screen = layout.unwrap_or(Layout::HANDOUT).read(&text);
        (screen.lines, !screen.boards.is_empty())
    }

    fn ask(&mut self, mut cost: u8, lines: Vec<String>, asked: &[String]) -> Result<(), RunError> {
        let mut run = Run::start(self.program, &mut self.clock)?;
        run.send(&lines, &mut self.clock)?;
        self.count(&lines, run.turns());
        let turns = run.turns();
        if self.furthest.is_empty() {
            self.furthest = turns.to_vec();
        }
        if run.stop() != Stop::Waiting {
            return Ok(());
        }
        let (mut question, has_board) = self.read(&turns[turns.len() - 1..]);
        let had_board = self.read(&turns[..turns.len() - 1]).1;
        if question.is_empty() && !has_board {
            // Half an answer, or one that was ignored: the question stands.
            question = asked.to_vec();
            cost += 2;
        } else if !has_board && !lines.is_empty() && is_refusal(asked, &question) {
            cost += REFUSAL_COST;
        } else if self.boards_seen.is_empty() && (has_board || turns.len() > self.furthest.len()) {
            self.furthest = turns.to_vec();
        }
        if has_board {
            self.boards_seen.push(lines.clone());
        }
        let in_game = (has_board || had_board) && lines.len() >= 2;
        let move_cost = match (in_game, has_board || lines.len() >= 2) {
            (true, _) => 0,
            (false, true) => 2,
            (false, false) => 6,
        };
        self.push_moves(cost + move_cost, &lines, 1 + move_cost);
        if lines.len() < MAX_QUESTIONS {
            for (answer, extra) in suggest(&question, &lines) {
                let longer = [&lines[..], &[answer]].concat();
                let cost = cost + extra + 2 * u8::from(in_game);
                self.push(cost, Attempt::Ask(longer, question.clone()));
            }
        }
        Ok(())
    }

    pub fn probe(
        &mut self,
        lines: &[String],
        spelling: &Spelling,
    ) -> Result<Option<Found>, RunError> {
        let probed = probe(self.program, &mut self.clock, self.given, lines, spelling)?;
        let (turns, found) = match &probed {
            Probed::Game(found) => (&found.turns, Some(*found.clone())),
            Probed::Nothing(turns) => (turns, None),
        };
        self.count(lines, turns);
        Ok(found)
    }

    fn try_moves(&mut self, lines: &[String], spelling: &Spelling) -> Result<(), RunError> {
        if !self.tried.insert((lines.to_vec(), spelling.to_string())) {
            return Ok(());
        }
        let Some(mut found) = self.probe(lines, spelling)? else {
            return Ok(());
        };
        let is_odd = !found.is_whole || !found.is_clear || found.mode.draws_late;
        if is_odd && !found.turns.iter().any(|turn| turn.stop.is_stall()) {
            let paused = self.probe(lines, &spelling.with_pause())?;
            let is_better = |other: &Found| {
                other.is_whole && other.is_clear && (!found.is_whole || !other.mode.draws_late)
            };
            found = paused.filter(is_better).unwrap_or(found);
        }
        if self.clear(found.mode.kind).is_none() || !found.is_clear {
            found = self.shortened(found)?;
        }
        // The other kind of game most likely differs in one answer.
        if self.found.is_empty() {
            for lines in self.siblings(&found, 2) {
                self.push(0, Attempt::Move(lines, found.mode.spelling.clone()));
            }
        }
        self.found.push(found);
        Ok(())
    }

    /// The set-ups that differ from this one in one answer that costs at most `max_cost`.
    pub fn siblings(&self, found: &Found, max_cost: u8) -> Vec<Vec<String>> {
        let mut siblings = Vec::new();
        for (index, answer) in found.lines.iter().enumerate().rev() {
            let (question, _) = self.read(&found.turns[index..=index]);
            let options = suggest(&question, &found.lines[..index]);
            if answer.starts_with('8') || options.contains(&("3".into(), 0)) {
                continue;
            }
            let is_alike = |other: &str| {
                other.starts_with(char::is_numeric) == answer.starts_with(char::is_numeric)
            };
            for (other, cost) in options {
                if cost <= max_cost && other != *answer && is_alike(&other) {
                    let mut lines = found.lines.clone();
                    lines[index] = other;
                    siblings.push((cost, lines));
                }
            }
        }
        siblings.sort_by_key(|(cost, _)| *cost);
        siblings.into_iter().map(|(_, lines)| lines).collect()
    }

    /// The same game without the answers that were refused or ignored on the way.
    fn shortened(&mut self, mut found: Found) -> Result<Found, RunError> {
        let had_board = self.read(&found.turns[..found.lines.len()]).1;
        if found.lines.len() <= 2 && !had_board {
            return Ok(found);
        }
        'shorter: loop {
            let lines = found.lines.clone();
            let beginnings = (0..lines.len()).map(|end| lines[..end].to_vec());
            let gapped = (1..lines.len()).map(|end| [&lines[..end - 1], &lines[end..]].concat());
            let seen =
                beginnings.filter(|start| self.boards_seen.contains(start) || start.len() > 1);
            for shorter in seen.chain(gapped).collect::<Vec<_>>() {
                if !self.clock.is_out()
                    && let Some(other) = self.probe(&shorter, &found.mode.spelling)?
                    && other.mode.kind == found.mode.kind
                    && other.is_whole >= found.is_whole
                    && other.is_clear >= found.is_clear
                {
                    found = other;
                    continue 'shorter;
                }
            }
            return Ok(found);
        }
    }
}
