//! Learns a program's dialect by trying it. Only a change of the board confirms a guess.

mod answers;
mod habits;
mod probe;
mod search;

use std::time::Duration;

use super::GivenDialect;
use super::dialect::{Dialect, Kind, Offer};
use super::play::clock::{Clock, LONGEST_MOVE, Run};
use super::play::table::QUIET_CELLS;
use crate::dialogue::{Limit, Program, RunError, Stop, Turn};
use crate::judge::Finding;
use probe::Found;
use search::Search;

const BUDGET: Duration = Duration::from_secs(10);

pub enum Learned {
    /// With the CPU time that the search took from the program.
    Dialect(Box<Dialect>, Duration),
    /// The dialogue so far.
    Nothing(Box<Finding>),
}

pub fn learn(program: &Program, given: &GivenDialect) -> Result<Learned, RunError> {
    let mut search = Search::new(program, given, Clock::new(LONGEST_MOVE, BUDGET));
    search.run()?;
    let mut two_players = search.clear(Kind::TwoPlayers).cloned();
    let mut computer = search.clear(Kind::Computer).cloned();
    let Some(known) = two_players.clone().or(computer.clone()) else {
        return Ok(Learned::Nothing(Box::new(not_learned(&search))));
    };
    // A game in which only one side was seen to move is the kind that is still wanted.
    let unclear = search.found.iter().find(|found| !found.is_clear).cloned();
    let (wanted, kind) = match two_players {
        Some(_) => (&mut computer, Kind::Computer),
        None => (&mut two_players, Kind::TwoPlayers),
    };
    let mut absent = None;
    if wanted.is_none() {
        *wanted =
            unclear.filter(|found| found.turns.last().is_some_and(|t| t.stop == Stop::Waiting));
        match wanted {
            Some(found) => found.mode.kind = kind,
            None => absent = Some(absence(&mut search, &known, kind)?),
        }
    }
    let offer = |found: Option<Found>, given| {
        let Some(Found { mut mode, .. }) = found else {
            return Ok(absent.clone().expect("a game that is not found is absent"));
        };
        habits::learn_size(program, &mut mode, given)?;
        Ok::<_, RunError>(Offer::Playable(Box::new(mode)))
    };
    let mut dialect = Dialect {
        two_players: offer(two_players, given.two_players.as_ref())?,
        computer: offer(computer, given.computer.as_ref())?,
    };
    let main = dialect.main();
    let skips_i = main.kind == Kind::TwoPlayers && habits::skips_i(program, main)?;
    let is_costly = main.kind == Kind::TwoPlayers && habits::is_costly(program, main)?;
    let exchanged = main.kind == Kind::TwoPlayers
        && given.marks.is_none()
        && habits::has_other_sides(program, main)?;
    for offer in [&mut dialect.two_players, &mut dialect.computer] {
        if let Offer::Playable(mode) = offer {
            mode.spelling.skips_i = skips_i;
            mode.is_costly = is_costly;
            if exchanged {
                **mode = mode.with_sides_exchanged();
            }
        }
    }
    Ok(Learned::Dialect(Box::new(dialect), search.clock.spent()))
}

/// Tells a game that fails at once from one that is not there.
fn absence(search: &mut Search, known: &Found, kind: Kind) -> Result<Offer, RunError> {
    let game = kind.describe();
    let mut nearest = known.turns[..=known.lines.len()].to_vec();
    let siblings = search.siblings(known, 0);
    // A failure on a move in another spelling than the program's says nothing about the game.
    let first_move = known.mode.spelling.lines(QUIET_CELLS[0]);
    let is_fair = |(lines, turns): &&(Vec<String>, Vec<Turn>)| {
        let typed = turns.get(lines.len() + 1).map(|turn| turn.typed.as_ref());
        siblings.contains(lines) && typed.is_none_or(|typed| typed == first_move.first())
    };
    if let Some((_, turns)) = search.failures.iter().find(is_fair) {
        let stop = turns
            .last()
            .map_or(Stop::Waiting, |turn| turn.stop)
            .describe();
        let summary = format!("The {game} cannot be played: at its very start the program {stop}.");
        return Ok(Offer::Broken(Finding::in_dialogue(summary, turns)));
    }
    if let Some(lines) = siblings.first().filter(|_| !search.clock.is_out()) {
        let mut run = Run::start(search.program, &mut search.clock)?;
        run.send(lines, &mut search.clock)?;
        run.send(&first_move, &mut search.clock)?;
        let is_flood = |stop| stop == Stop::Exceeded(Limit::Output);
        nearest = run
            .turns()
            .iter()
            .take_while(|t| !is_flood(t.stop))
            .cloned()
            .collect();
    }
    let summary = format!("No answer to the program's questions starts a {game}.");
    Ok(Offer::Missing(Finding::in_dialogue(summary, &nearest)))
}

fn not_learned(search: &Search) -> Finding {
    let (what, turns) = match search.found.first() {
        Some(found) => (
            "It took a move, but no second player or computer was seen to move",
            &found.turns,
        ),
        None if search.boards_seen.is_empty() => (
            "No answers led to a board that could be read",
            &search.furthest,
        ),
        None => (
            "It drew a board, but no move that was tried put a stone on the right cell",
            &search.furthest,
        ),
    };
    let summary = format!("The referee could not learn how to play this program. {what}.");
    Finding::in_dialogue(summary, turns).with_hint(
        "Play it by hand. If it works, its dialect can be given in grading.toml, under \
         [assignment.hex.dialects.ID].",
    )
}
