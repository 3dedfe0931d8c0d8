//! The Hex rules and notation.

use playgrade::games::hex::{Cell, Game, Player, Size};
use playgrade::games::random::Random;
use proptest::prelude::*;

use crate::support::seeded;

#[test]
fn f3_has_the_handouts_neighbours() {
    let f3: Cell = "F3".parse().unwrap();
    let names: Vec<String> = (f3.neighbours(Size::new(8).unwrap()))
        .map(|cell| cell.to_string())
        .collect();
    assert_eq!(names, ["G3", "G2", "F2", "E3", "E4", "F4"]);
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn a_cell_reads_back_in_every_spelling(column in 0..26_u8, row in 0..99_u8, gap in "[ \t]{0,2}") {
        let cell = Cell::new(column, row);
        let spelled = format!("{}{gap}{}", cell.letter(), cell.number());
        prop_assert_eq!(spelled.parse(), Ok(cell));
        prop_assert_eq!(spelled.to_lowercase().parse(), Ok(cell));
    }

    #[test]
    fn any_text_that_parses_is_written_back_to_the_same_value(text in "[a-zé0-9x +-]{0,5}") {
        if let Ok(cell) = text.parse::<Cell>() {
            prop_assert_eq!(cell.to_string().parse(), Ok(cell));
        }
        if let Ok(size) = text.parse::<Size>() {
            prop_assert_eq!(size.to_string().parse(), Ok(size));
        }
    }

    #[test]
    fn a_random_game_ends_in_a_real_path_and_undoes_to_the_start(side in 6..=12_u8, seed: u64) {
        let size = Size::new(side).unwrap();
        let mut cells: Vec<Cell> = size.cells().collect();
        Random::new(seed).shuffle(&mut cells);
        let mut game = Game::new(size, Player::X);
        let played = cells.iter().take_while(|&&cell| game.play(cell).is_ok()).count();

        let winner = game.winner().expect("Hex has no draws");
        let path = game.board().winning_path(winner).unwrap();
        prop_assert_eq!(game.board().winning_path(winner.opponent()), None);
        prop_assert_eq!(winner.progress(path[0]), 0);
        prop_assert_eq!(winner.progress(path[path.len() - 1]), side - 1);
        prop_assert!(path.contains(&cells[played - 1]));
        prop_assert!(path.iter().all(|&cell| game.board().stone(cell) == Some(winner)));
        prop_assert!(path.windows(2).all(|two| two[0].neighbours(size).any(|next| next == two[1])));

        while game.undo().is_some() {}
        prop_assert_eq!(game, Game::new(size, Player::X));
    }
}
