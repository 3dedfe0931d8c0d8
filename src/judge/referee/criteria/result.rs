//! `result`: the end of a game names the winner and capitalises the path.

use std::collections::BTreeSet;

use super::proof::{Losses, at};
use crate::games::hex::{Board, Cell, Player};
use crate::judge::referee::dialect::words::{is_letter, is_number, mentions, tokens};
use crate::judge::referee::dialect::{Drawing, Kind, Mode};
use crate::judge::referee::play::duel::Moment;
use crate::judge::{Finding, Ruling};

const COMPUTER_WORDS: [&str; 10] = [
    "computer",
    "ai",
    "bot",
    "cpu",
    "pc",
    "machine",
    "i",
    "bilgisayar",
    "opponent",
    "robot",
];
const HUMAN_WORDS: [&str; 4] = ["you-win", "user", "player", "human"];
const ORDINALS: [[&str; 3]; 2] = [["1", "one", "first"], ["2", "two", "second"]];
/// With one of these, a message may rightly name the loser.
const LOSING_WORDS: &str = "los defeat beat sorry kaybe perd verl";

/// A game that the program ended when the rules say so.
pub struct Win<'a> {
    pub mode: &'a Mode,
    pub moment: &'a Moment,
    pub winner: Player,
    /// A fault in the search for a win cannot have misled the capitals.
    pub is_plain: bool,
}

pub fn judge(mut wins: Vec<Win>, fallback: Ruling) -> Ruling {
    if wins.is_empty() {
        return fallback;
    }
    wins.sort_by_key(|win| (win.mode.kind == Kind::Computer, win.moment.moves.len()));
    let mut losses = Losses::default();
    if let Some(finding) = wins.iter().find_map(|win| naming(win, &wins)) {
        losses.add(50, finding);
    }
    if let Some(win) = wins.iter().find(|win| win.moment.reply.stop.is_abnormal()) {
        let summary = format!(
            "After it showed the result, the program {}.",
            win.moment.reply.stop.describe()
        );
        let hint =
            "Look for a write outside an array, or a function that ends without its `return`.";
        losses.add(25, finding(win, summary, hint));
    }
    let plain = || wins.iter().filter(|win| win.is_plain);
    if let Some((cost, finding)) = plain().find_map(capitals) {
        let always = plain().all(|win| capitals(win).is_some());
        losses.add(if always { cost } else { cost.min(25) }, finding);
    }
    losses.ruling()
}

fn finding(win: &Win, summary: String, hint: &str) -> Finding {
    let path = win
        .moment
        .board
        .winning_path(win.winner)
        .unwrap_or_default();
    at(win.moment, win.mode, summary, &path, "A winning path.").with_hint(hint)
}

/// The tokens of each closing line, without the cells and counts that vary from game to game.
fn closing(win: &Win) -> Vec<Vec<String>> {
    let line = |line: &String| {
        let mut kept: Vec<String> = Vec::new();
        let all = tokens(line);
        for (index, token) in all.iter().enumerate() {
            let is_column =
                |token: &String| is_letter(token) && ("a"..="m").contains(&token.as_str());
            let is_cell =
                |at: usize| is_column(&all[at]) && all.get(at + 1).is_some_and(|t| is_number(t));
            let is_count = is_number(token) && !["0", "1", "2"].contains(&token.as_str());
            let next_wins = all[index + 1..]
                .iter()
                .take(3)
                .any(|t| t.starts_with("win") || t == "won");
            if token == "you" && next_wins {
                kept.push("you-win".to_owned());
            } else if !(is_count || is_cell(index) || (index > 0 && is_cell(index - 1))) {
                kept.push(token.clone());
            }
        }
        kept
    };
    win.moment.reply.news.iter().map(line).collect()
}

/// Every token by which the program may mean `player`.
fn names_of(player: Player, mode: &Mode) -> BTreeSet<String> {
    let mut names = BTreeSet::from([mode.mark(player).to_string()]);
    let place = usize::from(player != mode.first);
    let usual: Vec<&str> = match mode.kind {
        Kind::Computer if place == 0 => [&HUMAN_WORDS[..], &ORDINALS.concat()].concat(),
        Kind::Computer => [&COMPUTER_WORDS[..], &ORDINALS.concat()].concat(),
        Kind::TwoPlayers => {
            let [own, other] = [place, 1 - place].map(|place| tokens(&mode.prompts[place]));
            names.extend(own.iter().filter(|token| !other.contains(token)).cloned());
            // Unless the prompts number the players, x may be player 1 even when it moves second.
            let is_numbered = names.contains("1") || names.contains("2");
            let by_mark = if is_numbered {
                place
            } else {
                usize::from(mode.mark(player) == 'o')
            };
            [ORDINALS[place], ORDINALS[by_mark]].concat()
        }
    };
    names.extend(usual.into_iter().map(String::from));
    names
}

fn naming(win: &Win, all: &[Win]) -> Option<Finding> {
    let mode = win.mode;
    let who = match mode.kind {
        Kind::Computer if win.winner == mode.first => {
            format!("The user ({})", mode.mark(win.winner))
        }
        Kind::Computer => format!("The computer ({})", mode.mark(win.winner)),
        Kind::TwoPlayers => format!("Player {}", mode.mark(win.winner)),
    };
    let hint = "Step 7 of the handout: print who won.";
    let [winner, mut loser] =
        [win.winner, win.winner.opponent()].map(|player| names_of(player, mode));
    let names = |lines: &[Vec<String>], names: &BTreeSet<String>| {
        lines.iter().flatten().any(|token| names.contains(token))
    };
    let own = closing(win);
    let other = all
        .iter()
        .find(|other| other.mode.kind == mode.kind && other.winner != win.winner);
    let theirs = other.map(closing).unwrap_or_default();
    // What both endings say, such as a menu, names nobody.
    let telling: Vec<Vec<String>> = own
        .iter()
        .filter(|line| !theirs.contains(line))
        .cloned()
        .collect();
    let names_only_winner = names(&own, &winner) && !names(&own, &loser);
    // "Red player wins" does not name the user: a word is evidence only if the endings differ in it.
    if mode.kind == Kind::Computer {
        let is_telling =
            |name: &String| other.is_some() && theirs.iter().flatten().all(|token| token != name);
        loser.retain(|name| {
            *name == mode.mark(win.winner.opponent()).to_string() || is_telling(name)
        });
    }
    let may_name_loser = mentions(&win.moment.reply.news, LOSING_WORDS);
    let summary = if own.is_empty() {
        format!("{who} wins this game, and the program does not say who won.")
    } else if telling.is_empty() && own.len() == theirs.len() {
        // Blame the game whose winner the shared message does not name.
        if names_only_winner {
            return None;
        }
        format!(
            "{who} wins this game, and the program says just what it says when the other side wins."
        )
    } else if names(&telling, &loser) && !names(&telling, &winner) && !may_name_loser {
        format!("{who} wins this game, and the program names the other side.")
    } else {
        return None;
    };
    Some(finding(win, summary, hint))
}

/// What is wrong with the capitals, and the percentage that it costs.
fn capitals(win: &Win) -> Option<(u32, Finding)> {
    let boards = win.moment.reply.boards.iter();
    let faults: Option<Vec<_>> = boards.map(|drawing| fault(drawing, win)).collect();
    let (cost, what) = (faults?.into_iter().min()).unwrap_or((50, "no final board is drawn"));
    let summary = format!("{} wins this game, but {what}.", win.mode.mark(win.winner));
    let hint = "Draw the last board with the winning path in capitals, and all stones that are not connected to it in lower case.";
    Some((cost, finding(win, summary, hint)))
}

fn fault(drawing: &Drawing, win: &Win) -> Option<(u32, &'static str)> {
    let (board, winner) = (&win.moment.board, win.winner);
    // A board that is drawn wrongly all game is another criterion's concern.
    if !drawing.is_square() {
        return None;
    }
    let capitals: Vec<Cell> = board
        .size()
        .cells()
        .filter(|&cell| drawing.is_capital(cell))
        .collect();
    let mut marked = Board::new(board.size());
    for &cell in capitals
        .iter()
        .filter(|&&cell| board.stone(cell) == Some(winner))
    {
        marked.set(cell, Some(winner));
    }
    let group = board.group(*board.winning_path(winner)?.first()?);
    let is_losers = |&cell: &Cell| board.stone(cell) == Some(winner.opponent());
    if capitals.is_empty() {
        Some((50, "the path is not in capitals"))
    } else if capitals.len() == drawing.stone_count() && capitals.iter().any(is_losers) {
        Some((
            40,
            "every stone is a capital, so the path does not stand out",
        ))
    } else if marked.winning_path(winner).is_none() {
        Some((
            30,
            "the capitals do not form a whole path from side to side",
        ))
    } else if capitals.iter().any(|cell| !group.contains(cell)) {
        Some((
            25,
            "cells that are not connected to the path are in capitals too",
        ))
    } else {
        None
    }
}
