use proptest::prelude::*;
use zeckendorf::bitvec::prelude::*;
use zeckendorf::{
    Digits, DigitsError, fibonacci, fibonacci_index, fibonacci_numbers, is_fibonacci,
    smallest_term, terms,
};

use crate::{any_number, plain, seeded};

fn worth(counts: impl IntoIterator<Item = u128>) -> u128 {
    let terms = counts.into_iter().zip(plain::weights());
    terms.map(|(count, weight)| count * weight).sum()
}

#[test]
fn the_fibonacci_numbers_fill_each_type() {
    assert!(fibonacci_numbers::<u128>().eq([0, 1].into_iter().chain(plain::weights())));
    assert_eq!(
        fibonacci_numbers::<u64>().next_back(),
        Some(12_200_160_415_121_876_738)
    );
    assert_eq!(fibonacci::<u64>(94), None);
    assert_eq!(fibonacci::<u128>(usize::MAX), None);
    assert_eq!(fibonacci_index(0u8), Some(0));
    for (weight, index) in plain::weights().zip(2..) {
        assert_eq!(fibonacci(index), Some(weight));
        assert_eq!(fibonacci_index(weight), Some(index));
        assert!(weight < 8 || !is_fibonacci(weight - 1) && !is_fibonacci(weight + 1));
    }
}

/// Counting through the bit strings with no adjacent ones meets each number once, in order.
#[test]
fn every_number_has_exactly_one_representation() {
    let strings = (0u32..1 << 20).filter(|bits| bits & bits >> 1 == 0);
    for (bits, n) in strings.zip(0u32..) {
        let bits = bits.view_bits::<Lsb0>();
        assert_eq!(worth(bits.iter().by_vals().map(u128::from)), n.into());
        assert_eq!(Digits::from_bits(bits), Ok(Digits::from(n)));
    }
}

#[test]
fn all_small_sums_carry_correctly() {
    let numbers: Vec<Digits> = (0..1300u32).map(Digits::from).collect();
    for a in 0..650 {
        for b in 0..=a {
            assert_eq!(&numbers[a] + &numbers[b], numbers[a + b], "{a} + {b}");
        }
    }
    for bits in 0u32..1 << 14 {
        let bits = bits.view_bits::<Lsb0>();
        let expected = worth(bits.iter().by_vals().map(u128::from));
        assert_eq!(Digits::normalize(bits), expected.into());
    }
}

#[test]
fn the_text_is_pinned() {
    for (n, text) in [(0u8, "0"), (1, "1"), (4, "101"), (100, "1000010100")] {
        assert_eq!(Digits::from(n).to_string(), text);
        assert_eq!(text.parse(), Ok(Digits::from(n)));
    }
    assert_eq!(format!("{:06}", Digits::from(4u8)), "000101");
    assert_eq!("000101".parse(), Ok(Digits::from(4u8)));
}

#[test]
fn bad_digits_name_their_cause_and_place() {
    use DigitsError::*;
    let parsed = |text: &str| text.parse::<Digits>();
    assert_eq!(parsed(""), Err(Empty));
    assert_eq!(
        parsed("10é2"),
        Err(NotADigit {
            index: 2,
            found: 'é'
        })
    );
    assert_eq!(parsed("101100"), Err(AdjacentOnes { place: 2 }));
    assert_eq!(
        Digits::from_terms([5u8, 0, 4]),
        Err(NotFibonacci { index: 2 })
    );

    let past = Digits::from(u128::MAX) + Digits::from(1u8);
    assert_eq!(past.value::<u128>(), Err(TooLarge { digits: 185 }));
    let huge = parsed(&"10".repeat(500)).unwrap();
    assert_eq!(huge.value::<u128>(), Err(TooLarge { digits: 1000 }));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn terms_are_the_greedy_ones_and_never_adjacent(n in prop_oneof![any_number(), u128::MAX - 9..]) {
        let digits = plain::digits(n);
        let expected: Vec<u128> = (plain::weights().zip(&digits))
            .filter_map(|(weight, &one)| one.then_some(weight))
            .collect();
        prop_assert!(terms(n).rev().eq(expected.iter().copied()));
        prop_assert!(terms(n).eq(expected.iter().copied().rev()));
        prop_assert_eq!((terms(n).len(), terms(n).sum::<u128>()), (expected.len(), n));
        prop_assert_eq!(smallest_term(n), expected.first().copied());
        let indices: Vec<usize> = terms(n).map(|term| fibonacci_index(term).unwrap()).collect();
        prop_assert!(indices.windows(2).all(|pair| pair[0] > pair[1] + 1));

        prop_assert!(Digits::from(n).into_bits().into_iter().eq(digits));
        prop_assert_eq!(Digits::from(n).value(), Ok(n));
        prop_assert_eq!(Digits::from(n).value::<u32>().ok(), u32::try_from(n).ok());
    }

    #[test]
    fn digits_add_and_compare_like_their_numbers(a in any_number(), b in any_number()) {
        let (a, b) = (a / 2, b / 2);
        prop_assert_eq!([a, b].map(Digits::from).into_iter().sum::<Digits>(), (a + b).into());
        prop_assert_eq!(Digits::from(a).cmp(&b.into()), a.cmp(&b));
        prop_assert!(Digits::from(a) < Digits::from(a + 1));
        prop_assert_eq!(Digits::from_terms(terms(a).chain(terms(b))), Ok((a + b).into()));
    }

    #[test]
    fn any_counts_normalise(counts in prop::collection::vec(prop_oneof![9 => 0..4u64, 1 => any::<u64>()], 0..80)) {
        let expected = worth(counts.iter().map(|&count| count.into()));
        prop_assert_eq!(Digits::from_counts(&counts), expected.into());
    }
}
