//! Charges a fault that shows in several criteria to the one that it belongs to.

use super::matches::Matches;
use super::plan::Tier;
use super::proof::Losses;
use super::result::Win;
use super::wins::Game;
use super::{announced, computer, result, smart, wins};
use crate::dialogue::Program;
use crate::dialogue::RunError;
use crate::games::hex::{Board, Cell, Player, Size};
use crate::judge::referee::dialect::{Mode, Offer};
use crate::judge::referee::play::duel::{Ending, duel};
use crate::judge::referee::play::script::Script;
use crate::judge::referee::play::table::Series;
use crate::judge::{Finding, Ruling};

const MAX_CROSS_CHECKS: usize = 12;

/// The ruling of "cannot tell", if the referee could hardly follow the program's main game.
pub fn lost_track(games: &[Game], matches: Option<&Matches>) -> Option<Ruling> {
    if games.is_empty() {
        return (matches.filter(|matches| !matches.were_followed)).map(computer::unfollowed);
    }
    let ended = |ending| games.iter().filter(move |game| game.duel.ending == ending);
    let is_lost =
        ended(Ending::Won).count() == 0 && ended(Ending::Unclear).count() * 4 > games.len() * 3;
    let example = ended(Ending::Unclear).next().filter(|_| is_lost)?;
    let summary = "The two-player games could not be followed on the program's boards.";
    Some(Ruling::unknown(Finding::in_dialogue(
        summary,
        &example.duel.last.turns,
    )))
}

/// Replays between two typists each computer game that ended wrongly. If it goes wrong there too,
/// the search for a win is at fault and the computer is excused.
pub fn cross_check(
    series: &mut Series,
    matches: &Matches,
    games: &mut Vec<Game>,
) -> Result<Vec<bool>, RunError> {
    let mut is_excused = Vec::new();
    for game in &matches.games {
        let (ending, last) = (game.bout.ending, &game.bout.last);
        let is_known = ending != Ending::Broke
            && games
                .iter()
                .any(|g| matches!(g.duel.ending, Ending::MissedWin | Ending::FalseWin));
        let mut excused = is_known;
        if wins::is_wrong(ending) && !is_known && !series.clock.is_out() {
            let hero = last.board.winner().unwrap_or(last.mover);
            let again = duel(series, &Script::of(&last.board, &last.moves, hero))?;
            if let Some(duel) = again.filter(|duel| duel.ending == ending) {
                excused = true;
                games.push(Game {
                    tier: Tier::Random,
                    name: None,
                    duel,
                });
            }
        }
        is_excused.push(excused);
    }
    Ok(is_excused)
}

/// `win-detection` for a program without a two-player game.
pub fn wins_against_computer(matches: &Matches) -> Ruling {
    let bouts = || matches.games.iter().map(|game| &game.bout);
    let mut losses = Losses::default();
    for ending in [Ending::MissedWin, Ending::FalseWin] {
        let wrong = bouts().filter(|bout| bout.ending == ending);
        if let Some(bout) = wrong.min_by_key(|bout| bout.last.moves.len()) {
            losses.add(50, wins::finding(ending, &bout.last, &matches.mode, None));
        }
    }
    match losses.ruling() {
        ruling if ruling.is_pass() && bouts().all(|bout| bout.ending != Ending::Won) => {
            computer::unfollowed(matches)
        }
        ruling => ruling,
    }
}

pub fn computer_rulings(
    program: &Program,
    matches: &Matches,
    is_excused: &[bool],
    two_players: Option<Series>,
    games: &[Game],
) -> Result<[Ruling; 3], RunError> {
    let legal = computer::legal(program, matches, is_excused)?;
    if legal.credit.is_none() {
        return Ok([legal.clone(), legal.clone(), legal]);
    }
    let Some(announced) = announced::judge(matches) else {
        let without_moves =
            Ruling::failed(vec![Finding::new("The computer never made a legal move.")]);
        return Ok([legal, without_moves.clone(), without_moves]);
    };
    let misses_wins = games
        .iter()
        .any(|game| game.duel.ending == Ending::MissedWin);
    let (mut series, mut checks) = (two_players.filter(|_| misses_wins), 0);
    let sees_win = |board: &Board, last: Cell| {
        checks += 1;
        let Some(series) = series.as_mut().filter(|_| checks <= MAX_CROSS_CHECKS) else {
            return Ok(true);
        };
        let mut moves: Vec<Cell> = board
            .size()
            .cells()
            .filter(|&c| c != last && board.stone(c).is_some())
            .collect();
        moves.push(last);
        let script = Script::of(board, &moves, board.stone(last).unwrap_or(Player::X));
        Ok(duel(series, &script)?.is_none_or(|duel| duel.ending != Ending::MissedWin))
    };
    Ok([legal, announced, smart::judge(matches, sees_win)?])
}

pub fn no_computer(offer: &Offer) -> [Ruling; 3] {
    let unplayable = Finding::new("No game against the computer could be played.");
    let legal = match offer {
        Offer::Broken(finding) => finding.clone(),
        _ => unplayable.clone(),
    };
    [legal, unplayable.clone(), unplayable].map(|finding| Ruling::failed(vec![finding]))
}

pub fn result(
    main: &Mode,
    games: &[Game],
    matches: Option<&Matches>,
    detection: &Ruling,
) -> Ruling {
    let has_false_wins = |size: Size| {
        let mut false_wins = games
            .iter()
            .filter(|game| game.duel.ending == Ending::FalseWin);
        false_wins.any(|game| game.duel.last.board.size() <= size)
    };
    let is_drawn_rightly = games.iter().all(|game| {
        game.duel
            .misdrawn
            .as_ref()
            .is_none_or(|m| m.reply.boards.is_empty())
    });
    let duels = games.iter().map(|game| {
        (
            main,
            game.duel.ending,
            &game.duel.last,
            game.tier == Tier::Basic,
        )
    });
    let bouts = matches.into_iter().flat_map(|matches| {
        let fair = matches.games.iter().filter(|game| {
            // A computer that moves on after the user's win may have ended the game with a false one.
            let last = &game.bout.last;
            let moved_on = last
                .reply
                .boards
                .iter()
                .any(|board| board.stone_count() > last.moves.len());
            game.bout.fouls.is_empty() && (!moved_on || detection.is_pass())
        });
        fair.map(|game| (&matches.mode, game.bout.ending, &game.bout.last, false))
    });
    let won = duels
        .chain(bouts)
        .filter(|(_, ending, ..)| *ending == Ending::Won);
    let wins = won.filter_map(|(mode, _, moment, is_basic)| {
        let is_shown = is_drawn_rightly || moment.reply.shows(&moment.board);
        Some(Win {
            mode,
            moment,
            winner: moment.board.winner()?,
            is_plain: is_shown && (is_basic || !has_false_wins(moment.board.size())),
        })
    });
    let never_won = match detection.credit {
        Some(_) => Ruling::failed(vec![Finding::new(
            "No game ended when it was won, so no right result was shown.",
        )]),
        None => detection.clone(),
    };
    result::judge(wins.collect(), never_won)
}
