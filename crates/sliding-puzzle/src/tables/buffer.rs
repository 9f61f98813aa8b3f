//! Zeroed memory that may be refused. On Linux it asks for huge pages, because lookups are
//! scattered and would otherwise miss the address translation cache nearly every time.

use alloc::vec::Vec;
use core::ops::{Deref, DerefMut};

use bytemuck::Pod;

use super::TableError;

pub(super) const HUGE_PAGE: usize = 2 << 20;

pub(super) enum Buffer<T> {
    Heap(Vec<T>),
    #[cfg(all(feature = "std", target_os = "linux"))]
    Mapped(memmap2::MmapMut, usize),
}

impl<T: Pod> Buffer<T> {
    pub(super) fn zeroed(length: usize) -> Result<Self, TableError> {
        let bytes = length.saturating_mul(size_of::<T>());
        let refused = TableError::OutOfMemory { bytes };
        #[cfg(all(feature = "std", target_os = "linux"))]
        if bytes >= HUGE_PAGE / 4 {
            let pages = bytes
                .checked_next_multiple_of(HUGE_PAGE)
                .map(memmap2::MmapMut::map_anon);
            let pages = pages.and_then(Result::ok).ok_or(refused)?;
            // Only advice: small pages give the same answers.
            let _ = pages.advise(memmap2::Advice::HugePage);
            return Ok(Self::Mapped(pages, bytes));
        }
        let mut items = Vec::new();
        items.try_reserve_exact(length).map_err(|_| refused)?;
        items.resize(length, T::zeroed());
        Ok(Self::Heap(items))
    }
}

impl<T: Pod> Deref for Buffer<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        match self {
            Self::Heap(items) => items,
            #[cfg(all(feature = "std", target_os = "linux"))]
            Self::Mapped(pages, bytes) => bytemuck::cast_slice(&pages[..*bytes]),
        }
    }
}

impl<T: Pod> DerefMut for Buffer<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Self::Heap(items) => items,
            #[cfg(all(feature = "std", target_os = "linux"))]
            Self::Mapped(pages, bytes) => bytemuck::cast_slice_mut(&mut pages[..*bytes]),
        }
    }
}
