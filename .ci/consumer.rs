//! What a user writes first. `.ci/packages` builds it in a project outside the checkout.

use puzzle_core::Puzzle;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let board: sliding_puzzle::Board = "1 2 3 4/5 10 6 8/9 0 7 11/13 14 15 12".parse()?;
    let solution = board.solve()?;
    assert_eq!(solution.moves.len(), 5);
    assert!(Puzzle::replay(&board, &solution.moves)?.is_solved());

    let board: apple_game::Board = "1559/".parse()?;
    assert_eq!(board.solve().value, 4);

    assert_eq!(fibonacci_nim::Position::opening(20).winning_take(), Some(2));
    assert!(zeckendorf::terms(100u32).eq([89, 8, 3]));
    println!("every crate answers");
    Ok(())
}
