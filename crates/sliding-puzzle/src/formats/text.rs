//! A board's text, which is also its serde form.

use alloc::boxed::Box;
use core::fmt;
use core::str::FromStr;

use puzzle_text::{Cells, Dialect, Grid, Settings, Size, TextError};

use crate::rules::board::Board;
use crate::rules::error::BoardError;
use crate::rules::goal::Goal;
use crate::rules::limits::MAX_PLACES;

const GOAL: Dialect = Dialect::new(Cells::Tiles, MAX_PLACES);
const BOARD: Dialect = GOAL.with_settings(&["goal"], |_, text| is_goal(text));

type Read = Result<(Board, Settings), BoardError>;

/// Whether the text is a goal of some board. A lone number, as in `Goal: 10`, is not meant as one.
pub(crate) fn is_goal(text: &str) -> bool {
    let cells = match read(text, None, &GOAL) {
        // A flat list will take the board's shape.
        Err(BoardError::Text(TextError::UnknownSize { cells, .. })) => cells,
        goal => goal.map_or(0, |(goal, _)| goal.cells().len()),
    };
    cells > 3 || named_goal(text).is_some()
}

fn read(text: &str, size: Option<Size>, dialect: &Dialect) -> Read {
    let build = |grid: Grid| Board::new(grid.width, grid.height, grid.cells);
    puzzle_text::read(text, size, dialect, build)
}

fn read_board(text: &str, size: Option<Size>) -> Result<Board, BoardError> {
    Ok(read_with_goal(text, size, &BOARD)?.0)
}

/// Reads a board and its goal, and leaves the dialect's other settings to the caller.
pub(crate) fn read_with_goal(text: &str, size: Option<Size>, dialect: &Dialect) -> Read {
    let (mut board, settings) = read(text, size, dialect)?;
    if let Some(goal) = settings.get("goal") {
        let goal = read_goal(goal, Some((board.width(), board.height())))?;
        board = board.with_goal(goal)?;
    }
    Ok((board, settings))
}

fn named_goal(word: &str) -> Option<Goal> {
    let mut named = Goal::NAMED.into_iter();
    named.find_map(|(name, goal)| word.trim().eq_ignore_ascii_case(name).then_some(goal))
}

fn read_goal(text: &str, size: Option<Size>) -> Result<Goal, BoardError> {
    if let Some(goal) = named_goal(text) {
        return Ok(goal);
    }
    match read(text, size, &GOAL) {
        Ok((board, _)) => Ok(Goal::Board(board)),
        Err(error) => Err(BoardError::GoalText(Box::new(error))),
    }
}

impl Board {
    /// Reads a board from a file's bytes: UTF-8, or UTF-16 with a byte order mark.
    ///
    /// `size`, a width and a height, shapes a flat list and is checked against any other text.
    ///
    /// ```
    /// let board = sliding_puzzle::Board::from_bytes(b"[1, 2, 3, 4, 0, 5]", Some((3, 2)))?;
    /// assert_eq!(board.to_string(), "1 2 3/4 0 5");
    /// # Ok::<(), sliding_puzzle::BoardError>(())
    /// ```
    ///
    /// # Errors
    /// The text is longer than 1 MiB, is ambiguous, or is not a board; the error names the place.
    pub fn from_bytes(bytes: &[u8], size: Option<(usize, usize)>) -> Result<Self, BoardError> {
        read_board(&puzzle_text::decode(bytes)?, size)
    }

    fn write_line(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.cells.chunks(self.width());
        write_rows(f, rows, "/", |f, tile| write!(f, "{tile}"))
    }

    fn write_grid(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = (self.cells.len() - 1).max(1).ilog10() as usize + 1;
        let rows = self.cells.chunks(self.width());
        write_rows(f, rows, "\n", |f, tile| match tile {
            0 => write!(f, "{:>digits$}", '.'),
            _ => write!(f, "{tile:digits$}"),
        })
    }
}

/// Writes the cells of each row between spaces. A lone row ends in a slash, or it would read as a
/// flat list.
pub(crate) fn write_rows<'a, T: 'a>(
    f: &mut fmt::Formatter<'_>,
    rows: impl ExactSizeIterator<Item = &'a [T]>,
    between_rows: &str,
    write_cell: impl Fn(&mut fmt::Formatter<'_>, &T) -> fmt::Result,
) -> fmt::Result {
    let end = if rows.len() == 1 { "/" } else { "" };
    for (row, cells) in rows.enumerate() {
        f.write_str(if row == 0 { "" } else { between_rows })?;
        for (column, cell) in cells.iter().enumerate() {
            f.write_str(if column == 0 { "" } else { " " })?;
            write_cell(f, cell)?;
        }
    }
    f.write_str(end)
}

impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        read_board(text, None)
    }
}

impl FromStr for Goal {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        read_goal(text, None)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() {
            self.write_grid(f)?;
        } else {
            self.write_line(f)?;
        }
        if self.homes.is_some() {
            f.write_str(if f.alternate() { "\ngoal=" } else { " goal=" })?;
            self.goal().write_line(f)?;
        }
        Ok(())
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BlankLast => f.pad("last"),
            Self::BlankFirst => f.pad("first"),
            Self::Snail => f.pad("snail"),
            Self::Board(board) => board.write_line(f),
        }
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}

#[cfg(feature = "serde")]
puzzle_text::serde_as_text!(Board);
