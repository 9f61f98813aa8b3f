//! The limits of boards and of move text, which their errors name too.

pub(crate) const MAX_SIDE: usize = 256;
/// The cells of the largest board.
pub(crate) const MAX_PLACES: usize = MAX_SIDE * MAX_SIDE;
pub(crate) const MAX_PARSED: usize = 1 << 27;
