//! Plays the games against the computer, on which three criteria rest.

use std::time::Duration;

use crate::dialogue::{Program, RunError};
use crate::games::hex::Size;
use crate::judge::referee::dialect::Mode;
use crate::judge::referee::play::bout::{Bout, bout};
use crate::judge::referee::play::clock::Clock;
use crate::judge::referee::play::duel::{Ending, duel};
use crate::judge::referee::play::geometry::is_simple;
use crate::judge::referee::play::opponent::Opponent;
use crate::judge::referee::play::table::Series;

/// A game that broke off before this many moves of the computer's says nothing of its play.
pub const ENOUGH_TO_TELL: usize = 3;
const ROUNDS: u64 = 8;
const ROUND: [Opponent; 5] = [
    Opponent::LineBuilder,
    Opponent::Random,
    Opponent::PathFinder,
    Opponent::Attacker,
    Opponent::Spoiler,
];
/// Play stops after the first round, or after the second, if the computer has thought this long.
/// It stops nowhere else, so that the noise in a timing seldom changes which games are played.
const ENOUGH: [Duration; 2] = [Duration::from_millis(3000), Duration::from_millis(1500)];

pub struct Match {
    pub opponent: Opponent,
    pub seed: u64,
    pub bout: Bout,
}

pub struct Matches {
    /// With the sides that the computer's game turned out to have.
    pub mode: Mode,
    pub games: Vec<Match>,
    /// A game in which the computer got all the time that a move may take, and never moved.
    pub endless: Option<Bout>,
    pub was_cut_short: bool,
    /// The referee kept track of enough games for the lack of a fault to mean something.
    pub were_followed: bool,
}

pub fn play(
    program: &Program,
    mode: &Mode,
    two_players: Option<&Mode>,
    sizes: &[Size],
    budget: Duration,
) -> Result<Matches, RunError> {
    let mut clock = Clock::brisk(mode.pace, budget);
    let mut matches = play_rounds(program, mode, sizes, &mut clock)?;
    let count = |matches: &Matches, wanted: &[Ending]| {
        let endings = matches.games.iter().map(|game| game.bout.ending);
        endings.filter(|ending| wanted.contains(ending)).count()
    };
    // The marks may have each other's sides in this game. If so, hardly any game has ended rightly.
    let wrong = [Ending::MissedWin, Ending::FalseWin];
    if count(&matches, &wrong) > count(&matches, &[Ending::Won]) {
        let mut again = Clock::brisk(mode.pace, budget.saturating_sub(clock.spent()));
        let exchanged = play_rounds(program, &mode.with_sides_exchanged(), sizes, &mut again)?;
        if count(&exchanged, &[Ending::Won])
            > 2 * count(&exchanged, &wrong) + count(&matches, &[Ending::Won])
        {
            matches = exchanged;
        }
    }
    let mut stalled: Vec<&Match> = (matches.games.iter())
        .filter(|game| game.bout.ending == Ending::Stalled && is_simple(&game.bout.last.board))
        .collect();
    stalled.sort_by_key(|game| game.bout.last.moves.len());
    for game in stalled {
        let last = &game.bout.last;
        if let Some(mode) = two_players {
            let mut series = Series::new(program, mode, Clock::brisk(mode.pace, budget));
            if duel(&mut series, &last.script())?.is_some_and(|duel| duel.ending == Ending::Stalled)
            {
                continue;
            }
        }
        let mode = matches.mode.clone();
        let mut patient = Series::new(program, &mode, Clock::patient(mode.pace));
        let again = match patient.clock.allowance > clock.allowance {
            true => bout(
                &mut patient,
                last.board.size(),
                game.opponent.moves(mode.first, game.seed),
            )?,
            false => game.bout.clone(),
        };
        if again.last.is_endless_like(last) {
            matches.endless = Some(game.bout.clone());
        } else if again.ending == Ending::Stalled && is_simple(&again.last.board) {
            matches.endless = Some(again);
        } else {
            // The computer is slow at times, so it gets the time that it needs.
            let left = budget.saturating_sub(clock.spent() + patient.clock.spent());
            let mut clock = Clock::new(patient.clock.allowance, left);
            matches = play_rounds(program, &mode, sizes, &mut clock)?;
            if !again.answers.is_empty() {
                let (opponent, seed) = (Opponent::Spoiler, ROUNDS);
                matches.games.push(Match {
                    opponent,
                    seed,
                    bout: again,
                });
            }
        }
        break;
    }
    Ok(matches)
}

fn play_rounds(
    program: &Program,
    mode: &Mode,
    sizes: &[Size],
    clock: &mut Clock,
) -> Result<Matches, RunError> {
    let mut series = Series::new(program, mode, clock.clone());
    let small = &sizes[..sizes.len().min(3)];
    let mut plan: Vec<Vec<(Opponent, u64, Size)>> = (0..ROUNDS)
        .zip(small.iter().cycle())
        .map(|(round, &size)| ROUND.map(|opponent| (opponent, round, size)).to_vec())
        .collect();
    // The line builder, too, makes threats to block, so the attacker sits out the later rounds.
    for round in plan.iter_mut().skip(ROUNDS as usize / 2) {
        round.retain(|&(opponent, ..)| opponent != Opponent::Attacker);
    }
    let large = sizes[small.len()..].iter();
    plan.extend(large.map(|&size| vec![(Opponent::Spoiler, ROUNDS, size)]));
    let (planned, mut games) = (plan.concat().len(), Vec::new());
    for (index, round) in plan.into_iter().enumerate() {
        for (opponent, seed, size) in round {
            if !series.clock.is_out() {
                let bout = bout(&mut series, size, opponent.moves(mode.first, seed))?;
                games.push(Match {
                    opponent,
                    seed,
                    bout,
                });
            }
        }
        if ENOUGH
            .get(index)
            .is_some_and(|&enough| series.clock.spent() >= enough)
        {
            break;
        }
    }
    *clock = series.clock;
    Ok(Matches {
        mode: mode.clone(),
        was_cut_short: games.len() < planned,
        were_followed: were_followed(&games, clock.is_out()),
        games,
        endless: None,
    })
}

/// Not if the referee lost track of nearly every game at its start, or of all before their end.
fn were_followed(games: &[Match], is_out_of_time: bool) -> bool {
    let bouts = games.iter().map(|game| &game.bout);
    let unclear = bouts.filter(|bout| bout.ending == Ending::Unclear);
    let early = unclear
        .clone()
        .filter(|bout| bout.answers.len() < ENOUGH_TO_TELL);
    // The game in which time ran out is unclear too, but was not lost track of.
    let [lost, lost_early] =
        [unclear.count(), early.count()].map(|count| count.saturating_sub(is_out_of_time.into()));
    lost < games.len() && lost_early * 4 <= games.len() * 3
}
