//! The digits of one primitive integer, or the bits of its codeword, with no allocation.

use crate::limb::{
    CHUNK, LIMB, bytes_value, chunk_digits, limb_digits, phi_to_the, split_limbs, value_pair,
};
use crate::numbers::{FIBONACCI, weight};

/// The most digits that a primitive integer has.
pub(crate) const MAX_DIGITS: usize = 185;

/// A set of places, in limbs from the lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Places(pub(crate) [u64; 4]);

impl Places {
    /// The digits of `rank + bias`, which may be 2^128.
    #[inline]
    pub(crate) fn of(rank: u128, bias: u64) -> Self {
        match u64::try_from(rank.saturating_add(bias.into())) {
            Ok(n) if u128::from(n) < weight(CHUNK) => Self([chunk_digits(n as u32), 0, 0, 0]),
            Ok(n) => {
                let (high, low) = split_limbs(n);
                Self([limb_digits(low), limb_digits(high), 0, 0])
            }
            Err(_) => Self::of_wide(rank, bias),
        }
    }

    fn of_wide(rank: u128, bias: u64) -> Self {
        // The top limb of 2^128 is that of the number before it.
        let mut rest = rank.saturating_add(bias.into());
        let mut lost = u128::from(bias) - (rest - rank);
        let mut places = Self::default();
        for index in (1..places.0.len()).rev() {
            let guess = (rest / phi_to_the(index * LIMB) + 1).min(weight(LIMB) - 1);
            let (limb, worth) = (0..=guess as u64)
                .rev()
                .map(limb_digits)
                .filter_map(|limb| Some((limb, limb_worth(index, limb, 0)?)))
                .find(|&(_, worth)| worth <= rest)
                .expect("an empty limb fits");
            places.0[index] = limb;
            rest = rest - worth + core::mem::take(&mut lost);
        }
        places.0[0] = limb_digits(rest as u64);
        places
    }

    /// The value less `bias`, if that fits. A bias needs a digit to come out of.
    #[inline]
    pub(crate) fn rank(self, mut bias: u64) -> Option<u128> {
        if let [low, 0, 0, 0] = self.0 {
            return Some((bytes_value::<0, { LIMB / 8 }>(low) - bias).into());
        }
        let mut limbs = self
            .0
            .into_iter()
            .enumerate()
            .filter(|&(_, limb)| limb != 0);
        limbs.try_fold(0u128, |sum, (index, limb)| {
            sum.checked_add(limb_worth(index, limb, core::mem::take(&mut bias))?)
        })
    }

    #[inline]
    pub(crate) fn contains(self, place: usize) -> bool {
        self.0[place / LIMB] >> (place % LIMB) & 1 == 1
    }

    #[inline]
    pub(crate) fn insert(&mut self, place: usize) {
        self.0[place / LIMB] |= 1 << (place % LIMB);
    }

    #[inline]
    pub(crate) fn remove(&mut self, place: usize) {
        self.0[place / LIMB] &= !(1 << (place % LIMB));
    }

    #[inline]
    pub(crate) fn lowest(self) -> Option<usize> {
        let index = self.0.iter().position(|&limb| limb != 0)?;
        Some(index * LIMB + self.0[index].trailing_zeros() as usize)
    }

    #[inline]
    pub(crate) fn highest(self) -> Option<usize> {
        let index = self.0.iter().rposition(|&limb| limb != 0)?;
        Some(index * LIMB + self.0[index].ilog2() as usize)
    }

    #[inline]
    pub(crate) fn count(self) -> usize {
        self.0.iter().map(|limb| limb.count_ones() as usize).sum()
    }

    /// Each place as a bit, up to the highest that is set.
    #[inline]
    pub(crate) fn bits(self) -> impl ExactSizeIterator<Item = bool> {
        let len = self.highest().map_or(0, |top| top + 1);
        (0..len).map(move |place| self.contains(place))
    }
}

/// The worth of the limb at `index`, less `bias`, if that fits.
fn limb_worth(index: usize, limb: u64, bias: u64) -> Option<u128> {
    let (value, lowered) = value_pair(limb);
    let whole = FIBONACCI[index * LIMB + 1].checked_mul(value.into())?;
    let part = FIBONACCI[index * LIMB].checked_mul(lowered.into())?;
    (whole - u128::from(bias)).checked_add(part)
}

impl FromIterator<usize> for Places {
    fn from_iter<I: IntoIterator<Item = usize>>(ones: I) -> Self {
        let mut places = Self::default();
        ones.into_iter().for_each(|place| places.insert(place));
        places
    }
}
