//! Plays two programs that speak the Hex text protocol against each other. See `docs/engine.md`.

mod contestant;

use std::process::ExitCode;

use clap::Parser;
use playgrade::games::hex::{Cell, Game, Player, Size};
use playgrade::games::random::Random;

use contestant::{Contestant, Fault};

/// Plays each opening twice, with the colours exchanged. A game in which a program crashes or
/// moves illegally counts for neither.
#[derive(Parser)]
struct Options {
    /// The first program and its arguments, separated by spaces
    first: String,
    /// The second program and its arguments, separated by spaces
    second: String,
    /// A protocol command to send the first program when it starts; may be repeated
    #[arg(long, value_name = "COMMAND")]
    tell_first: Vec<String>,
    /// The same for the second program
    #[arg(long, value_name = "COMMAND")]
    tell_second: Vec<String>,
    #[arg(long, default_value = "11")]
    size: Size,
    /// How many openings to play: Black's first stone, drawn without repeats from the whole board
    #[arg(long, default_value_t = 50)]
    openings: usize,
    /// Chooses the openings
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

const BLACK: Player = Player::O;

fn main() -> ExitCode {
    let options = Options::parse();
    let mut contestants = [
        Contestant::new(&options.first, options.tell_first),
        Contestant::new(&options.second, options.tell_second),
    ];
    // Half of the cells, as the rest give the same games turned round.
    let half = options.size.cell_count().div_ceil(2);
    let mut openings: Vec<Cell> = options.size.cells().take(half).collect();
    Random::new(options.seed).shuffle(&mut openings);

    let (mut wins, mut void) = ([0; 2], 0);
    for &opening in openings.iter().cycle().take(options.openings) {
        for black in 0..2 {
            let mut game = Game::new(options.size, BLACK);
            let outcome = match play(&mut contestants, black, &mut game, opening) {
                Ok(winner) => {
                    wins[winner] += 1;
                    format!("{} wins", ["first", "second"][winner])
                }
                Err(fault @ Fault::Start(..)) => {
                    eprintln!("error: {fault}");
                    return ExitCode::FAILURE;
                }
                Err(fault) => {
                    void += 1;
                    contestants.iter_mut().for_each(Contestant::stop);
                    format!("void, as {fault}")
                }
            };
            let moves: Vec<String> = game.moves().iter().map(Cell::to_string).collect();
            let black = ["first", "second"][black];
            eprintln!("{black} is Black, {outcome}: {}", moves.join(" "));
        }
    }

    println!("{}: {}-{}, {void} void", options.size, wins[0], wins[1]);
    if wins != [0, 0] {
        let [low, high] = wilson_interval(wins).map(|share| 100.0 * share);
        let share = 100.0 * f64::from(wins[0]) / f64::from(wins[0] + wins[1]);
        println!("first wins {share:.1}% (95% interval {low:.1}% to {high:.1}%)");
    }
    println!("first: {}", contestants[0].thinking);
    println!("second: {}", contestants[1].thinking);
    ExitCode::SUCCESS
}

/// Returns the index of the winner. `black` is the index of the one who is given the opening.
fn play(
    contestants: &mut [Contestant; 2],
    black: usize,
    game: &mut Game,
    opening: Cell,
) -> Result<usize, Fault> {
    let seat = |player| if player == BLACK { black } else { 1 - black };
    let colour = |player| if player == BLACK { "b" } else { "w" };
    let tell = |contestant: &mut Contestant, player, cell: Cell| {
        contestant.ask(&format!("play {} {cell}", colour(player)).to_lowercase())
    };
    game.play(opening).expect("the opening is on the board");
    for contestant in contestants.iter_mut() {
        contestant.ask(&format!("boardsize {0} {0}", game.board().size().get()))?;
        contestant.ask("clear_board")?;
        tell(contestant, BLACK, opening)?;
    }
    while game.winner().is_none() {
        let player = game.to_move();
        let mover = &mut contestants[seat(player)];
        let answer = mover.think(colour(player))?;
        if answer.eq_ignore_ascii_case("resign") {
            return Ok(seat(player.opponent()));
        }
        let Some(cell) = answer.parse().ok().filter(|&cell| game.play(cell).is_ok()) else {
            return Err(Fault::IllegalMove(mover.command.clone(), answer));
        };
        tell(&mut contestants[seat(player.opponent())], player, cell)?;
    }
    Ok(seat(game.to_move().opponent()))
}

/// The 95% Wilson score interval for the first program's share of wins.
fn wilson_interval(wins: [u32; 2]) -> [f64; 2] {
    const Z: f64 = 1.96;
    let [won, lost] = wins.map(f64::from);
    let games = won + lost;
    let margin = Z * (won * lost / games + Z * Z / 4.0).sqrt();
    [-margin, margin].map(|offset| (won + Z * Z / 2.0 + offset) / (games + Z * Z))
}
