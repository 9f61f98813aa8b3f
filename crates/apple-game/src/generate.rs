//! Seeded boards. What a seed gives is a promise, so nothing here depends on a solver.

use alloc::vec::Vec;

use crate::random::Random;
use crate::{Board, BoardError};

impl Board {
    /// A random board of the real game: 17 wide and 10 high, with a total that is a multiple of
    /// 10. A seed gives the same board on every platform and in every version.
    ///
    /// ```
    /// let board = apple_game::Board::random(7);
    /// assert_eq!(board.live_cells(), 170);
    /// ```
    #[must_use]
    pub fn random(seed: u64) -> Self {
        let (width, height) = Self::STANDARD_SIZE;
        Self::from_valid(width, &random_digits(width * height, seed))
    }

    /// [`Board::random`] at any size. A board of one cell cannot total 10, and holds any digit.
    ///
    /// ```
    /// let board = apple_game::Board::random_sized(10, 16, 7)?;
    /// assert_eq!(board.cells().iter().map(|&digit| u32::from(digit)).sum::<u32>() % 10, 0);
    /// # Ok::<(), apple_game::BoardError>(())
    /// ```
    ///
    /// # Errors
    /// The size is not from 1 to [`Board::MAX_CELLS`] cells.
    pub fn random_sized(width: usize, height: usize, seed: u64) -> Result<Self, BoardError> {
        let area = Self::checked_area(width, height)?;
        Ok(Self::from_valid(width, &random_digits(area, seed)))
    }
}

/// Draws again until the total fits, so that every fitting board is equally likely.
fn random_digits(count: usize, seed: u64) -> Vec<u8> {
    let mut random = Random::new(seed);
    loop {
        let digits: Vec<u8> = (0..count).map(|_| 1 + random.below(9) as u8).collect();
        let total: u32 = digits.iter().copied().map(u32::from).sum();
        if count == 1 || total.is_multiple_of(Board::DEFAULT_TARGET.into()) {
            return digits;
        }
    }
}
