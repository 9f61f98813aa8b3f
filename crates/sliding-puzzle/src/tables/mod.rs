//! Additive pattern databases (Korf and Felner) that know the blank's region and keep one bit an
//! entry (Clausecker and Reinefeld). [The guide](crate::guide::tables) explains them.

pub(crate) mod buffer;
pub(crate) mod builder;
pub(crate) mod cache;
mod cohorts;
pub(crate) mod error;
#[cfg(feature = "std")]
pub(crate) mod file;
mod fill;
pub(crate) mod grouped;
mod mover;
mod orders;
mod partition;
mod places;
mod plan;
pub(crate) mod probe;
pub(crate) mod set;
pub(crate) mod size;
#[cfg(test)]
mod tests;
