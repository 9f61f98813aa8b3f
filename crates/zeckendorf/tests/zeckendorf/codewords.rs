use proptest::prelude::*;
use zeckendorf::DecodeErrorKind::{Overlong, TooLarge, Truncated};
use zeckendorf::bitvec::prelude::*;
use zeckendorf::{Codec, Digits, EncodeError};

use crate::{any_number, plain, seeded};

#[test]
fn a_codeword_that_cannot_be_written_changes_nothing() {
    let mut bits = bitvec![1; 8];
    let codec = Codec::<u8>::new();
    let zero = EncodeError::Zero { index: 0 };
    assert_eq!(codec.push_codeword(&mut bits, 0), Err(zero));
    assert_eq!(Digits::default().push_codeword(&mut bits), Err(zero));
    assert_eq!(codec.write_codeword(&mut bits, 0, 0), Err(zero));
    let short = EncodeError::OutOfBounds { needed: 9, len: 8 };
    assert_eq!(codec.write_codeword(&mut bits, 2, 19), Err(short));
    assert!(codec.write_codeword(&mut bits, usize::MAX, 1).is_err());
    assert_eq!(bits, bits![1; 8]);
}

#[test]
fn a_bad_codeword_is_placed_within_the_whole_string() {
    let read = |number, cut, offset| {
        let mut bits = bitvec![1; 3];
        Codec::<u32>::new()
            .push_codeword(&mut bits, number)
            .unwrap();
        let result = Codec::<u8>::new().read_codeword(&bits[..bits.len() - cut], offset);
        result.map_err(plain::damage)
    };
    assert_eq!(read(255, 0, 3), Ok((255, 16)));
    assert_eq!(read(255, 1, 3), Err((Truncated, 0, 3, 15)));
    assert_eq!(read(256, 0, 3), Err((TooLarge, 0, 3, 16)));
    assert_eq!(read(377, 0, 3), Err((Overlong, 0, 3, 16)));
    let far = usize::MAX as u64;
    assert_eq!(read(1, 0, usize::MAX), Err((Truncated, 0, far, far)));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_codeword_goes_in_and_out_at_any_offset(n in any_number(), offset in 0..70usize, fill: bool) {
        let (codec, n) = (Codec::new(), n.max(1));
        let expected = [vec![fill; offset], plain::code(&[n]), vec![fill; 9]].concat();
        let end = expected.len() - 9;

        let mut written = BitVec::<u16, Msb0>::repeat(fill, expected.len());
        prop_assert_eq!(codec.write_codeword(&mut written, offset, n), Ok(end));
        prop_assert!(written.iter().by_vals().eq(expected));
        prop_assert_eq!(codec.read_codeword(&written, offset), Ok((n, end)));
        prop_assert_eq!(Digits::read_codeword(&written, offset, usize::MAX), Ok((n.into(), end)));

        let mut pushed = BitVec::<u8, Lsb0>::repeat(fill, offset);
        let mut from_digits = pushed.clone();
        codec.push_codeword(&mut pushed, n).unwrap();
        Digits::from(n).push_codeword(&mut from_digits).unwrap();
        prop_assert!(pushed == written[..end] && from_digits == pushed);
    }
}
