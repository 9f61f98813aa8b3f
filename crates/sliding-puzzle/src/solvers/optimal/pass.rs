use alloc::vec::Vec;

use crate::rules::direction::Move;

/// How one pass under one bound ended.
#[derive(Debug)]
pub(crate) enum Pass<T = Vec<Move>> {
    Found(T),
    Exhausted,
    Stopped,
}
