//! `board`, and the legal moves that a program refuses.

use super::proof::{Losses, at, at_last_move, last_move};
use super::wins::{Game, shrunk};
use crate::dialogue::{Program, RunError};
use crate::games::hex::Size;
use crate::judge::referee::dialect::{Dialect, Kind, Mode};
use crate::judge::referee::play::duel::{Duel, Ending, Moment};
use crate::judge::referee::play::table::{QUIET_CELLS, Series, quiet_cell};
use crate::judge::{Finding, Ruling};

/// What the first board and the first move show.
pub fn first_boards(
    series: &mut Series,
    losses: &mut [Option<Finding>; 3],
) -> Result<(), RunError> {
    let mode = series.mode;
    let [at_start, late, wrong] = losses;
    let game = mode.kind.describe();
    let mut table = series.open(mode.size)?;
    if table.opening.boards.is_empty() {
        let summary = format!("The {game} asks for a move before it has drawn the board.");
        let finding = Finding::in_dialogue(summary, table.turns());
        at_start
            .get_or_insert(finding.with_hint("Step 3 of the handout: display the initial board."));
    }
    if mode.kind == Kind::Computer && !mode.draws_late {
        return Ok(());
    }
    let start = table.start();
    let cell = quiet_cell(&start).unwrap_or(QUIET_CELLS[0]);
    let drawn = table.place(&mode.spelling.lines(cell), cell, &start)?;
    let complain = |slot: &mut Option<Finding>, summary: String, hint: &str| {
        slot.get_or_insert(Finding::in_dialogue(summary, table.turns()).with_hint(hint));
    };
    let name = mode.spelling.name(cell);
    match drawn {
        _ if mode.kind == Kind::Computer => complain(
            late,
            "The computer's stone is not on the board when the next move is asked for.".to_owned(),
            "Step 5 of the handout: draw the board again after the computer's move.",
        ),
        Some(board) if !board.is_square() => complain(
            wrong,
            format!(
                "The {} board is drawn with {} rows and {} columns.",
                mode.size,
                board.height(),
                board.width
            ),
            "Check the bounds of both loops that draw the board.",
        ),
        Some(board) if board.first_label.is_some() && mode.layout.transposed => complain(
            wrong,
            format!("The stone for `{name}` is drawn with its row and column exchanged."),
            "The letter is the column and the number is the row.",
        ),
        Some(board)
            if board.first_label == Some(1 - mode.spelling.first_row())
                && mode.spelling.has_letters() =>
        {
            complain(
                wrong,
                format!("The stone for `{name}` is drawn in a row with another number."),
                "Rows are numbered from 1, and arrays from 0.",
            )
        }
        _ => {}
    }
    Ok(())
}

pub fn judge(
    program: &Program,
    dialect: &Dialect,
    games: &[Game],
    first_boards: [Option<Finding>; 3],
) -> Result<Ruling, RunError> {
    let mode = dialect.main();
    let [at_start, mut late, mut wrong] = first_boards;
    for (slot, is_drawn) in [(&mut late, false), (&mut wrong, true)] {
        let fault = |moment: &&Moment| moment.reply.boards.is_empty() != is_drawn;
        let misdrawn = games.iter().filter_map(|game| game.duel.misdrawn.as_ref());
        if let Some(found) = misdrawn
            .filter(fault)
            .min_by_key(|moment| moment.moves.len())
        {
            let same = |duel: Duel| duel.misdrawn.filter(|moment| fault(&moment));
            slot.get_or_insert(misdrawn_finding(&shrunk(program, mode, found, same)?, mode));
        }
    }
    let mut losses = Losses::default();
    for (cost, finding) in [(30, at_start), (35, late), (35, wrong)] {
        finding
            .into_iter()
            .for_each(|finding| losses.add(cost, finding));
    }
    Ok(losses.ruling())
}

/// Whether boards went wrong in games that the program nonetheless followed to the right end.
pub fn hides_stones(games: &[Game]) -> bool {
    let mut won = games.iter().filter(|game| game.duel.ending == Ending::Won);
    won.any(|game| {
        game.duel
            .misdrawn
            .as_ref()
            .is_some_and(|moment| !moment.reply.boards.is_empty())
    })
}

fn misdrawn_finding(moment: &Moment, mode: &Mode) -> Finding {
    let (cell, size) = (last_move(moment, mode), moment.board.size());
    let Some(drawing) = moment.reply.boards.last() else {
        let summary = format!("After the move {cell} no whole board is drawn.");
        let hint = "Draw the board after every move, by either player.";
        return at_last_move(moment, mode, summary).with_hint(hint);
    };
    let summary =
        format!("After the move {cell} the {size} board does not show the moves that were made.");
    let caption = "The right position. The marked cells are drawn wrongly.";
    at(
        moment,
        mode,
        summary,
        &drawing.differences(&moment.board),
        caption,
    )
    .with_hint(
        "Check how the move becomes a row and a column, and that nothing else writes to the board.",
    )
}

/// A legal move that was refused, and whether that happens only on sizes above the smallest.
pub fn refused_move(
    program: &Program,
    mode: &Mode,
    games: &[Game],
    smallest: Size,
) -> Result<Option<(Finding, bool)>, RunError> {
    let refused = games
        .iter()
        .filter(|game| game.duel.ending == Ending::Refused);
    let moments = refused.map(|game| &game.duel.last);
    let Some(found) = moments.min_by_key(|moment| (moment.board.size(), moment.moves.len())) else {
        return Ok(None);
    };
    let same = |duel: Duel| (duel.ending == Ending::Refused).then_some(duel.last);
    let moment = shrunk(program, mode, found, same)?;
    let (cell, size) = (last_move(&moment, mode), moment.board.size());
    let summary =
        format!("{cell} is an empty cell of this {size} board, but the move was not taken.");
    let finding = at_last_move(&moment, mode, summary)
        .with_hint("The first and last rows and columns are part of the board, on every size.");
    Ok(Some((finding, size > smallest)))
}
