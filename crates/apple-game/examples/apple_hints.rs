//! Plays a small game by following the hints.

use apple_game::{Board, Game};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = Game::new(Board::random_sized(6, 4, 1)?);
    while let Some(hint) = game.board().hint() {
        println!("{:#}\nhint: {hint}\n", game.board());
        game.play(hint)?;
    }
    println!("{:#}\nscore: {}", game.board(), game.score());
    Ok(())
}
