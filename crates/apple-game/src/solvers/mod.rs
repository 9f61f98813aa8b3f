//! One method to a file or folder, and what is built on them.

pub(crate) mod anneal;
pub(crate) mod auto;
pub(crate) mod beam;
pub(crate) mod evaluation;
pub(crate) mod exact;
pub(crate) mod greedy;
pub(crate) mod hints;
pub(crate) mod review;
mod shared_methods;
