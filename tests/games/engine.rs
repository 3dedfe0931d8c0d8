//! The computer player: its proofs against exhaustive search, its tactics, and its strength.

use std::collections::HashMap;

use playgrade::games::hex::engine::internals::{
    Evaluator, Kernel, Network, Position, Search, point_of,
};
use playgrade::games::hex::engine::{Level, choose_move};
use playgrade::games::hex::{Board, Cell, Game, Player, Size};
use playgrade::games::random::Random;

const LEVELS: [Level; 4] = [Level::Easy, Level::Medium, Level::Hard, Level::Max];

fn size(side: u8) -> Size {
    Size::new(side).unwrap()
}

fn board(side: u8, x_stones: &str, o_stones: &str) -> Board {
    let mut board = Board::new(size(side));
    for (player, stones) in [(Player::X, x_stones), (Player::O, o_stones)] {
        for name in stones.split_whitespace() {
            board.set(name.parse().unwrap(), Some(player));
        }
    }
    board
}

/// Random stones on all but `empty` cells, with no winner yet.
fn unfinished_board(size: Size, empty: usize, random: &mut Random) -> Board {
    loop {
        let mut cells: Vec<Cell> = size.cells().collect();
        random.shuffle(&mut cells);
        let mut board = Board::new(size);
        for (&cell, &player) in cells[empty..].iter().zip(Player::BOTH.iter().cycle()) {
            board.set(cell, Some(player));
        }
        if board.winner().is_none() {
            return board;
        }
    }
}

fn with(board: &Board, cell: Cell, player: Player) -> Board {
    let mut after = board.clone();
    after.set(cell, Some(player));
    after
}

/// Tries every line of play, knowing only the rules.
#[derive(Default)]
struct Exhaustive(HashMap<(Board, Player), Player>);

impl Exhaustive {
    fn winner(&mut self, board: &Board, mover: Player) -> Player {
        let key = (board.clone(), mover);
        if let Some(winner) = self.0.get(&key).copied().or_else(|| board.winner()) {
            return winner;
        }
        let wins = (board.empty_cells()).any(|cell| self.is_winning(board, cell, mover));
        let winner = if wins { mover } else { mover.opponent() };
        self.0.insert(key, winner);
        winner
    }

    fn is_winning(&mut self, board: &Board, cell: Cell, mover: Player) -> bool {
        self.winner(&with(board, cell, mover), mover.opponent()) == mover
    }
}

type Mover<'a> = &'a mut dyn FnMut(&Board, Player) -> Cell;

fn computer(level: Level, seed: u64) -> impl FnMut(&Board, Player) -> Cell {
    move |board, player| choose_move(board, player, level, seed).unwrap()
}

fn random_mover(seed: u64) -> impl FnMut(&Board, Player) -> Cell {
    let mut random = Random::new(seed);
    move |board, _| {
        let empty: Vec<Cell> = board.empty_cells().collect();
        empty[random.below(empty.len())]
    }
}

/// `movers` holds x, then o. An illegal move fails the test.
fn play(size: Size, first: Player, movers: [Mover; 2]) -> Game {
    let mut game = Game::new(size, first);
    while game.winner().is_none() {
        let player = game.to_move();
        let cell = movers[player as usize](game.board(), player);
        game.play(cell).unwrap();
    }
    game
}

#[test]
fn proofs_agree_with_exhaustive_search_and_name_cells_enough_to_win() {
    let mut random = Random::new(1);
    for round in 0..240 {
        let size = size(6 + round % 3);
        let mut board = unfinished_board(size, 10, &mut random);
        let mover = Player::BOTH[random.below(2)];
        let mut search = Search::new(Evaluator::new(Network::trained(), size, 0));
        let root = search.node(Position::new(&board, mover));
        while search.nodes[root].proof.is_none() {
            search.run(root, 1_000_000);
        }
        let proof = search.nodes[root].proof.unwrap();
        let needed = proof.cells | search.nodes[root].position.held(proof.winner);
        for cell in board.clone().empty_cells() {
            if !needed.contains(point_of(cell)) {
                board.set(cell, Some(proof.winner.opponent()));
            }
        }
        let winner = Exhaustive::default().winner(&board, mover);
        assert_eq!(winner, proof.winner, "{board:?}");
    }
}

#[test]
fn a_won_ending_is_never_thrown_away() {
    let mut random = Random::new(2);
    let mut won = 0;
    for round in 0..100 {
        let board = unfinished_board(size(6), 9, &mut random);
        let mover = Player::BOTH[round % 2];
        let mut exhaustive = Exhaustive::default();
        let cell = choose_move(&board, mover, Level::Max, 0).unwrap();
        if exhaustive.winner(&board, mover) == mover {
            assert!(exhaustive.is_winning(&board, cell, mover), "{board:?}");
            won += 1;
        }
    }
    assert!(won > 30);
}

#[test]
fn every_level_takes_a_win_in_one_and_otherwise_blocks_one() {
    let both_threaten = board(6, "a3 b3 c3 d3 e3", "f1 f2 f4 f5 f6");
    let lost_anyway = board(6, "a3 b3 c3 d3 e3", "a1 b1 c1 d1");
    for level in LEVELS {
        let choose = |board, player| choose_move(board, player, level, 0).unwrap().to_string();
        assert_eq!(choose(&both_threaten, Player::X), "F3");
        assert_eq!(choose(&both_threaten, Player::O), "F3");
        assert!(["F2", "F3"].contains(&choose(&lost_anyway, Player::O).as_str()));
    }
}

#[test]
fn only_a_full_board_has_no_move() {
    let mut board = Board::new(size(6));
    for cell in size(6).cells() {
        for level in [Level::Easy, Level::Medium] {
            let choice = choose_move(&board, Player::O, level, 0).unwrap();
            assert_eq!(board.stone(choice), None);
        }
        board.set(cell, Some(Player::X));
    }
    for level in LEVELS {
        assert_eq!(choose_move(&board, Player::O, level, 0), None);
    }
}

#[test]
fn a_chain_of_bridges_is_finished_without_a_wasted_move() {
    let mut board = board(8, "b5 d4 f3 g3", "a1 b1 c1 d1");
    for _ in 0..4 {
        let cell = choose_move(&board, Player::X, Level::Medium, 0).unwrap();
        board.set(cell, Some(Player::X));
    }
    assert_eq!(board.winner(), Some(Player::X));
}

#[test]
fn easy_beats_a_random_mover_99_times_in_100() {
    let wins = (0..100).filter(|&seed| {
        let movers: [Mover; 2] = [&mut random_mover(seed), &mut computer(Level::Easy, seed)];
        play(size(6 + (seed % 3) as u8), Player::X, movers).winner() == Some(Player::O)
    });
    assert!(wins.count() >= 99);
}

#[test]
fn medium_beats_a_random_mover_and_easy_on_every_size_even_moving_second() {
    for size in Size::all() {
        let seed = size.get().into();
        let opponents: [Mover; 2] = [&mut random_mover(seed), &mut computer(Level::Easy, seed)];
        for opponent in opponents {
            let game = play(size, Player::O, [&mut computer(Level::Medium, 0), opponent]);
            assert_eq!(game.winner(), Some(Player::X), "{:?}", game.moves());
        }
    }
}

#[test]
fn the_vector_and_portable_kernels_agree_to_the_bit() {
    let mut random = Random::new(3);
    // Random weights drive the sums into saturation, which trained ones seldom reach.
    let mut noise = vec![0; Network::WEIGHTS.len()];
    random.fill(&mut noise);
    for weights in [Network::WEIGHTS, &noise] {
        let [fastest, portable] =
            [Kernel::fastest(), Kernel::PORTABLE].map(|kernel| Network::new(weights, kernel));
        for size in Size::all() {
            let board = unfinished_board(size, size.cell_count() * 3 / 4, &mut random);
            let position = Position::new(&board, Player::X);
            let mut evaluator = Evaluator::new(&fastest, size, 0);
            evaluator.analyse_both(&position);
            let features = evaluator.features(&position);
            assert_eq!(fastest.rate(&features), portable.rate(&features));
        }
    }
}

/// Fails on any machine whose arithmetic differs, and whenever the engine's play is changed.
#[test]
fn the_same_game_is_played_on_every_machine() {
    let [mut x, mut o] = [1, 2].map(|seed| computer(Level::Medium, seed));
    let game = play(size(12), Player::X, [&mut x, &mut o]);
    let moves: Vec<String> = game.moves().iter().map(Cell::to_string).collect();
    insta::assert_snapshot!(moves.join(" "), @"G6 H6 H5 J4 J3 I4 I3 H4 H3 F4 F3 G3 G4 F5 E7 G5 I5 J5 I6 J6 I8 I7 H8 H7 G8 F7 E9 D9 E8 D7 D8 B9 C8 B8 C7 B7 C6 B6 C5 B5 C3 C4 D3 D4 B10 C9 C11 D10 D11 E10 E11 F10 F11 G10 G11 H10 H11 J10 I10 J9 K7 I9 F2 E4 I12 K11 H1 H2 I1 I2 J1 G1 G2 K2 K12 J12 J11 K10 K3 J2 K1 L1");
}
