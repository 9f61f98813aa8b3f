use proptest::prelude::*;
use zeckendorf::Digits;
use zeckendorf::num_bigint::BigUint;

use crate::seeded;

fn weights() -> impl Iterator<Item = BigUint> {
    let start = (BigUint::from(1u8), BigUint::from(2u8));
    std::iter::successors(Some(start), |(a, b)| Some((b.clone(), a + b))).map(|(a, _)| a)
}

/// Digits that have no adjacent ones and sum to `n` are the only ones that do.
fn assert_converts(n: &BigUint) {
    let digits = Digits::from(n);
    assert_eq!(Digits::from_bits(digits.as_bits()).as_ref(), Ok(&digits));
    let terms = digits.as_bits().iter().by_vals().zip(weights());
    let sum: BigUint = terms.filter_map(|(one, term)| one.then_some(term)).sum();
    assert_eq!(&sum, n);
    assert_eq!(&BigUint::from(digits), n);
}

#[test]
fn numbers_next_to_a_carry_convert() {
    for weight in weights().take(800) {
        for n in [&weight - 1u8, &weight + 1u8, &weight * 2u8 - 1u8, weight] {
            assert_converts(&n);
        }
    }
}

#[test]
fn numbers_that_fill_their_bits_convert() {
    for bits in (0..600).chain([100_000]) {
        assert_converts(&((BigUint::from(1u8) << bits) - 1u8));
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_number_converts_and_adds(
        a in prop::collection::vec(any::<u8>(), 0..600),
        b in prop::collection::vec(any::<u8>(), 0..600),
    ) {
        let (a, b) = (BigUint::from_bytes_le(&a), BigUint::from_bytes_le(&b));
        assert_converts(&a);
        prop_assert_eq!(Digits::from(&a) + Digits::from(&b), Digits::from(a + b));
    }
}
