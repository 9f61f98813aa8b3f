//! The digits of one primitive integer, or the bits of its codeword, with no allocation.

use crate::limb::{LIMB, limb_digits, split_limbs, value_pair};
use crate::numbers::{FIBONACCI, digit_count, weight};

/// The most digits that a primitive integer has.
pub(crate) const MAX_DIGITS: usize = 185;

/// A set of places, in limbs from the lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Places(pub(crate) [u64; 4]);

impl Places {
    /// The digits of `rank + bias`, which may be 2^128.
    pub(crate) fn of(mut rank: u128, bias: u64) -> Self {
        let mut places = Self::default();
        let mut bias = u128::from(bias);
        let n = loop {
            let n = rank.saturating_add(bias);
            if let Ok(n) = u64::try_from(n) {
                break n;
            }
            let top = digit_count(n) - 1;
            places.insert(top);
            (rank, bias) = (rank - (weight(top) - bias), 0);
        };
        let (high, low) = split_limbs(n);
        places.0[0] = limb_digits(low);
        places.0[1] |= limb_digits(high);
        places
    }

    /// The value less `bias`, if that fits. A bias needs a digit to come out of.
    pub(crate) fn rank(self, bias: u64) -> Option<u128> {
        let (mut sum, mut owed) = (0u128, u128::from(bias));
        for (index, limb) in self.0.into_iter().enumerate() {
            if limb != 0 {
                let (value, lowered) = value_pair(limb);
                let whole = FIBONACCI[index * LIMB + 1].checked_mul(value.into())?;
                let part = FIBONACCI[index * LIMB].checked_mul(lowered.into())?;
                sum = sum.checked_add(whole - owed)?.checked_add(part)?;
                owed = 0;
            }
        }
        Some(sum)
    }

    pub(crate) fn contains(self, place: usize) -> bool {
        self.0[place / LIMB] >> (place % LIMB) & 1 == 1
    }

    pub(crate) fn insert(&mut self, place: usize) {
        self.0[place / LIMB] |= 1 << (place % LIMB);
    }

    pub(crate) fn remove(&mut self, place: usize) {
        self.0[place / LIMB] &= !(1 << (place % LIMB));
    }

    pub(crate) fn lowest(self) -> Option<usize> {
        let index = self.0.iter().position(|&limb| limb != 0)?;
        Some(index * LIMB + self.0[index].trailing_zeros() as usize)
    }

    pub(crate) fn highest(self) -> Option<usize> {
        let index = self.0.iter().rposition(|&limb| limb != 0)?;
        Some(index * LIMB + self.0[index].ilog2() as usize)
    }

    pub(crate) fn count(self) -> usize {
        self.0.iter().map(|limb| limb.count_ones() as usize).sum()
    }

    /// Each place as a bit, up to the highest that is set.
    pub(crate) fn bits(self) -> impl ExactSizeIterator<Item = bool> {
        let len = self.highest().map_or(0, |top| top + 1);
        (0..len).map(move |place| self.contains(place))
    }
}

impl FromIterator<usize> for Places {
    fn from_iter<I: IntoIterator<Item = usize>>(ones: I) -> Self {
        let mut places = Self::default();
        ones.into_iter().for_each(|place| places.insert(place));
        places
    }
}
