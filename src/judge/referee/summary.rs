//! Tells the reader of a report what was learned, and which harmless choices differ from the handout.

use super::GivenDialect;
use super::dialect::{Kind, Mode};
use crate::dialogue::screen::printable;
use crate::games::hex::Player;
use crate::judge::Fact;

/// `modes` starts with the two-player game, if there is one.
pub fn facts(modes: &[&Mode]) -> Vec<Fact> {
    let mut facts = Vec::new();
    let mut add = |topic: &str, value: String| {
        facts.push(Fact {
            topic: topic.to_owned(),
            value: printable(value.as_bytes()),
        });
    };
    for mode in modes {
        let (topic, starts) = match mode.kind {
            Kind::TwoPlayers => ("two players", format!("{} starts", mode.mark(mode.first))),
            Kind::Computer => {
                let order = if mode.computer_opens {
                    "first"
                } else {
                    "second"
                };
                (
                    "computer",
                    format!(
                        "it plays {} and moves {order}",
                        mode.mark(mode.first.opponent())
                    ),
                )
            }
        };
        add(topic, format!("set up with {}; {starts}", mode.setup));
    }
    let main = modes[0];
    let example = main.spelling.name(crate::games::hex::Cell::new(2, 3));
    add("move", format!("{}, as in {example}", main.spelling));
    let [across, down] = main.layout.marks;
    add("board", format!("{:?} is an empty cell", main.layout.empty));
    add(
        "sides",
        format!("{across} joins left to right, {down} top to bottom"),
    );
    facts
}

pub fn notes(modes: &[&Mode], given: &GivenDialect) -> Vec<String> {
    let main = modes[0];
    let mut choices = Vec::new();
    if main.layout.marks != ['x', 'o'] {
        choices.push(format!("{} joins left to right", main.mark(Player::X)));
    }
    if main.spelling.skips_i {
        choices.push("the column letters skip I".to_owned());
    }
    let mut notes = Vec::new();
    for mode in modes {
        let (typist, other) = (mode.mark(mode.first), mode.mark(mode.first.opponent()));
        let given = match mode.kind {
            Kind::TwoPlayers => {
                choices.extend((typist != 'x').then(|| format!("{typist} starts")));
                &given.two_players
            }
            Kind::Computer => {
                choices.extend((other != 'x').then(|| format!("the computer plays {other}")));
                choices.extend(
                    mode.computer_opens
                        .then(|| "the computer moves first".to_owned()),
                );
                &given.computer
            }
        };
        if given.as_ref().is_some_and(|setup| *setup != mode.setup) {
            let game = mode.kind.describe();
            notes.push(format!(
                "The set-up given for the {game} did not start one, so another was learned."
            ));
        }
    }
    if !choices.is_empty() {
        notes.push(format!(
            "Unlike in the handout, {}. This costs nothing.",
            choices.join("; ")
        ));
    }
    notes
        .iter()
        .map(|note| printable(note.as_bytes()))
        .collect()
}
