//! Property tests of the board reader.

use proptest::prelude::*;

use super::Layout;
use crate::games::hex::{Board, Cell, Player, Size};

fn any_board() -> impl Strategy<Value = Board> {
    let stones = prop::collection::vec(0..4usize, 144);
    (Size::MIN..=Size::MAX, stones).prop_map(|(side, stones)| {
        let mut board = Board::new(Size::new(side).unwrap());
        for (cell, stone) in board.size().cells().zip(stones) {
            board.set(cell, Player::BOTH.get(stone).copied());
        }
        board
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_board_reads_back_however_it_is_dressed(
        board in any_board(),
        empty in prop::sample::select(&['.', '*', '-', '_', '·'][..]),
        cell in prop::sample::select(&["@", "@ ", " @ ", "[@]", "@ | "][..]),
        row in prop::sample::select(&["#~", "# ~", "~ #", "# \\~\\ #\n", "~", "# x ~ x"][..]),
    ) {
        let mut text = format!("Player 2{}\nYour turn. a b c d e f\n", empty.to_string().repeat(7));
        for r in 0..board.size().get() {
            let cells: String = (0..board.size().get())
                .map(|c| board.stone(Cell::new(c, r)).map_or(empty, Player::mark))
                .map(|glyph| cell.replace('@', &glyph.to_string()))
                .collect();
            let line = row.replace('#', &(r + 1).to_string()).replace('~', &cells);
            text += &format!("{}{line}\n", " ".repeat(r.into()));
        }
        let screen = Layout { empty, ..Layout::HANDOUT }.read(&text.repeat(2));
        prop_assert_eq!((screen.lines.len(), &*screen.lines[1]), (4, "Your turn."));
        prop_assert_eq!(screen.boards.len(), 2);
        prop_assert!(screen.boards.iter().all(|b| b.is_square() && b.shows(&board)));
    }

    #[test]
    fn no_output_upsets_the_reader(text in "([0-9]{0,3}[.xoX| \\[\\]é]{0,14}\n){0,16}") {
        for empty in Layout::empty_glyphs(&text) {
            let screen = Layout { empty, ..Layout::HANDOUT }.read(&text);
            prop_assert!(screen.boards.iter().all(|board| board.height().abs_diff(board.width) <= 1));
        }
    }
}
