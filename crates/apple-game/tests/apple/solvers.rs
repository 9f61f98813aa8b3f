use apple_game::{Annealer, Board, Budget, Move, Solution};
use proptest::prelude::*;

use crate::plain;

/// Checks what every answer promises, and returns the board after it.
fn checked(board: &Board, solution: &Solution<Move>) -> Board {
    let mut position = board.clone();
    for &mv in &solution.moves {
        assert_eq!(position.tighten(mv), Ok(mv), "{board}");
        position.play(mv).unwrap();
    }
    assert_eq!(board.live_cells() - position.live_cells(), solution.value);
    assert!(solution.value <= solution.bound && solution.bound <= board.bound());
    position
}

proptest! {
    #![proptest_config(plain::config(200))]

    #[test]
    fn annealed_plans_replay(
        board in prop_oneof![plain::boards(24, 10), plain::boards(30, 30), plain::boards(3, 90)],
        threads in 1..=2usize,
    ) {
        let budget = Budget::nodes(12_000).with_threads(threads);
        let solution = Annealer::new().solve(&board, &budget);
        prop_assert!(checked(&board, &solution).is_over());
    }
}
