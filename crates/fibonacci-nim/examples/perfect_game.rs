//! Plays both sides of a game perfectly, and gives the reason for each move.

fn main() -> Result<(), fibonacci_nim::IllegalMove> {
    let mut position = fibonacci_nim::Position::opening(20);
    for take in position.perfect_play() {
        println!("{}\n  Takes {take}.", position.explain());
        position.play(take)?;
    }
    Ok(())
}
