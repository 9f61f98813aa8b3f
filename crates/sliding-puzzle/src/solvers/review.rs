//! Finds wasted moves, by solving from one position of a game to a later one.
//!
//! Short stretches come first, since they show a player just where the game went wrong. What lies
//! between their detours is then solved whole.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::ops::Range;

use puzzle_core::{Budget, Meter, ReplayError, without_pausing};

use crate::rules::board::Board;
use crate::rules::direction::Move;
use crate::rules::error::IllegalMove;
use crate::rules::game::Game;
use crate::rules::moves::cancel;
use crate::search::best::Best;
use crate::search::effort::DEFAULT_NODES;
use crate::solvers::auto;
use crate::solvers::optimal::Deepening;
use crate::util::hash::avalanche;

/// The moves of a short stretch: few enough to solve at once, without tables. Tuned.
const WINDOW: usize = 24;
/// The least part of what is left that one stretch gets, so that a very long game is reviewed well
/// at its start, and not badly throughout.
const LEAST_SHARE: f64 = 1e-3;

/// A stretch of a game that had a shorter way, from [`Board::review`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Detour {
    /// The indices of the moves played.
    pub played: Range<usize>,
    /// Fewer moves between the same two positions; none, if the stretch went in a circle.
    pub shorter: Vec<Move>,
}

impl Detour {
    /// The single-tile moves that the shorter way saves.
    #[must_use]
    pub fn wasted(&self) -> usize {
        self.played.len() - self.shorter.len()
    }
}

impl Board {
    /// Where `moves` wasted moves, with the shorter way for each stretch. They need not reach the
    /// goal.
    ///
    /// The stretches are in order and never overlap, so any of them can be replaced. Replacing all
    /// of them need not give a shortest solution, which may take another way altogether. If the
    /// budget runs out, later detours are missed. It reports no progress.
    ///
    /// ```
    /// use sliding_puzzle::{Board, Budget, moves};
    ///
    /// let board: Board = "1 2 3/4 5 6/0 7 8".parse()?;
    /// let detours = board.review(&moves::parse("L DU L")?, &Budget::default())?;
    /// assert_eq!((detours[0].played.clone(), detours[0].wasted()), (1..3, 2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// A move is illegal; the error has its index.
    pub fn review(
        &self,
        moves: &[Move],
        budget: &Budget,
    ) -> Result<Vec<Detour>, ReplayError<IllegalMove>> {
        self.replay(moves)?;
        let meter = budget.clone().with_progress(|_| {}).start(DEFAULT_NODES);
        let reviewer = || Reviewer {
            moves,
            board: self.clone(),
            at: 0,
        };

        let (mut detours, mut near, half) = (Vec::new(), reviewer(), meter.portion(0.5));
        let mut from = 0;
        while from < moves.len() && half.stop().is_none() {
            let to = moves.len().min(from + WINDOW);
            let found = near.detours(from..to, &half);
            // Windows overlap by half, so that none hides a small detour across its end.
            let is_last = to == moves.len();
            let next = if is_last { to } else { from + WINDOW / 2 };
            from = found.last().map_or(next, |last| last.played.end);
            detours.extend(found);
        }

        // In pairs, these are the stretches before, between and after the detours.
        let mut cuts = Vec::from([0]);
        for Detour { played, .. } in &detours {
            cuts.extend([played.start, played.end]);
        }
        cuts.push(moves.len());
        let mut far = reviewer();
        for &[from, to] in cuts.as_chunks().0 {
            if to - from > WINDOW / 2 && meter.stop().is_none() {
                detours.extend(far.detours(from..to, &meter));
            }
        }
        detours.sort_by_key(|detour| detour.played.start);
        Ok(detours)
    }
}

impl Game {
    /// The [review](Board::review) of the moves played so far.
    ///
    /// ```
    /// use sliding_puzzle::{Board, Budget, Game, Move};
    ///
    /// let mut game = Game::new(Board::solved(4, 4)?);
    /// game.play(Move::Down)?;
    /// assert_eq!(game.review(&Budget::default()), []);
    /// game.play(Move::Up)?;
    /// assert_eq!(game.review(&Budget::default())[0].wasted(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn review(&self, budget: &Budget) -> Vec<Detour> {
        let review = self.first_board().review(self.history(), budget);
        review.expect("a game's moves are legal")
    }
}

/// Walks forward through legal moves.
struct Reviewer<'a> {
    moves: &'a [Move],
    /// The position after `at` moves.
    board: Board,
    at: usize,
}

impl Reviewer<'_> {
    /// Solves `stretch` with its share of `meter`, and cuts it wherever the two ways meet.
    fn detours(&mut self, stretch: Range<usize>, meter: &Meter) -> Vec<Detour> {
        let after = |board: &Board, moves: &[Move]| board.replay(moves).expect("legal moves");
        self.board = after(&self.board, &self.moves[self.at..stretch.start]);
        self.at = stretch.start;
        let played = &self.moves[stretch.clone()];
        let task = self.board.clone().with_goal(after(&self.board, played));
        let task = task.expect("a goal of the same size");
        meter.charge(task.cells().len() as u64);

        let share = played.len() as f64 / (self.moves.len() - self.at) as f64;
        let part = meter.portion(share.max(LEAST_SHARE));
        let layout = task.layout();
        let best = Best::new(cancel(played), layout.linear_conflict());
        let way = without_pausing(auto::search(Deepening::new(None), 0, layout, best, part)).moves;

        let steps_to: BTreeMap<u64, usize> = self.fingerprints(&way).zip(0..).collect();
        let (mut detours, mut met) = (Vec::new(), (stretch.start, 0));
        for (fingerprint, index) in self.fingerprints(played).zip(stretch.start..) {
            if let Some(&steps) = steps_to.get(&fingerprint).filter(|&&steps| steps >= met.1) {
                let (played, shorter) = (met.0..index, &way[met.1..steps]);
                if shorter.len() < played.len() {
                    let shorter = shorter.into();
                    detours.push(Detour { played, shorter });
                }
                met = (index, steps);
            }
        }
        detours
    }

    /// A Zobrist hash of this position, and of the one after each of `moves`.
    fn fingerprints(&self, moves: &[Move]) -> impl Iterator<Item = u64> {
        let (mut board, mut hash) = (self.board.clone(), 0);
        [0].into_iter().chain(moves.iter().map(move |&mv| {
            let to = board.blank;
            board.play(mv).expect("legal moves");
            let tile = u64::from(board.cells[usize::from(to)]);
            let key = |place| avalanche(tile << 16 | u64::from(place));
            hash ^= key(to) ^ key(board.blank);
            hash
        }))
    }
}
