//! `computer-smart`: takes a win, blocks a loss, and beats three weak players.

use super::computer::at_answer;
use super::matches::{ENOUGH_TO_TELL, Match, Matches};
use super::proof::{Losses, at};
use crate::dialogue::RunError;
use crate::games::hex::{Board, Cell, Player};
use crate::judge::referee::play::bout::{Answer, Bout};
use crate::judge::referee::play::duel::Ending;
use crate::judge::referee::play::geometry::{route, winning_cells, with_stone};
use crate::judge::referee::play::opponent::Opponent;
use crate::judge::{Finding, Ruling};

/// Each of the five parts is worth this much.
const PART: f64 = 20.0;
/// The share of games that earns nothing against an opponent, and the share that earns all.
const GRADED: [(Opponent, f64, f64); 3] = [
    (Opponent::Random, 0.4, 0.75),
    (Opponent::LineBuilder, 0.0, 0.5),
    (Opponent::PathFinder, 0.0, 0.5),
];

/// A turn in which the computer had to play one of `cells`.
struct Chance<'a> {
    bout: &'a Bout,
    answer: &'a Answer,
    cells: Vec<Cell>,
}

/// `sees_win` says whether the program notices the win on a board. A computer that looks ahead
/// with a faulty search is not charged for the same fault again.
pub fn judge(
    matches: &Matches,
    mut sees_win: impl FnMut(&Board, Cell) -> Result<bool, RunError>,
) -> Result<Ruling, RunError> {
    let mode = &matches.mode;
    let (human, computer) = (mode.first, mode.first.opponent());
    let mut bouts = matches.games.iter().map(|game| &game.bout);
    if matches
        .games
        .iter()
        .all(|game| game.bout.answers.len() < ENOUGH_TO_TELL)
    {
        let summary = "No game against the computer lasted long enough to show how well it plays.";
        let breaks = matches.endless.is_some()
            || bouts.any(|bout| bout.ending == Ending::Broke || !bout.fouls.is_empty());
        return Ok(match breaks {
            true => Ruling::failed(vec![Finding::new(summary)]),
            false => Ruling::unknown(Finding::new(summary)),
        });
    }
    let (mut wins, mut blocks) = (Vec::new(), Vec::new());
    for Match { bout, .. } in &matches.games {
        for answer in &bout.answers {
            let chance = |cells| Chance {
                bout,
                answer,
                cells,
            };
            let own = winning_cells(&answer.before, computer);
            if !own.is_empty() {
                wins.push(chance(own));
            } else if let threat @ [_] = &winning_cells(&answer.before, human)[..] {
                blocks.push(chance(threat.to_vec()));
            }
        }
    }
    let mut losses = Losses::default();
    let tactics = [
        (
            wins,
            computer,
            "won at once on",
            "Before all else, try each empty cell and see whether it wins.",
        ),
        (
            blocks,
            human,
            "stopped a win only on",
            "If the user could win on some cell, play there.",
        ),
    ];
    for (chances, player, could, hint) in tactics {
        let mut lapses: Vec<&Chance> = chances
            .iter()
            .filter(|c| !c.cells.contains(&c.answer.cell))
            .collect();
        lapses.sort_by_key(|chance| chance.answer.turns);
        let taken = 1.0 - lapses.len() as f64 / chances.len() as f64;
        for Chance {
            bout,
            answer,
            cells,
        } in lapses
        {
            if sees_win(&with_stone(&answer.before, cells[0], player), cells[0])? {
                let [wanted, played] = [cells[0], answer.cell].map(|cell| mode.spelling.name(cell));
                let summary =
                    format!("The computer could have {could} {wanted}, and played {played}.");
                let finding = at_answer(bout, answer, mode, summary, cells, "The cell to play.");
                // Squared, since luck alone takes some chances.
                losses.add(cost(taken * taken).max(5), finding.with_hint(hint));
                break;
            }
        }
    }
    for (opponent, floor, target) in GRADED {
        let games = matches
            .games
            .iter()
            .filter(|game| game.opponent == opponent);
        let decided = games.filter_map(|game| Some((&game.bout, leader(&game.bout, computer)?)));
        let (won, lost): (Vec<_>, Vec<_>) = decided.partition(|&(_, leader)| leader == computer);
        let played = won.len() + lost.len();
        // Rounded down, so that a slow computer's few games cannot fail it by chance.
        let needed = (target * played as f64).floor() as usize;
        let shortest = lost
            .iter()
            .min_by_key(|(bout, _)| (bout.last.board.winner().is_none(), bout.last.turns.len()));
        if let Some((bout, _)) = shortest.filter(|_| won.len() < needed) {
            let summary = format!(
                "The computer beat {} in {} of {played} games; {needed} earn full marks. This is one of the others.",
                opponent.describe(),
                won.len(),
            );
            let path = bout.last.board.winning_path(human).unwrap_or_default();
            let finding = at(&bout.last, mode, summary, &path, "Where the game stopped.").with_hint(
                "Find the path that needs the fewest new stones, for both sides, and play on it.",
            );
            let share = won.len() as f64 / played as f64;
            losses.add(cost((share - floor) / (target - floor)).max(5), finding);
        }
    }
    Ok(losses.ruling())
}

/// The percentage lost by earning this share of one part, in steps of five.
fn cost(share: f64) -> u32 {
    (PART * (1.0 - share.clamp(0.0, 1.0)) / 5.0).round() as u32 * 5
}

/// The winner, or who was nearer to winning when a game broke off.
fn leader(bout: &Bout, computer: Player) -> Option<Player> {
    let board = &bout.last.board;
    let [own, theirs] = [computer, computer.opponent()].map(|player| route(board, player).missing);
    board.winner().or(match own <= theirs {
        _ if bout.answers.len() < ENOUGH_TO_TELL && bout.fouls.is_empty() => None,
        true => Some(computer),
        false => (own > theirs + 1).then_some(computer.opponent()),
    })
}
