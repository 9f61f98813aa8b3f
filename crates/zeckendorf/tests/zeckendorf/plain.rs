//! The definitions, a digit and a bit at a time. The fuzz targets use them too.

use zeckendorf::{DecodeError, DecodeErrorKind, FirstBit};

/// 1, 2, 3, 5, ... as far as `u128` goes.
pub(crate) fn weights() -> impl Iterator<Item = u128> {
    let pairs = std::iter::successors(Some((1u128, 1u128)), |&(a, b)| Some((b, a.checked_add(b)?)));
    pairs.map(|(_, weight)| weight)
}

pub(crate) fn digits(mut n: u128) -> Vec<bool> {
    let weights: Vec<u128> = weights().take_while(|&weight| weight <= n).collect();
    let mut digits = vec![false; weights.len()];
    for (digit, &weight) in digits.iter_mut().zip(&weights).rev() {
        if weight <= n {
            (*digit, n) = (true, n - weight);
        }
    }
    digits
}

pub(crate) fn code(numbers: &[u128]) -> Vec<bool> {
    let codeword = |&n| digits(n).into_iter().chain([true]);
    numbers.iter().flat_map(codeword).collect()
}

fn mask(order: FirstBit, bit: usize) -> u8 {
    match order {
        FirstBit::Highest => 0x80 >> (bit % 8),
        FirstBit::Lowest => 1 << (bit % 8),
    }
}

pub(crate) fn pack(bits: &[bool], order: FirstBit) -> Vec<u8> {
    let mut bytes = vec![0; bits.len().div_ceil(8)];
    for bit in (0..bits.len()).filter(|&bit| bits[bit]) {
        bytes[bit / 8] |= mask(order, bit);
    }
    bytes
}

/// An error's kind, index, start and end.
pub(crate) type Damage = (DecodeErrorKind, u64, u64, u64);

pub(crate) fn damage(error: DecodeError) -> Damage {
    (error.kind, error.index, error.start, error.end)
}

/// What a decoder of numbers up to `max` should give.
pub(crate) fn decode(
    bytes: &[u8],
    order: FirstBit,
    max: u128,
    recovering: bool,
) -> Vec<Result<u128, Damage>> {
    let bits: Vec<bool> = (0..8 * bytes.len())
        .map(|bit| bytes[bit / 8] & mask(order, bit) != 0)
        .collect();
    let max_len = digits(max).len() + 1;
    let (mut items, mut start, mut index) = (Vec::new(), 0, 0);
    while bits.len() - start >= 8 || bits[start..].contains(&true) {
        let rest = &bits[start..];
        let closed = rest.windows(2).position(|pair| pair == [true, true]);
        let len = closed.map_or(rest.len(), |top| top + 2);
        let item = match closed {
            Some(top) if len <= max_len => (rest[..=top].iter().zip(weights()))
                .try_fold(0u128, |sum, (&one, weight)| {
                    sum.checked_add(weight * u128::from(one))
                })
                .filter(|&sum| sum <= max)
                .ok_or((DecodeErrorKind::TooLarge, len)),
            None if len < max_len => Err((DecodeErrorKind::Truncated, len)),
            _ if recovering => Err((DecodeErrorKind::Overlong, len)),
            _ => Err((DecodeErrorKind::Overlong, max_len)),
        };
        items.push(item.map_err(|(kind, len)| (kind, index, start as u64, (start + len) as u64)));
        match item {
            Ok(_) => index += 1,
            Err(_) if recovering => {}
            Err(_) => break,
        }
        start += len;
    }
    items
}
