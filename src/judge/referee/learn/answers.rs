//! What to try at a question. The wording sets the order and nothing more.

use std::collections::BTreeMap;

use crate::judge::referee::dialect::words::{is_letter, is_number, mentions, pieces};

const SIZE_WORDS: &str = "size boyut tama taille gr\u{f6} dimen width height row col rozmiar";
const NAME_WORDS: &str = "name nick isim ism nom";
const LEVEL_WORDS: &str = "difficult level hard zor";
const PAUSE_WORDS: &str = "continue any begin devam";
const REFUSAL_WORDS: &str = "invalid wrong again error incorr valid hata tekrar ge\u{e7}ersiz";

/// Answers that may mean an 8x8 board, or another if that is refused.
const SIZES: [(&str, u8); 9] = [
    ("8", 0),
    ("8x8", 2),
    ("3", 2),
    ("8 8", 3),
    ("7", 4),
    ("10", 4),
    ("8X8", 5),
    ("8*8", 5),
    ("8 x 8", 6),
];

/// Possible answers with their costs, from 0 for the likeliest.
pub fn suggest(prompt: &[String], typed: &[String]) -> Vec<(String, u8)> {
    let mut costs: BTreeMap<String, u8> = BTreeMap::new();
    let mut offer = |answer: &str, cost: u8| {
        let known = costs.entry(answer.to_owned()).or_insert(cost);
        *known = cost.min(*known);
    };
    let all: Vec<&str> = prompt.iter().flat_map(|line| pieces(line)).collect();
    let has = |piece: &str| all.contains(&piece);
    let last_line = &prompt[prompt.len().saturating_sub(1)..];
    let size_given = typed.iter().any(|line| line.starts_with('8'));
    let asks_name = mentions(last_line, NAME_WORDS);
    let asks_size = has("12") || mentions(last_line, SIZE_WORDS);
    let has_choices = has("1") && (has("2") || has("0"));
    let is_size_menu = asks_size && has_choices && has("3") && has("4");

    let size_cost = match (asks_size, size_given || has_choices) {
        _ if asks_name || is_size_menu => 1,
        (true, _) => 0,
        (false, false) => 1,
        (false, true) => 3,
    };
    SIZES
        .iter()
        .for_each(|(answer, cost)| offer(answer, size_cost + cost));
    if is_size_menu {
        offer("3", 0);
    }
    if asks_name {
        offer(
            ["Alpha", "Beta"][typed.iter().any(|line| line == "Alpha") as usize],
            0,
        );
    }
    if mentions(last_line, PAUSE_WORDS) && !has_choices {
        offer("", 0);
    }

    let choice_cost = 2 * u8::from(asks_size) + u8::from(asks_name);
    let digits: Vec<&str> = ["1", "2", "0", "3", "4"]
        .into_iter()
        .filter(|d| has(d))
        .collect();
    // A computer with levels is judged at its last and presumably strongest.
    let asks_level = !typed.is_empty() && mentions(prompt, LEVEL_WORDS);
    let hardest = digits.iter().max().filter(|_| asks_level);
    for digit in &digits {
        let is_plain = hardest.map_or(*digit <= "2", |hardest| hardest == digit);
        offer(
            digit,
            choice_cost + u8::from(!is_plain) + u8::from(!has_choices),
        );
    }
    for (word, stands_out) in prompt.iter().rev().take(8).flat_map(|line| keys(line)) {
        let cost = match (stands_out, is_letter(word)) {
            (true, true) => 0,
            (true, false) | (false, true) => 1,
            (false, false) => 4,
        } + choice_cost
            + 2 * u8::from(has_choices);
        offer(word, cost);
        offer(&word.to_lowercase(), cost + 2);
        if is_letter(word) {
            offer(&word.to_uppercase(), cost + 2);
        }
    }
    [("1", 2), ("2", 2), ("", 2), ("0", 3), ("y", 4), ("n", 4)]
        .iter()
        .for_each(|(answer, cost)| offer(answer, choice_cost + cost));
    for letter in "abchmpstuABCHMPSTUYN".chars() {
        offer(&letter.to_string(), 6);
    }
    costs.into_iter().collect()
}

/// Whether `reply` reads like a refusal of the answer to `prompt`.
pub fn is_refusal(prompt: &[String], reply: &[String]) -> bool {
    let repeats = reply.last().is_some() && reply.last() == prompt.last();
    repeats || mentions(&reply[..reply.len().min(1)], REFUSAL_WORDS)
}

/// The words of `line`, and whether each is set off as menus set off their keys: `(p)`, `c:`, `y/n`.
fn keys(line: &str) -> impl Iterator<Item = (&str, bool)> {
    let words = line.split(|c: char| c.is_whitespace());
    words.flat_map(|chunk| {
        let framed = chunk.contains(['(', ')', '[', ']', '<', '>', '\'', '"', '/', '|', '=']);
        let parts = chunk.split(|c: char| !c.is_alphanumeric());
        parts
            .filter(|part| !part.is_empty() && !is_number(part))
            .map(move |part| (part, framed || (is_letter(part) && chunk.len() == 2)))
    })
}
