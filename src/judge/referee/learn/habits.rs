//! What is learned once a game can be started: the size answer, the column letters and the sides.

use std::time::Duration;

use crate::dialogue::{Program, RunError};
use crate::games::hex::{Cell, Player, Size};
use crate::judge::referee::dialect::{Mode, Setup};
use crate::judge::referee::play::clock::Clock;
use crate::judge::referee::play::duel::{Ending, duel};
use crate::judge::referee::play::script::Script;
use crate::judge::referee::play::table::{Series, quiet_cell};

const BUDGET: Duration = Duration::from_secs(4);

fn series<'a>(program: &'a Program, mode: &'a Mode) -> Series<'a> {
    Series::new(program, mode, Clock::brisk(mode.pace, BUDGET))
}

/// Finds the answer that sets the size, by changing it and watching the board.
pub fn learn_size(
    program: &Program,
    mode: &mut Mode,
    given: Option<&Setup>,
) -> Result<(), RunError> {
    let lines = mode.setup.lines(mode.size.get());
    let given = given.filter(|setup| setup.lines(mode.size.get()) == lines);
    let mut readings: Vec<Setup> = given.into_iter().cloned().collect();
    readings.extend(Setup::readings(&lines, mode.size));
    let mut clock = Clock::brisk(mode.pace, BUDGET);
    let mut gives = |setup: &Setup, size: Size| {
        let trial = Mode {
            setup: setup.clone(),
            ..mode.clone()
        };
        let mut series = Series::new(program, &trial, clock.clone());
        let is_given = !clock.is_out() && draws(&mut series, size)?;
        clock = series.clock;
        Ok::<_, RunError>(is_given)
    };
    let others = [7, 9, 8, 10]
        .into_iter()
        .filter_map(|side| Size::new(side).ok());
    let others: Vec<Size> = others.filter(|&size| size != mode.size).collect();
    let found = 'found: {
        for (&size, setup) in others
            .iter()
            .flat_map(|size| readings.iter().map(move |setup| (size, setup)))
        {
            if gives(setup, size)? {
                break 'found Some(setup.clone());
            }
        }
        for setup in Setup::rewritings(&lines) {
            if gives(&setup, others[0])? && gives(&setup, others[1])? && gives(&setup, mode.size)? {
                break 'found Some(setup);
            }
        }
        // No other size works, though one seems to be asked for.
        readings.into_iter().next().filter(|_| lines.len() > 1)
    };
    mode.setup = found.unwrap_or(Setup::fixed(&lines));
    Ok(())
}

/// Whether a board of `size` is drawn, at the start or after a move.
fn draws(series: &mut Series, size: Size) -> Result<bool, RunError> {
    let mut table = series.open(size)?;
    let mut boards = table.opening.boards.clone();
    if boards.is_empty()
        && let Some(cell) = quiet_cell(&table.start())
    {
        boards = table.play(cell)?.boards;
    }
    Ok(boards.iter().any(|board| board.has_side(size.get())))
}

/// Whether the column after H is called J.
pub fn skips_i(program: &Program, mode: &Mode) -> Result<bool, RunError> {
    let (size, cell) = (Size::new(10).expect("10 is allowed"), Cell::new(8, 2));
    let mut series = series(program, mode);
    for skips_i in [false, true] {
        let mut spelling = mode.spelling.clone();
        spelling.skips_i = skips_i;
        let mut table = series.open(size)?;
        let start = table.start();
        if table.place(&spelling.lines(cell), cell, &start)?.is_some() {
            return Ok(skips_i);
        }
    }
    Ok(false)
}

/// Whether moves that touch no other stone take the program ten times the usual CPU time.
pub fn is_costly(program: &Program, mode: &Mode) -> Result<bool, RunError> {
    const COSTLY: Duration = Duration::from_millis(30);
    let apart = |colour| {
        mode.size
            .cells()
            .filter(move |cell| (cell.column + 2 * cell.row) % 3 == colour)
    };
    let script = Script {
        size: mode.size,
        hero: mode.first,
        stones: apart(0).collect(),
        others: apart(1).collect(),
    };
    let allowance = Clock::brisk(mode.pace, BUDGET).allowance;
    let mut series = Series::new(program, mode, Clock::new(allowance, COSTLY));
    let played = duel(&mut series, &script)?;
    Ok(series.clock.is_out() && played.is_some_and(|duel| duel.ending != Ending::Stalled))
}

/// Whether straight lines win between the other sides than `mode` assumes, for most of the players.
pub fn has_other_sides(program: &Program, mode: &Mode) -> Result<bool, RunError> {
    let exchanged = mode.with_sides_exchanged();
    let mut both = [series(program, mode), series(program, &exchanged)];
    let other_parity = Size::new(mode.size.get() - 1)
        .ok()
        .filter(|_| mode.setup.last_size_line().is_some());
    for size in [Some(mode.size), other_parity].into_iter().flatten() {
        let mut wins = [0; 2];
        for (series, wins) in both.iter_mut().zip(&mut wins) {
            for hero in Player::BOTH {
                let played = duel(series, &Script::line(size, hero))?;
                *wins += u8::from(played.is_some_and(|duel| duel.ending == Ending::Won));
            }
            if *wins == 2 {
                break;
            }
        }
        if wins[0] != wins[1] {
            return Ok(wins[1] > wins[0]);
        }
    }
    Ok(false)
}
