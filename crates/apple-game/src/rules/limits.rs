//! The limits of a board, which both it and its errors name.

pub(crate) const MAX_CELLS: usize = 4096;
pub(crate) const MAX_TARGET: u32 = 30;
