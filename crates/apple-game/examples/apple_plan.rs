//! Solves a random board in a tenth of a second.

use std::time::Duration;

fn main() {
    let board = apple_game::Board::random(7);
    let solution = board.solve_within(Duration::from_millis(100));
    println!("{board:#}");
    println!("{} cells, of at most {}", solution.value, solution.bound);
    println!("first move: {}", solution.moves[0]);
}
