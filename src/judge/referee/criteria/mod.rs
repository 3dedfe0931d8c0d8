//! Judges the criteria of a program whose dialect is known, and charges each fault to one of them.

mod board;
mod computer;
mod matches;
mod plan;
mod proof;
mod refusals;
mod result;
mod sizes;
mod smart;
mod wins;

use std::collections::BTreeMap;
use std::time::Duration;

use super::dialect::{Dialect, Mode, Offer};
use super::play::clock::Clock;
use super::play::duel::{Ending, duel};
use super::play::script::Script;
use super::play::table::Series;
use super::{Check, Transcripts};
use crate::dialogue::{Program, RunError};
use crate::games::hex::{Board, Cell, Player, Size};
use crate::judge::{Finding, Ruling};
use matches::Matches;
use plan::Tier;
use proof::Losses;
use result::Win;
use wins::Game;

/// The CPU time for the computer's games, less what learning took.
const COMPUTER_BUDGET: Duration = Duration::from_secs(13);
/// The CPU time for all the short trials in one kind of game.
const TRIAL_BUDGET: Duration = Duration::from_secs(2);
/// A computer that thinks longer than this is spared the short trials.
const QUICK: Duration = Duration::from_millis(30);
const MAX_CROSS_CHECKS: usize = 12;

pub struct Verdicts {
    pub rulings: BTreeMap<Check, Ruling>,
    /// The computer's game, as its games showed it to be.
    pub computer: Option<Mode>,
    /// Some games were left out or broken off, because the program took too long.
    pub was_slow: bool,
}

pub fn judge(
    program: &Program,
    dialect: &Dialect,
    transcripts: &Transcripts,
    spent: Duration,
) -> Result<Verdicts, RunError> {
    let main = dialect.main();
    let two_players = dialect.two_players.mode();
    let series = |mode| trial_series(program, mode);
    let mut rulings = BTreeMap::new();

    let mut size_losses = Losses::default();
    let mut sizes = sizes::working_sizes(&mut series(main), &mut size_losses)?;
    rulings.insert(
        Check::MoveFormat,
        sizes::move_format(&mut series(main), &mut sizes)?,
    );
    if sizes.is_empty() {
        sizes.push(main.size);
    }

    let (mut illegal, mut bad_input) = (Losses::default(), Losses::default());
    let mut first_boards = Default::default();
    let trials = || {
        for mode in dialect.modes() {
            board::first_boards(&mut series(mode), &mut first_boards)?;
        }
        let is_tried = |mode: &&Mode| mode.kind == main.kind || mode.pace <= QUICK;
        let all = || {
            dialect
                .modes()
                .filter(is_tried)
                .map(series)
                .collect::<Vec<_>>()
        };
        sizes::forbidden_sizes(&mut all(), &mut size_losses)?;
        refusals::illegal_moves(&mut all(), &sizes, &mut illegal)?;
        refusals::bad_input(&mut all(), &mut bad_input)
    };
    let duels = || {
        two_players.map_or(Ok(Vec::new()), |mode| {
            wins::play(program, mode, transcripts, &sizes)
        })
    };
    let budget = COMPUTER_BUDGET
        .saturating_sub(spent)
        .max(COMPUTER_BUDGET / 3);
    let against_computer = || {
        let play = |mode| matches::play(program, mode, two_players, &sizes, budget);
        dialect.computer.mode().map(play).transpose()
    };
    let (matches, (games, tried)) = rayon::join(against_computer, || rayon::join(duels, trials));
    let (mut matches, mut games, ()) = (matches?, games?, tried?);

    if let Some((finding, on_larger_boards)) = board::refused_move(program, main, &games, sizes[0])?
    {
        match on_larger_boards {
            true => size_losses.add(3 * sizes::SIZE_COST, finding),
            false => illegal.add(40, finding),
        }
    }
    rulings.insert(Check::BoardSize, size_losses.ruling());
    rulings.insert(Check::IllegalMoves, illegal.ruling());
    rulings.insert(Check::BadInput, bad_input.ruling());
    rulings.insert(Check::Modes, modes(dialect));
    if first_boards[2].is_some() || board::hides_stones(&games) {
        let games = matches.iter_mut().flat_map(|matches| &mut matches.games);
        games.for_each(|game| game.bout.stop_at_first_foul());
    }
    rulings.insert(
        Check::Board,
        board::judge(program, dialect, &games, first_boards)?,
    );

    let is_excused = match (&matches, two_players) {
        (Some(matches), Some(mode)) => cross_check(&mut series(mode), matches, &mut games)?,
        (Some(matches), None) => matches
            .games
            .iter()
            .map(|g| g.bout.ending != Ending::Broke)
            .collect(),
        (None, _) => Vec::new(),
    };
    let (detection, computer) = rayon::join(
        || match (two_players, &matches) {
            (None, Some(matches)) => Ok(wins_against_computer(matches)),
            _ => wins::judge(program, main, &games),
        },
        || match &matches {
            Some(matches) => computer_rulings(
                program,
                matches,
                &is_excused,
                two_players.map(series),
                &games,
            ),
            None => Ok(no_computer(&dialect.computer)),
        },
    );
    let detection = detection?;
    rulings.extend(
        [
            Check::ComputerLegal,
            Check::ComputerAnnounced,
            Check::ComputerSmart,
        ]
        .into_iter()
        .zip(computer?),
    );
    rulings.insert(
        Check::Result,
        result(main, &games, matches.as_ref(), &detection),
    );
    rulings.insert(Check::WinDetection, detection);

    let stalled = games.iter().any(|game| game.duel.ending == Ending::Stalled);
    Ok(Verdicts {
        rulings,
        was_slow: stalled
            || matches
                .as_ref()
                .is_some_and(|m| m.was_cut_short && m.endless.is_none()),
        computer: matches.map(|matches| matches.mode),
    })
}

fn trial_series<'a>(program: &'a Program, mode: &'a Mode) -> Series<'a> {
    Series::new(program, mode, Clock::brisk(mode.pace, TRIAL_BUDGET))
}

fn modes(dialect: &Dialect) -> Ruling {
    let mut losses = Losses::default();
    let hint = "Step 2 of the handout: offer a two-player game and a game against the computer.";
    match (&dialect.two_players, &dialect.computer) {
        (Offer::Missing(finding) | Offer::Broken(finding), _) | (_, Offer::Missing(finding)) => {
            losses.add(50, finding.clone().with_hint(hint));
        }
        _ => {}
    }
    losses.ruling()
}

/// Replays between two typists each computer game that ended wrongly. If it goes wrong there too,
/// the search for a win is at fault and the computer is excused.
fn cross_check(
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
fn wins_against_computer(matches: &Matches) -> Ruling {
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

fn computer_rulings(
    program: &Program,
    matches: &Matches,
    is_excused: &[bool],
    two_players: Option<Series>,
    games: &[Game],
) -> Result<[Ruling; 3], RunError> {
    let legal = computer::legal(program, matches, is_excused)?;
    let Some(announced) = computer::announced(matches) else {
        let without_moves = match legal.credit {
            Some(_) => Ruling::failed(vec![Finding::new("The computer never made a legal move.")]),
            None => legal.clone(),
        };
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

fn no_computer(offer: &Offer) -> [Ruling; 3] {
    let unplayable = Finding::new("No game against the computer could be played.");
    let legal = match offer {
        Offer::Broken(finding) => finding.clone(),
        _ => unplayable.clone(),
    };
    [legal, unplayable.clone(), unplayable].map(|finding| Ruling::failed(vec![finding]))
}

fn result(main: &Mode, games: &[Game], matches: Option<&Matches>, detection: &Ruling) -> Ruling {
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
