//! What can be said of a board without searching: its permutation, solvability and distances.

use alloc::vec::Vec;

use crate::rules::board::{Board, cell_count};
use crate::rules::error::{BoardError, Unsolvable};
use crate::rules::goal::Goal;
use crate::rules::layout::distance;
use crate::rules::permutation::{Parity, Permutation};

impl Board {
    /// The permutation that sends each place to the goal place of what stands there.
    ///
    /// Places are numbered from 1. Under the usual goal that is the tile's own number, with the
    /// blank as the last tile.
    ///
    /// ```
    /// let board: sliding_puzzle::Board = "1 2 3 4/5 7 10 8/9 6 0 11/13 14 12 15".parse()?;
    /// assert_eq!(board.permutation().to_string(), "(6 7 10)(11 16 15 12)");
    /// # Ok::<(), sliding_puzzle::BoardError>(())
    /// ```
    #[must_use]
    pub fn permutation(&self) -> Permutation {
        Permutation::from_images(self.layout().homes)
    }

    /// The board, with the usual goal, whose [`permutation`](Self::permutation) is this one.
    ///
    /// ```
    /// let board = sliding_puzzle::Board::from_permutation(2, 2, &"(3 4)".parse()?)?;
    /// assert_eq!(board.to_string(), "1 2/0 3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// A side is out of range, or the permutation moves a place that the board does not have.
    pub fn from_permutation(
        width: usize,
        height: usize,
        permutation: &Permutation,
    ) -> Result<Self, BoardError> {
        let count = cell_count(width, height)?;
        if permutation.last_moved() > count {
            return Err(BoardError::NoSuchPlace {
                place: permutation.last_moved(),
                cells: count,
            });
        }
        let cells = (1..=count).map(|place| permutation.apply(place) % count);
        Self::new(width, height, Vec::from_iter(cells))
    }

    /// Whether any moves reach the goal. Takes linear time.
    #[must_use]
    pub fn is_solvable(&self) -> bool {
        self.obstacle().is_none()
    }

    /// Like [`is_solvable`](Self::is_solvable), with the reason. See [`Unsolvable`] for an example.
    ///
    /// # Errors
    /// No moves reach the goal.
    pub fn check_solvable(&self) -> Result<(), Unsolvable> {
        let Some(mut obstacle) = self.obstacle() else {
            return Ok(());
        };
        let reaches = |goal| self.clone().with_goal(goal).is_ok_and(|b| b.is_solvable());
        let mut named = Goal::NAMED.into_iter();
        let (Unsolvable::Parity { reachable, .. } | Unsolvable::Order { reachable, .. }) =
            &mut obstacle;
        *reachable = named.find_map(|(name, goal)| reaches(goal).then_some(name));
        Err(obstacle)
    }

    /// What keeps the board from its own goal, with no look at any other.
    fn obstacle(&self) -> Option<Unsolvable> {
        if self.width == 1 || self.height == 1 {
            let tiles = || self.cells.iter().copied().filter(|&tile| tile != 0);
            let (first, second) = tiles()
                .zip(tiles().skip(1))
                .find(|&(a, b)| self.home(a) > self.home(b))?;
            return Some(Unsolvable::Order {
                first,
                second,
                reachable: None,
            });
        }
        let layout = self.layout();
        let blank_distance = layout.distance(layout.blank, layout.blank_home);
        let permutation = Permutation::from_images(layout.homes).parity();
        (permutation != Parity::of(blank_distance)).then_some(Unsolvable::Parity {
            permutation,
            blank_distance,
            reachable: None,
        })
    }

    /// The number of tiles away from home. The blank is not a tile.
    ///
    /// Each of the three distances is at least the one before, and at most the optimum.
    ///
    /// ```
    /// let board: sliding_puzzle::Board = "7 8 0/6 5 4/1 2 3".parse()?;
    /// assert_eq!((board.hamming(), board.manhattan(), board.linear_conflict()), (7, 14, 24));
    /// # Ok::<(), sliding_puzzle::BoardError>(())
    /// ```
    #[must_use]
    pub fn hamming(&self) -> usize {
        self.tiles().filter(|(place, home)| place != home).count()
    }

    /// The rows plus the columns between each tile and its home, summed. Like
    /// [`hamming`](Self::hamming), which has an example, it allocates nothing.
    #[must_use]
    pub fn manhattan(&self) -> usize {
        self.tiles()
            .map(|(place, home)| distance(place, home, self.width()))
            .sum()
    }

    /// The [`manhattan`](Self::manhattan) distance, plus two for each tile that must step out of
    /// its home row or column to let others pass.
    #[must_use]
    pub fn linear_conflict(&self) -> usize {
        self.layout().linear_conflict()
    }
}
