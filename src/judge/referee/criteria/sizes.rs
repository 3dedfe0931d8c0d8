//! `board-size` and `move-format`: which sizes work, which are refused, and the handout's moves.

use super::proof::Losses;
use crate::dialogue::{RunError, Stop, Turn};
use crate::games::hex::{Cell, Size};
use crate::judge::referee::dialect::words;
use crate::judge::referee::play::clock::{Run, is_stall, text};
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
            || (was_drawn && is_stall(table.stop()))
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

/// Checks that the sizes just outside the range are refused, in each of the games.
pub fn forbidden_sizes(all: &mut [Series], losses: &mut Losses) -> Result<(), RunError> {
    for side in [Size::MIN - 1, Size::MAX + 1] {
        for series in all.iter_mut() {
            if let Some(finding) = accepts(series, side)? {
                let hint =
                    "Check the size before using it, and ask again unless it is from 6 to 12.";
                losses.add(ACCEPTED_COST, finding.with_hint(hint));
                break;
            }
        }
    }
    Ok(())
}

fn accepts(series: &mut Series, side: u8) -> Result<Option<Finding>, RunError> {
    let mode = series.mode;
    if mode.setup.last_size_line().is_none() || series.clock.is_out() {
        return Ok(None);
    }
    let usual = series.open(mode.size)?.turns().to_vec();
    let shapes = |turn: &Turn| -> Vec<String> {
        let lines = mode.layout.read(&text(std::slice::from_ref(turn))).lines;
        lines.iter().map(|line| words::shape(line)).collect()
    };
    let mut run = Run::start(series.program, &mut series.clock)?;
    let lines = mode.setup.lines(side);
    let mut has_warned = false;
    for (index, (line, expected)) in lines.iter().zip(usual.iter().skip(1)).enumerate() {
        let output = run.send(std::slice::from_ref(line), &mut series.clock)?;
        let boards = mode.layout.read(&output).boards;
        let (said, expected) = (
            run.turns().last().map(shapes).unwrap_or_default(),
            shapes(expected),
        );
        let carries_on = said == expected || (said.ends_with(&expected) && !expected.is_empty());
        has_warned |= said != expected;
        let outcome = if boards
            .iter()
            .any(|board| board.is_square() && board.has_side(side))
        {
            "drew a board of that size".to_owned()
        } else if run.stop().is_abnormal() && !is_stall(run.stop()) {
            run.stop().describe()
        } else if run.stop() != Stop::Waiting || !carries_on {
            break;
        } else if index + 1 == lines.len() && !has_warned && !output.trim().is_empty() {
            "went on to the game without a word".to_owned()
        } else {
            continue;
        };
        let summary = format!("Asked for a {side}x{side} board, the program {outcome}.");
        return Ok(Some(Finding::in_dialogue(summary, run.turns())));
    }
    Ok(None)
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
            Ok::<_, RunError>((is_taken || is_stall(table.stop()), table.turns().to_vec()))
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
