//! Judges the criteria of a program whose dialect is known.

mod announced;
mod blame;
mod board;
mod computer;
mod matches;
mod plan;
mod proof;
mod refusals;
mod result;
mod sizes;
mod smart;
mod wins;

use std::collections::BTreeMap;
use std::time::Duration;

use super::dialect::{Dialect, Mode, Offer};
use super::play::clock::Clock;
use super::play::duel::Ending;
use super::play::table::Series;
use super::{Check, Transcripts};
use crate::dialogue::{Program, RunError};
use crate::judge::Ruling;
use proof::Losses;

/// The CPU time for the computer's games, less what learning took.
const COMPUTER_BUDGET: Duration = Duration::from_secs(12);
/// The CPU time for all the short trials in one kind of game.
const TRIAL_BUDGET: Duration = Duration::from_secs(2);
/// A computer that thinks longer than this is spared the short trials.
const QUICK: Duration = Duration::from_millis(30);

pub struct Verdicts {
    pub rulings: BTreeMap<Check, Ruling>,
    /// The computer's game, as its games showed it to be.
    pub computer: Option<Mode>,
    /// Some games were left out or broken off, because the program took too long.
    pub was_slow: bool,
}

pub fn judge(
    program: &Program,
    dialect: &Dialect,
    transcripts: &Transcripts,
    spent: Duration,
) -> Result<Verdicts, RunError> {
    let main = dialect.main();
    let two_players = dialect.two_players.mode();
    let series = |mode| trial_series(program, mode);
    let mut rulings = BTreeMap::new();

    let mut size_losses = Losses::default();
    let mut sizes = sizes::working_sizes(&mut series(main), &mut size_losses)?;
    rulings.insert(
        Check::MoveFormat,
        sizes::move_format(&mut series(main), &mut sizes)?,
    );
    if sizes.is_empty() {
        sizes.push(main.size);
    }

    let (mut illegal, mut bad_input) = (Losses::default(), Losses::default());
    let mut first_boards = Default::default();
    let trials = || {
        for mode in dialect.modes() {
            board::first_boards(&mut series(mode), &mut first_boards)?;
        }
        let is_tried = |mode: &&Mode| mode.kind == main.kind || mode.pace <= QUICK;
        let mut all: Vec<Series> = dialect.modes().filter(is_tried).map(series).collect();
        sizes::forbidden_sizes(&mut all, &mut size_losses)?;
        all.iter_mut().for_each(renew_clock);
        let bugs = refusals::illegal_moves(&mut all, &sizes, &mut illegal)?;
        all.iter_mut().for_each(renew_clock);
        refusals::bad_input(&mut all, bugs, &mut bad_input)
    };
    let duels = || {
        two_players.map_or(Ok(Vec::new()), |mode| {
            wins::play(program, mode, transcripts, &sizes)
        })
    };
    let budget = COMPUTER_BUDGET
        .saturating_sub(spent)
        .max(COMPUTER_BUDGET / 3);
    let against_computer = || {
        let play = |mode| matches::play(program, mode, two_players, &sizes, budget);
        dialect.computer.mode().map(play).transpose()
    };
    let (matches, (games, tried)) = rayon::join(against_computer, || rayon::join(duels, trials));
    let (mut matches, mut games, ()) = (matches?, games?, tried?);

    if let Some(why) = blame::lost_track(&games, matches.as_ref()) {
        rulings.insert(Check::BoardSize, size_losses.ruling());
        // These two need only a first move. All else would rest on a dialect that does not hold.
        for check in Check::ALL {
            rulings.entry(check).or_insert_with(|| why.clone());
        }
        return Ok(Verdicts {
            rulings,
            computer: matches.map(|matches| matches.mode),
            was_slow: false,
        });
    }

    if let Some((finding, on_larger_boards)) = board::refused_move(program, main, &games, sizes[0])?
    {
        match on_larger_boards {
            true => size_losses.add(3 * sizes::SIZE_COST, finding),
            false => illegal.add(40, finding),
        }
    }
    rulings.insert(Check::BoardSize, size_losses.ruling());
    rulings.insert(Check::IllegalMoves, illegal.ruling());
    rulings.insert(Check::BadInput, bad_input.ruling());
    rulings.insert(Check::Modes, modes(dialect));
    if first_boards[2].is_some() || board::hides_stones(&games) {
        let games = matches.iter_mut().flat_map(|matches| &mut matches.games);
        games.for_each(|game| game.bout.stop_at_first_foul());
    }
    rulings.insert(
        Check::Board,
        board::judge(program, dialect, &games, first_boards)?,
    );

    let is_excused = match (&matches, two_players) {
        (Some(matches), Some(mode)) => blame::cross_check(&mut series(mode), matches, &mut games)?,
        (Some(matches), None) => matches
            .games
            .iter()
            .map(|g| g.bout.ending != Ending::Broke)
            .collect(),
        (None, _) => Vec::new(),
    };
    let (detection, computer) = rayon::join(
        || match (two_players, &matches) {
            (None, Some(matches)) => Ok(blame::wins_against_computer(matches)),
            _ => wins::judge(program, main, &games),
        },
        || match &matches {
            Some(matches) => blame::computer_rulings(
                program,
                matches,
                &is_excused,
                two_players.map(series),
                &games,
            ),
            None => Ok(blame::no_computer(&dialect.computer)),
        },
    );
    let detection = detection?;
    rulings.extend(
        [
            Check::ComputerLegal,
            Check::ComputerAnnounced,
            Check::ComputerSmart,
        ]
        .into_iter()
        .zip(computer?),
    );
    rulings.insert(
        Check::Result,
        blame::result(main, &games, matches.as_ref(), &detection),
    );
    rulings.insert(Check::WinDetection, detection);

    let stalled = games.iter().any(|game| game.duel.ending == Ending::Stalled);
    Ok(Verdicts {
        rulings,
        was_slow: stalled
            || matches
                .as_ref()
                .is_some_and(|m| m.was_cut_short && m.endless.is_none()),
        computer: matches.map(|matches| matches.mode),
    })
}

fn trial_series<'a>(program: &'a Program, mode: &'a Mode) -> Series<'a> {
    Series::new(program, mode, Clock::brisk(mode.pace, TRIAL_BUDGET))
}

/// What the series has learned stays, but no criterion is left without time by another.
fn renew_clock(series: &mut Series) {
    series.clock = Clock::brisk(series.mode.pace, TRIAL_BUDGET);
}

fn modes(dialect: &Dialect) -> Ruling {
    let mut losses = Losses::default();
    let hint = "Step 2 of the handout: offer a two-player game and a game against the computer.";
    match (&dialect.two_players, &dialect.computer) {
        (Offer::Missing(finding) | Offer::Broken(finding), _) | (_, Offer::Missing(finding)) => {
            losses.add(50, finding.clone().with_hint(hint));
        }
        _ => {}
    }
    losses.ruling()
}
