//! The network against its plain twin.

use super::plain::{Plain, decode};
use super::shape::{BY_OFFSET, OUTPUTS, WEIGHTS};
use super::wiring::{INPUT_SHIFT, LARGEST_SUM, OUTPUT_SHIFT};
use super::{FITTED, Network};
use crate::rules::direction::Move;
use crate::testing::{random_layout, replay};
use crate::util::random::Random;

#[test]
fn each_change_is_that_of_the_plain_sum_over_the_board() {
    let mut weights = decode(FITTED);
    assert_eq!(weights.len(), WEIGHTS);
    // Else a product could wrap, and a beam would run round a loop that seems to gain for ever.
    let fits =
        |output: &f32| 2.0 * f32::from(LARGEST_SUM) * (output.abs() * 128.0).ceil() < 32768.0;
    assert!(weights[OUTPUTS..BY_OFFSET].iter().all(fits));
    for (index, weight) in weights[..BY_OFFSET].iter_mut().enumerate() {
        let scale = (1024
            >> if index < OUTPUTS {
                INPUT_SHIFT
            } else {
                OUTPUT_SHIFT
            }) as f32;
        *weight = (*weight * scale + 0.5).floor() / scale;
    }
    let mut random = Random::new(1);
    for (width, height) in [(2, 2), (3, 8), (8, 2), (5, 5), (6, 4), (7, 7), (8, 8)] {
        for is_blank_last in [true, false, false] {
            let mut layout = random_layout(width, height, is_blank_last, &mut random);
            let (mut network, mut plain) = (Network::new(&layout, FITTED), Plain::new(&layout));
            for _ in 0..100 {
                let mv = Move::ALL[random.below(4)];
                let Some(next) = replay(&layout, &[mv]) else {
                    continue;
                };
                let change = network.changes(None)[mv as usize] as f32 / 1024.0;
                let expected = plain.cost(&next, &weights) - plain.cost(&layout, &weights);
                assert!((change - expected).abs() < 0.01, "{change} for {expected}");
                network.walk(&[mv]);
                layout = next;
            }
        }
    }
}
