//! One finding: what went wrong, how to see it, and what to try.

use super::{
    BOLD, DIM, ORDINARY_LENGTH, TYPED, board, difference, first_chars, indented, lines, wrapped,
};
use crate::judge::{Exchange, Finding};
use crate::report::words::{last_turns, one_line, typed_line};

pub fn render(finding: &Finding) -> String {
    let summary = wrapped(&finding.summary);
    let mut blocks = vec![lines(
        summary.lines().map(|line| format!("{BOLD}{line}{BOLD:#}")),
    )];
    if let Some(place) = &finding.location {
        let (file, text) = (one_line(&place.file), one_line(place.text.trim()));
        blocks.push(format!("{file}:{}:\n    {text}", place.line));
    }
    blocks.extend(finding.typed.as_deref().map(what_to_type));
    match &finding.difference {
        Some(found) => blocks.push(difference::render(found)),
        // A drawn board already tells what came before the last turn.
        None if finding.hex_board.is_some() => blocks.extend(dialogue_end(&finding.dialogue, 8)),
        None => blocks.extend(dialogue_end(&finding.dialogue, 24)),
    }
    blocks.extend(finding.hex_board.as_ref().map(board::render));
    let hint = (finding.hint.as_ref()).map(|hint| wrapped(&format!("Hint: {hint}")));
    let replay = (finding.replay.as_ref())
        .map(|command| format!("{DIM}See it again:{DIM:#} {}", one_line(command)));
    let advice = lines(hint.into_iter().chain(replay));
    blocks.extend((!advice.is_empty()).then_some(advice));
    blocks.join("\n\n")
}

/// A whole game is too long for a line each, so its inputs share lines, with a bar between them.
fn what_to_type(typed: &[String]) -> String {
    const WIDTH: usize = 70;
    const MOST_ON_THEIR_OWN_LINES: usize = 8;
    let heading = match typed.len() {
        0 => return "Start the program and type nothing.".into(),
        1 => "Start the program and type this, then Enter:",
        2..=MOST_ON_THEIR_OWN_LINES => "Start the program and type these lines:",
        _ => "Start the program and type these, with Enter in place of each bar:",
    };
    let (mut text, mut column) = (format!("{heading}\n    "), 0);
    for line in typed.iter().map(|line| typed_line(line)) {
        let width = line.chars().count() + 3;
        if column > 0 && (column + width > WIDTH || typed.len() <= MOST_ON_THEIR_OWN_LINES) {
            text.push_str("\n    ");
            column = 0;
        } else if column > 0 {
            text.push_str(&format!(" {DIM}│{DIM:#} "));
        }
        text.push_str(&format!("{TYPED}{line}{TYPED:#}"));
        column += width;
    }
    text
}

fn dialogue_end(dialogue: &[Exchange], max_lines: usize) -> Option<String> {
    let turn = |turn: &Exchange| {
        let typed = (turn.typed.as_ref()).map(|line| format!("{TYPED}{line}{TYPED:#}\n"));
        let output = turn
            .output
            .split('\n')
            .map(|line| first_chars(line, ORDINARY_LENGTH));
        typed.unwrap_or_default() + &lines(output)
    };
    let shown = last_turns(dialogue, max_lines);
    // The first typed line follows the prompt that the turn before it ended with.
    let earlier = dialogue[..dialogue.len() - shown.len()].last();
    let prompt = earlier.and_then(|turn| turn.output.rsplit('\n').next());
    let screen: String = (prompt.map(String::from).into_iter())
        .chain(shown.iter().map(turn))
        .collect();
    let framed = indented(&screen, &format!("    {DIM}│{DIM:#} "));
    (!screen.is_empty()).then(|| format!("The screen ends like this:\n{framed}"))
}
