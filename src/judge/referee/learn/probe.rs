//! Tests a guess at the dialect: types a few moves, and sees whether stones appear on their cells.

use crate::dialogue::{Program, RunError, Stop, Turn};
use crate::games::hex::{Cell, Size};
use crate::judge::referee::GivenDialect;
use crate::judge::referee::dialect::{Drawing, Kind, Layout, Mode, Screen, Setup, Spelling};
use crate::judge::referee::play::clock::{Clock, Run, text};
use crate::judge::referee::play::table::QUIET_CELLS;

const MARKS: [[char; 2]; 6] = [
    ['x', 'o'],
    ['x', '0'],
    ['r', 'b'],
    ['b', 'w'],
    ['\u{25cf}', '\u{25cb}'],
    ['#', '@'],
];
const MOVES: usize = 3;

/// A game in which at least the first move was taken.
#[derive(Clone, Debug)]
pub struct Found {
    pub lines: Vec<String>,
    /// Its kind is a guess unless `is_clear`, and its set-up is `lines` whatever the size.
    pub mode: Mode,
    /// Both sides were seen to move.
    pub is_clear: bool,
    /// Every typed move was seen to be taken.
    pub is_whole: bool,
    pub turns: Vec<Turn>,
}

pub enum Probed {
    Game(Box<Found>),
    Nothing(Vec<Turn>),
}

pub fn probe(
    program: &Program,
    clock: &mut Clock,
    given: &GivenDialect,
    lines: &[String],
    spelling: &Spelling,
) -> Result<Probed, RunError> {
    let mut run = Run::start(program, clock)?;
    run.send(lines, clock)?;
    let mut outputs = vec![text(run.turns())];
    let mut cells = Vec::new();
    while cells.len() < MOVES && run.stop() == Stop::Waiting {
        let all = outputs.concat();
        let latest = layouts(&all, given)
            .next()
            .and_then(|l| l.read(&all).boards.pop());
        let stones = latest.as_ref().map_or(0, Drawing::stone_count);
        // A computer that thinks long is troubled no more than it takes to see it move.
        if stones > cells.len() && !cells.is_empty() && run.slowest.as_millis() > 500 {
            break;
        }
        let is_free = |cell: &Cell| {
            let taken =
                |drawing: &Drawing| drawing.stone(*cell).or(drawing.stone(cell.transposed()));
            !cells.contains(cell) && latest.as_ref().and_then(taken).is_none()
        };
        let Some(cell) = QUIET_CELLS.into_iter().find(is_free) else {
            break;
        };
        outputs.push(run.send(&spelling.lines(cell), clock)?);
        cells.push(cell);
    }
    let plain = layouts(&outputs.concat(), given).collect::<Vec<_>>();
    // With numbers alone, a transposed board is just another spelling.
    let turned = (plain.iter().filter(|_| spelling.has_letters())).map(|&layout| Layout {
        transposed: true,
        ..layout
    });
    let found = plain.iter().copied().chain(turned).find_map(|layout| {
        let screens: Vec<Screen> = outputs.iter().map(|output| layout.read(output)).collect();
        interpret(&screens, &cells, layout, lines, spelling, &run)
    });
    Ok(match found {
        Some(found) => Probed::Game(Box::new(found)),
        None => Probed::Nothing(run.turns().to_vec()),
    })
}

/// The layouts under which `text` holds a board, likeliest first.
pub fn layouts<'a>(text: &'a str, given: &'a GivenDialect) -> impl Iterator<Item = Layout> + 'a {
    let empties = given.empty.into_iter().chain(Layout::empty_glyphs(text));
    empties.flat_map(|empty| {
        let given = given
            .marks
            .map(|marks| marks.map(|mark| mark.to_ascii_lowercase()));
        given.into_iter().chain(MARKS).map(move |marks| Layout {
            empty,
            marks,
            transposed: false,
        })
    })
}

fn interpret(
    screens: &[Screen],
    cells: &[Cell],
    layout: Layout,
    lines: &[String],
    spelling: &Spelling,
    run: &Run,
) -> Option<Found> {
    let (opening, replies) = screens.split_first()?;
    let boards = || replies.iter().flat_map(|screen| &screen.boards);
    let owner = |cell: Cell| boards().find_map(|drawing| drawing.stone(cell));
    let first = owner(*cells.first()?)?;
    let fullest = boards().max_by_key(|drawing| drawing.stone_count())?;
    let side = match fullest.has_side(8) {
        true => 8,
        false => fullest.width.max(fullest.height()),
    };
    let size = Size::new(side.try_into().ok()?).ok()?;
    // Stones are counted, not placed, since a faulty parser may put a typed one anywhere.
    let surplus = |(made, screen): (usize, &Screen)| {
        let counts = screen.boards.iter().map(Drawing::stone_count);
        counts.max().unwrap_or(0) > made
    };
    let is_computer = boards().any(|drawing| {
        let strangers = size
            .cells()
            .filter(|c| !cells.contains(c) && drawing.stone(*c).is_some());
        strangers.count() > cells.iter().filter(|&&c| owner(c).is_none()).count()
    }) || replies
        .iter()
        .zip(1..)
        .map(|(s, made)| (made, s))
        .any(surplus);
    let second = cells.get(1).and_then(|&cell| owner(cell));
    let alternates = second == Some(first.opponent());
    let (stones_at_start, counts) = (stones(opening), replies.iter().map(stones));
    let shown_at_once = |(screen, &cell): (&Screen, &Cell)| {
        screen
            .boards
            .iter()
            .any(|board| board.stone(cell).is_some())
    };
    let draws_late = match is_computer {
        // A computer's stone that is one board behind leaves an odd count, and a bare start.
        true => counts.clone().nth(1) == Some(3) && stones(&replies[0]) == 1,
        false => !replies.iter().zip(cells).all(shown_at_once),
    };
    let first_count = counts.clone().next().unwrap_or(0);
    let hides_opening = stones_at_start == 0 && first_count == 3;
    let ordinary = replies
        .iter()
        .take(replies.len() - usize::from(run.stop() != Stop::Waiting));
    let ordinary = ordinary.flat_map(Screen::shapes);
    let mode = Mode {
        kind: if is_computer {
            Kind::Computer
        } else {
            Kind::TwoPlayers
        },
        setup: Setup::fixed(lines),
        spelling: spelling.clone(),
        layout,
        size,
        first,
        computer_opens: is_computer && (stones_at_start > 0 || hides_opening),
        draws_late,
        early_capitals: boards().next().is_some_and(Drawing::has_capitals),
        ordinary: ordinary.collect(),
        prompts: prompts(replies),
        pace: run.slowest,
        is_costly: false,
    };
    let needed = cells.len() - usize::from(draws_late && cells.len() > 1);
    Some(Found {
        lines: lines.to_vec(),
        mode,
        is_clear: is_computer || alternates,
        is_whole: cells[..needed].iter().all(|&cell| owner(cell).is_some()),
        turns: run.turns().to_vec(),
    })
}

/// The stones on the last board of `screen`.
fn stones(screen: &Screen) -> usize {
    screen.boards.last().map_or(0, Drawing::stone_count)
}

/// The last lines that differ between asking the first typist and asking the second.
fn prompts(replies: &[Screen]) -> [String; 2] {
    let [to_second, to_first, ..] = replies else {
        return Default::default();
    };
    let mut pairs = to_first
        .lines
        .iter()
        .rev()
        .zip(to_second.lines.iter().rev());
    let differing = pairs.find(|(first, second)| first != second);
    differing.map_or_else(Default::default, |(first, second)| {
        [first.clone(), second.clone()]
    })
}
