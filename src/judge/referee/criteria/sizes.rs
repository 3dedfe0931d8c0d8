//! `board-size` and `move-format`: which sizes work, which are refused, and the handout's moves.

use super::proof::Losses;
use crate::dialogue::{RunError, Stop, Turn};
use crate::games::hex::{Cell, Size};
use crate::judge::referee::play::clock::Run;
use crate::judge::referee::play::table::{Series, quiet_cell};
use crate::judge::{Finding, Ruling};

pub const SIZE_COST: u32 = 10;
const ACCEPTED_COST: u32 = 15;

/// The sizes on which a first move is taken.
pub fn working_sizes(series: &mut Series, losses: &mut Losses) -> Result<Vec<Size>, RunError> {
    let mode = series.mode;
    let mut working = Vec::new();
    for size in Size::all() {
        if size == mode.size || series.clock.is_out() {
            working.push(size);
            continue;
        }
        let mut table = series.open(size)?;
        let (start, asked) = (table.start(), table.turns().len());
        let cell = quiet_cell(&start).expect("a new board has room");
        let drawn = table.place(&mode.spelling.lines(cell), cell, &start)?;
        let was_drawn = !table.opening.boards.is_empty();
        if drawn.is_some_and(|board| board.has_side(size.get()))
            || (was_drawn && table.stop().is_stall())
        {
            working.push(size);
            continue;
        }
        let (summary, turns) = match was_drawn {
            true => (
                format!(
                    "On the {size} board the first move was not shown: the program {}.",
                    table.stop().describe()
                ),
                table.turns(),
            ),
            false => {
                let is_calm = |turn: &&Turn| !turn.stop.is_abnormal();
                let calm = table.turns()[..asked].iter().take_while(is_calm).count();
                let refusal = mode.setup.last_size_line().map_or(asked, |line| line + 2);
                let shown = if calm < asked {
                    refusal.min(asked)
                } else {
                    asked
                };
                (
                    format!("The program does not give a {size} board."),
                    &table.turns()[..shown],
                )
            }
        };
        let hint = "The handout asks for every size from 6x6 to 12x12, both ends included.";
        losses.add(
            SIZE_COST,
            Finding::in_dialogue(summary, turns).with_hint(hint),
        );
    }
    Ok(working)
}

/// Checks that the sizes just outside the range are refused, in each of the games and every time.
pub fn forbidden_sizes(all: &mut [Series], losses: &mut Losses) -> Result<(), RunError> {
    let [small, large] = [Size::MIN - 1, Size::MAX + 1];
    let (mut at_once, mut later) = (Vec::new(), Vec::new());
    for sides in [[small, small, large], [large, large, small]] {
        for series in all.iter_mut() {
            match first_accepted(series, &sides)? {
                Some((0, finding)) => {
                    let hint =
                        "Check the size before using it, and ask again unless it is from 6 to 12.";
                    losses.add(ACCEPTED_COST, finding.with_hint(hint));
                    at_once.push(sides[0]);
                    break;
                }
                Some((refusals, finding)) => later.push((sides[refusals], finding)),
                None => {}
            }
        }
    }
    if let Some((_, finding)) = later.into_iter().find(|(side, _)| !at_once.contains(side)) {
        let hint = "A size that is typed again needs the whole check again: use `while`, not `if`.";
        losses.add(ACCEPTED_COST, finding.with_hint(hint));
    }
    Ok(())
}

/// Asks for each of `sides` in one run, until one is not refused. Returns its place among them.
fn first_accepted(series: &mut Series, sides: &[u8]) -> Result<Option<(usize, Finding)>, RunError> {
    let setup = &series.mode.setup;
    let Some(size_line) = setup.first_size_line().filter(|_| !series.clock.is_out()) else {
        return Ok(None);
    };
    let usual = series.usual_setup()?;
    let mut run = Run::start(series.program, &mut series.clock)?;
    for (refusals, &side) in sides.iter().enumerate() {
        let from = if refusals == 0 { 0 } else { size_line };
        match ask_for(side, from, &mut run, series, &usual)? {
            Response::Refused => {}
            // After a refusal our lines may have met another question, where a flood proves nothing.
            Response::Broke(Stop::Exceeded(_)) | Response::WentOnSilently if refusals > 0 => break,
            Response::Harmless => break,
            response => {
                let outcome = match response {
                    Response::Broke(stop) => stop.describe(),
                    Response::WentOnSilently => "went on to the game without a word".to_owned(),
                    _ => "drew a board of that size".to_owned(),
                };
                let when = if refusals > 0 {
                    " after a size that it refused"
                } else {
                    ""
                };
                let summary =
                    format!("Asked for a {side}x{side} board{when}, the program {outcome}.");
                return Ok(Some((refusals, Finding::in_dialogue(summary, run.turns()))));
            }
        }
    }
    Ok(None)
}

/// What a program does when it is asked for a forbidden size.
enum Response {
    /// It asks again.
    Refused,
    /// It leaves, or says so and takes another size.
    Harmless,
    Drew,
    WentOnSilently,
    Broke(Stop),
}

/// Types the set-up for `side` from line `from` on, for as long as the replies are the `usual` ones.
fn ask_for(
    side: u8,
    from: usize,
    run: &mut Run,
    series: &mut Series,
    usual: &[Vec<String>],
) -> Result<Response, RunError> {
    let mode = series.mode;
    let lines = mode.setup.lines(side);
    let mut is_silent = true;
    for (index, (line, expected)) in lines
        .iter()
        .zip(usual.iter().skip(1))
        .enumerate()
        .skip(from)
    {
        let output = run.send(std::slice::from_ref(line), &mut series.clock)?;
        let screen = mode.layout.read(&output);
        let said = screen.shapes();
        let carries_on = said == *expected || (said.ends_with(expected) && !expected.is_empty());
        is_silent &= said == *expected;
        if (screen.boards.iter()).any(|board| board.is_square() && board.has_side(side)) {
            return Ok(Response::Drew);
        }
        match run.stop() {
            stop if stop.is_abnormal() && !stop.is_stall() => return Ok(Response::Broke(stop)),
            Stop::Waiting if carries_on => {}
            Stop::Waiting if screen.boards.is_empty() => return Ok(Response::Refused),
            _ => break,
        }
        if index + 1 == lines.len() && is_silent && !output.trim().is_empty() {
            return Ok(Response::WentOnSilently);
        }
    }
    Ok(Response::Harmless)
}

/// Types the handout's `A 1` and `C 10`. Sizes whose rows cannot be typed at all leave `sizes`.
pub fn move_format(series: &mut Series, sizes: &mut Vec<Size>) -> Result<Ruling, RunError> {
    let mode = series.mode;
    let top = mode.spelling.first_row();
    // 11x11 by choice, where row 10 is no edge and the board does not fill a 12x12 array.
    let large = (sizes.iter().copied().filter(|size| size.get() > 10 - top))
        .min_by_key(|size| size.get().abs_diff(11));
    let examples = [
        ("A 1", Cell::new(0, 1 - top), Some(mode.size)),
        ("C 10", Cell::new(2, 10 - top), large),
    ];
    let mut losses = Losses::default();
    for (example, cell, size) in examples {
        let Some(size) = size else { continue };
        let mut attempt = |lines: &[String]| {
            let mut table = series.open(size)?;
            let start = table.start();
            let is_taken =
                start.stone(cell).is_some() || table.place(lines, cell, &start)?.is_some();
            Ok::<_, RunError>((is_taken || table.stop().is_stall(), table.turns().to_vec()))
        };
        let (is_taken, turns) = attempt(&mode.spelling.instead(example))?;
        if is_taken {
            continue;
        }
        let own = mode.spelling.name(cell);
        let is_own = mode.spelling.lines(cell) == mode.spelling.instead(example);
        let takes_own = !is_own && attempt(&mode.spelling.lines(cell))?.0;
        let hint = match (takes_own, size.get() >= 10) {
            (true, _) => format!(
                "The program takes `{own}`. The handout asks for a capital, a space and a number."
            ),
            (false, true) if example == "C 10" => {
                sizes.retain(|size| size.get() < 10);
                "A row number can have two digits.".to_owned()
            }
            // The cell itself is at fault, which the games will show.
            (false, _) if is_own => continue,
            (false, _) => "The handout asks for a capital, a space and a number.".to_owned(),
        };
        let summary = format!("The handout's move `{example}` did not put a stone on that cell.");
        losses.add(50, Finding::in_dialogue(summary, &turns).with_hint(hint));
    }
    Ok(losses.ruling())
}
