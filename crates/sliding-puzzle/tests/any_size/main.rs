//! The solvers that take a board of any size.

mod anytime;
mod constructive;
mod hints;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sliding_puzzle::{Board, Move, Solution};

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// A board at a goal that has its tiles in order and its blank at `blank_home`.
fn solved(width: usize, height: usize, blank_home: usize) -> Board {
    let mut cells: Vec<usize> = (1..width * height).collect();
    cells.insert(blank_home, 0);
    let goal = Board::new(width, height, cells).unwrap();
    goal.clone().with_goal(goal).unwrap()
}

/// Solvable boards, thin ones as often as others, with the blank's home anywhere.
fn boards(longest_side: usize) -> impl Strategy<Value = Board> {
    let side = || prop_oneof![1..=3_usize, 1..=longest_side];
    (side(), side(), any::<prop::sample::Index>(), any::<u64>()).prop_map(
        |(width, height, home, seed)| {
            solved(width, height, home.index(width * height)).shuffled(seed)
        },
    )
}

#[track_caller]
fn assert_solves(board: &Board, solution: &Solution<Move>) {
    assert!(
        board.replay(&solution.moves).unwrap().is_solved(),
        "{board}"
    );
    assert_eq!(solution.value, solution.moves.len());
    assert!((board.linear_conflict()..=solution.value).contains(&solution.bound));
}
