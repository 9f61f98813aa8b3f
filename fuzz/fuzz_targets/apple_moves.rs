//! Move generation against summing every rectangle, and the annealer's own against replay.

#![no_main]

use apple_game::{Annealer, Board, Budget, Move, Rule};

fn plain_moves(board: &Board) -> Vec<Move> {
    let (last_row, last_column) = (board.height() - 1, board.width() - 1);
    let digits = |area: Move| {
        area.cells()
            .filter_map(|(row, column)| board.get(row, column))
    };
    let sum = |area| digits(area).map(u32::from).sum::<u32>();
    let mut moves = Vec::new();
    for (top, left) in Move::new(0, 0, last_row, last_column).cells() {
        for bottom in top..=last_row {
            let widening = (left..=last_column).map(|right| Move::new(top, left, bottom, right));
            for mv in widening.take_while(|&mv| sum(mv) <= board.target()) {
                let rows = [top, bottom].map(|row| Move::new(row, left, row, mv.right()));
                let columns = [left, mv.right()].map(|at| Move::new(top, at, bottom, at));
                if sum(mv) == board.target()
                    && rows.into_iter().chain(columns).all(|edge| sum(edge) > 0)
                    && (board.rule() == Rule::Holes || digits(mv).all(|digit| digit > 0))
                {
                    moves.push(mv);
                }
            }
        }
    }
    moves
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [width, settings, cells @ ..] = bytes else {
        return;
    };
    let width = usize::from(width % 40) + 1;
    let height = cells.len().min(320) / width;
    let digits: Vec<u8> = cells[..width * height]
        .iter()
        .map(|cell| cell % 10)
        .collect();
    let Ok(board) = Board::new(width, height, digits) else {
        return;
    };
    let rule = [Rule::Holes, Rule::Solid][usize::from(settings / 128)];
    let target = u32::from(*settings) % Board::MAX_TARGET + 1;
    let board = board.with_rule(rule).with_target(target).unwrap();
    assert!(board.moves().eq(plain_moves(&board)));

    let solution = Annealer::new().solve(&board, &Budget::nodes(500));
    assert_eq!(board.score(&solution.moves), Ok(solution.value));
    assert!(solution.value <= solution.bound);
});
