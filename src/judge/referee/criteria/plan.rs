//! Chooses the two-player games: which transcripts and how many random games, on which sizes.

use crate::games::hex::{Player, Size};
use crate::games::random::Random;
use crate::judge::referee::Transcripts;
use crate::judge::referee::dialect::Mode;
use crate::judge::referee::play::random_games::{creeping, scattered};
use crate::judge::referee::play::script::Script;

/// The parts of the credit. Each is earned in quarters: by each player, on even and on odd boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    Basic,
    Shapes,
    Random,
    Large,
}

impl Tier {
    pub fn percent_per_quarter(self) -> u32 {
        match self {
            Self::Basic => 8,
            Self::Shapes => 7,
            Self::Random | Self::Large => 5,
        }
    }
}

pub struct Planned {
    pub tier: Tier,
    pub name: Option<String>,
    pub script: Script,
}

/// Four series: most games on the smallest even and odd sizes, some on the largest, a few between.
pub fn plans(mode: &Mode, transcripts: &Transcripts, sizes: &[Size]) -> [Vec<Planned>; 4] {
    let smallest = |parity| sizes.iter().copied().find(|size| size.get() % 2 == parity);
    let mut plans: [Vec<Planned>; 4] = Default::default();
    for &size in sizes {
        let is_small = smallest(size.get() % 2) == Some(size);
        let (series, scatters, creeps) = match is_small {
            true => (usize::from(size.get() % 2), 10, 6),
            false if Some(&size) == sizes.last() => (2, 3, 6),
            false => (3, 1, 0),
        };
        let mut add = |tier, name, script| plans[series].push(Planned { tier, name, script });
        let tier = |tier| if is_small { tier } else { Tier::Large };
        for (index, transcript) in transcripts.games.iter().enumerate() {
            for (turn, hero) in Player::BOTH.into_iter().enumerate() {
                // Both players get each shape on the smallest board, and take turns on the others.
                let is_their_turn = (index + turn + usize::from(size.get())) % 2 == 0;
                let is_due = size == sizes[0] || (is_their_turn && series < 3 && !mode.is_costly);
                let tier = match (transcript.is_basic(), transcript.is_fixed()) {
                    (true, true) => Tier::Basic,
                    (true, false) if series < 3 || is_their_turn => tier(Tier::Basic),
                    (false, is_fixed) if is_fixed || is_due => tier(Tier::Shapes),
                    _ => continue,
                };
                if let Some(script) = transcript.script(size, hero) {
                    add(tier, Some(transcript.name()), script);
                }
            }
        }
        let share = if mode.is_costly { 3 } else { 1 };
        let mut random = Random::new(size.get().into());
        for hero in Player::BOTH.into_iter().cycle().take(creeps / share) {
            add(tier(Tier::Random), None, creeping(size, hero, &mut random));
        }
        for _ in 0..scatters / share {
            add(
                tier(Tier::Random),
                None,
                scattered(size, mode.first, &mut random),
            );
        }
    }
    plans
}
