//! `win-detection`: plays the transcripts and the random games between two typists.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use rayon::prelude::*;

use super::plan::{Planned, Tier, plans};
use super::proof::{Losses, at, at_last_move, last_move, sides};
use crate::dialogue::{Program, RunError};
use crate::games::hex::{Player, Size};
use crate::judge::referee::Transcripts;
use crate::judge::referee::dialect::{Drawing, Mode};
use crate::judge::referee::play::clock::{Clock, describe_stop};
use crate::judge::referee::play::duel::{Duel, Ending, Moment, duel};
use crate::judge::referee::play::geometry::is_simple;
use crate::judge::referee::play::shrink::shrink_duel;
use crate::judge::referee::play::table::Series;
use crate::judge::{Finding, Ruling};

/// For each of the four series.
const BUDGET: Duration = Duration::from_secs(3);
const SHRINK_BUDGET: Duration = Duration::from_secs(1);

pub struct Game {
    pub tier: Tier,
    /// The transcript's name, if it was played to its last stone.
    pub name: Option<String>,
    pub duel: Duel,
}

impl Game {
    /// The part of the credit that a wrong ending of this game costs.
    fn quarter(&self) -> (Tier, Player, u8) {
        let last = &self.duel.last;
        (self.tier, culprit(last), last.board.size().get() % 2)
    }
}

pub fn play(
    program: &Program,
    mode: &Mode,
    transcripts: &Transcripts,
    sizes: &[Size],
) -> Result<Vec<Game>, RunError> {
    let played = plans(mode, transcripts, sizes).into_par_iter().map(|plan| {
        let mut series = Series::new(program, mode, Clock::brisk(mode.pace, BUDGET));
        let mut games = Vec::new();
        for Planned { tier, name, script } in plan {
            if series.clock.is_out() {
                break;
            }
            if let Some(duel) = duel(&mut series, &script)? {
                let name = name.filter(|_| duel.last.moves.last() == script.stones.last());
                games.push(Game { tier, name, duel });
            }
        }
        Ok(games)
    });
    let played: Vec<Vec<Game>> = played.collect::<Result<_, RunError>>()?;
    Ok(played.into_iter().flatten().collect())
}

pub fn is_wrong(ending: Ending) -> bool {
    matches!(ending, Ending::MissedWin | Ending::FalseWin | Ending::Broke)
}

/// Who is charged with a wrong ending: the winner if there is one, or else the last to move.
fn culprit(moment: &Moment) -> Player {
    moment.board.winner().unwrap_or(moment.mover)
}

/// The shortest form of the game in which the same thing happens.
pub fn shrunk(
    program: &Program,
    mode: &Mode,
    found: &Moment,
    fault: impl Fn(Duel) -> Option<Moment>,
) -> Result<Moment, RunError> {
    let mut series = Series::new(program, mode, Clock::brisk(mode.pace, SHRINK_BUDGET));
    shrink_duel(&mut series, found, fault)
}

pub fn judge(program: &Program, mode: &Mode, games: &[Game]) -> Result<Ruling, RunError> {
    let mut lost = BTreeSet::new();
    let mut shortest: BTreeMap<(Ending, bool), &Game> = BTreeMap::new();
    for game in games.iter().filter(|game| is_wrong(game.duel.ending)) {
        let last = &game.duel.last;
        lost.insert(game.quarter());
        let length = |game: &Game| (game.duel.last.board.size(), game.duel.last.moves.len());
        let key = (game.duel.ending, last.board.size().get() == Size::MAX);
        let known = shortest.entry(key).or_insert(game);
        if length(game) < length(known) {
            *known = game;
        }
    }
    let findings = shortest.into_par_iter().map(|((ending, _), game)| {
        let same = |duel: Duel| (duel.ending == ending).then_some(duel.last);
        let moment = shrunk(program, mode, &game.duel.last, same)?;
        let name = game
            .name
            .as_deref()
            .filter(|_| moment.moves.len() == game.duel.last.moves.len());
        Ok(finding(ending, &moment, mode, name))
    });
    let mut findings: Vec<Finding> = findings.collect::<Result<_, RunError>>()?;
    if let Some(endless) = endless(program, mode, games)? {
        let stalled = games.iter().filter(|game| is_short_stall(game));
        lost.extend(stalled.map(Game::quarter));
        findings.push(finding(Ending::Stalled, &endless, mode, None));
    }
    if findings.is_empty() && !games.iter().any(|game| game.duel.ending == Ending::Won) {
        let summary = "No game could be followed to its end, so wins could not be judged.";
        let turns = games.first().map_or(&[][..], |game| &game.duel.last.turns);
        return Ok(Ruling::unknown(Finding::in_dialogue(summary, turns)));
    }
    // A player who never wins rightly earns nothing, even where no game got far enough to tell.
    for player in Player::BOTH {
        let mut won = games.iter().filter(|game| game.duel.ending == Ending::Won);
        let has_lost = lost.iter().any(|quarter| quarter.1 == player);
        if has_lost && !won.any(|game| game.duel.last.mover == player) {
            for tier in [Tier::Basic, Tier::Shapes, Tier::Random, Tier::Large] {
                lost.extend([(tier, player, 0), (tier, player, 1)]);
            }
        }
    }
    let mut losses = Losses::default();
    let mut cost: u32 = lost
        .iter()
        .map(|(tier, ..)| tier.percent_per_quarter())
        .sum();
    for finding in findings {
        losses.add(std::mem::take(&mut cost), finding);
    }
    Ok(losses.ruling())
}

fn is_short_stall(game: &Game) -> bool {
    game.duel.ending == Ending::Stalled && is_simple(&game.duel.last.board)
}

/// A move that gets no answer in a position so simple that slowness cannot explain it.
fn endless(program: &Program, mode: &Mode, games: &[Game]) -> Result<Option<Moment>, RunError> {
    let stalled = games.iter().filter(|game| is_short_stall(game));
    let Some(game) = stalled.min_by_key(|game| game.duel.last.moves.len()) else {
        return Ok(None);
    };
    let mut series = Series::new(program, mode, Clock::patient(mode.pace));
    let again = duel(&mut series, &game.duel.last.script())?;
    let is_endless = again.is_some_and(|again| again.last.is_endless_like(&game.duel.last));
    Ok(is_endless.then(|| game.duel.last.clone()))
}

/// Words alone may be idle talk, as in "no winner yet", so they count only with no board to tell by.
fn shows_a_win(moment: &Moment, mode: &Mode) -> bool {
    let reply = &moment.reply;
    match mode.early_capitals || reply.boards.is_empty() {
        true => reply.speaks_of_a_win(),
        false => reply.boards.iter().any(Drawing::has_capitals),
    }
}

/// Describes a game that ended against the rules.
pub fn finding(ending: Ending, moment: &Moment, mode: &Mode, name: Option<&str>) -> Finding {
    let player = culprit(moment);
    let (mark, size, cell) = (
        mode.mark(player),
        moment.board.size(),
        last_move(moment, mode),
    );
    let shape = name.map_or(String::new(), |name| format!(" The test is {name}."));
    match ending {
        Ending::MissedWin if shows_a_win(moment, mode) => {
            let summary = format!(
                "On this {size} board {cell} joins {} for {mark}. The program shows the win, but the game goes on.{shape}",
                sides(player)
            );
            let path = moment.board.winning_path(player).unwrap_or_default();
            at(moment, mode, summary, &path, "The winning path.")
                .with_hint("Leave the game's loop as soon as a player has won.")
        }
        Ending::MissedWin => {
            let summary = format!(
                "Missed win: on this {size} board {cell} joins {} for {mark}, but the game goes on.{shape}",
                sides(player)
            );
            let path = moment.board.winning_path(player).unwrap_or_default();
            at(
                moment,
                mode,
                summary,
                &path,
                "The winning path that was not noticed.",
            )
            .with_hint(
                "Search from every stone on the first side, through all six neighbours, and come \
                 back from dead ends.",
            )
        }
        Ending::FalseWin => {
            let summary = format!(
                "False win: on this {size} board the game ends after {cell}, but nobody has joined their sides.{shape}"
            );
            let group = moment.moves.last().map(|&cell| moment.board.group(cell));
            let caption = "The stones that are connected to the last move.";
            at(moment, mode, summary, &group.unwrap_or_default(), caption).with_hint(
                "The neighbours of C3 are D2, C2, B3, B4, C4 and D3 only. Check that a neighbour \
                 is on the board before looking at it: past the end of a row lies the next row.",
            )
        }
        _ => {
            let stop = describe_stop(moment.reply.stop);
            let summary =
                format!("After {mark} played {cell} on this {size} board, the program {stop}.");
            at_last_move(moment, mode, summary).with_hint(
                "The search for a win must stay on the board and mark the cells that it has visited.",
            )
        }
    }
}
