//! Solves a random 15-puzzle optimally, and prints each board on the way.

use sliding_puzzle::Board;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let board = Board::random(7);
    let solution = board.solve()?;
    for (step, board) in board.boards_along(&solution.moves)?.enumerate() {
        println!("after {step} moves:\n{board:#}\n");
    }
    Ok(())
}
