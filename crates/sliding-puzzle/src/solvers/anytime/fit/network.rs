//! Fits the network by self-play, and writes `network/weights.bin`:
//!
//! ```text
//! FIT_FROM=present FIT_GAMES=20000 FIT_WIDTH=128 FIT_LONGEST=8 FIT_RATE=0.003 \
//!     cargo test --release -p sliding-puzzle --lib write_network -- --ignored
//! ```
//!
//! Those are the defaults, and take some twenty minutes. No one command repeats the present weights,
//! which are the mean of the last two of several runs: from `zero` with a width of 32 and boards of
//! up to 5, then 6 cells a side, and then 36,000 games with beams of 128 to 256 on all sizes. A run
//! that starts with large boards never reaches the goal, and so learns nothing.
//!
//! The beam solves a random board. Credit then flows back from the goal, from each state to its
//! parent, and the weights take a step (Adam) that makes the states of each level as likely under
//! `exp(-cost)` as their credit says. So only differences of cost are fitted, which gives far
//! shorter solutions than fitting the moves left does. The constants here are tuned.

use std::vec::Vec;
use std::{env, fs, iter, vec};

use puzzle_core::{Budget, without_pausing};

use crate::rules::layout::Layout;
use crate::solvers::anytime::beam::Beam;
use crate::solvers::anytime::evaluation::costs::TupleCosts;
use crate::solvers::anytime::evaluation::terms::UNIT;
use crate::solvers::anytime::evaluation::weights::{SMALL, TUPLES};
use crate::solvers::anytime::network::FITTED;
use crate::solvers::anytime::network::plain::{Plain, decode};
use crate::solvers::anytime::network::shape::{
    self, ASTRAY, BIASES, BY_OFFSET, MAX_SIDE, OUTPUTS, WEIGHTS,
};
use crate::solvers::anytime::path::{Path, between};
use crate::testing::{goal_with_blank_at, replay};
use crate::util::random::Random;

/// The levels without progress that end a game.
const PATIENCE: usize = 60;
/// The share of a level's credit that goes to its own cheap states, and not to the way that won.
const SHARED_CREDIT: f32 = 0.03;
/// The games over which slopes are averaged, and over which their squares and the weights are.
const SHORT_MEMORY: f32 = 10.0;
const LONG_MEMORY: f32 = 500.0;
/// Keeps an output times a sum within 16 bits.
const LARGEST_OUTPUT: f32 = 0.4;

/// The states of a level, each with its share of something.
type Shares = Vec<(Path, f32)>;

struct NetworkTrainer {
    weights: Vec<f32>,
    /// For each weight: the means of its slope, of the slope's square, and of itself.
    means: Vec<[f32; 3]>,
    games: f32,
    random: Random,
    tuples: TupleCosts,
}

impl NetworkTrainer {
    fn new(weights: Vec<f32>, seed: u64) -> Self {
        Self {
            means: vec![[0.0; 3]; WEIGHTS],
            weights,
            games: 0.0,
            random: Random::new(seed),
            tuples: TupleCosts::new(TUPLES),
        }
    }

    /// Near the goal or far from it, and half with the blank's home anywhere, as on the way back.
    fn board(&mut self, longest: usize) -> Layout {
        let random = &mut self.random;
        let side = |random: &mut Random| longest - random.below(4.min(longest - 3));
        let (width, height) = (side(random), side(random));
        let (cells, is_anywhere) = (width * height, random.below(2) == 0);
        let home = cells - 1 - if is_anywhere { random.below(cells) } else { 0 };
        let least = (cells * cells / 16) << random.below(5);
        let (goal, steps) = (
            goal_with_blank_at(width, height, home),
            least + random.below(least),
        );
        goal.scrambled(steps, random.seed()).layout()
    }

    /// Plays one board and learns from it. Returns the number of moves, if they reach the goal.
    fn learn(&mut self, layout: &Layout, width: usize, rate: f32) -> Option<usize> {
        let (meter, bytes) = (&Budget::unlimited().start(0), encode(&self.weights));
        let beam = Beam::new(
            layout,
            &SMALL,
            &self.tuples,
            width,
            self.random.seed(),
            meter,
        );
        let mut beam = without_pausing(beam);
        beam.network_weights = Some(&bytes);
        let (mut levels, mut is_open) = (Vec::new(), beam.start());
        while is_open && beam.idle_levels() < PATIENCE {
            levels.push(likelihoods(&beam));
            is_open = without_pausing(beam.advance(width, meter));
        }
        let moves = beam.conclude();

        let path_to = |depth| (moves[..depth].iter()).fold(0, |path, &mv| path << 2 | mv as Path);
        let (mut plain, mut slopes) = (Plain::new(layout), vec![0.0; WEIGHTS]);
        let mut later: Shares = vec![(path_to(moves.len()), 1.0)];
        for (depth, level) in levels[..moves.len()].iter().enumerate().rev() {
            let surplus = surplus_credit(level, &later);
            // One state with too much credit and one with too little stand for all.
            let total: f32 = surplus.iter().map(|more| more.max(0.0)).sum();
            for sign in [1.0, -1.0].into_iter().filter(|_| depth % 2 == 0) {
                let mut left = total * fraction(&mut self.random);
                let drawn = surplus.iter().position(|more| {
                    left -= (sign * more).max(0.0);
                    left < 0.0
                });
                let mut way = moves[..depth].to_vec();
                way.extend(between(path_to(depth), level[drawn.unwrap_or(0)].0));
                let position = replay(layout, &way).unwrap();
                plain.add_slopes(&position, sign * total, &self.weights, &mut slopes);
            }
            later = iter::zip(level, surplus)
                .map(|(&(path, share), more)| (path, share + (1.0 - SHARED_CREDIT) * more))
                .collect();
        }
        let length = layout.is_solved_by(moves).then_some(moves.len());
        self.step(&slopes, rate);
        length
    }

    fn step(&mut self, slopes: &[f32], rate: f32) {
        self.games += 1.0;
        let memory = self.games.min(LONG_MEMORY);
        for (index, (weight, &slope)) in iter::zip(&mut self.weights, slopes).enumerate() {
            let [momentum, energy, mean] = &mut self.means[index];
            // The small terms keep unused means from becoming subnormal, and slow.
            *momentum += (slope - *momentum) / SHORT_MEMORY + 1e-20;
            *energy += (slope * slope - *energy) / memory + 1e-20;
            let (pace, largest) = match index {
                ..ASTRAY => (1.0, f32::MAX),
                OUTPUTS..BY_OFFSET => (0.2, LARGEST_OUTPUT),
                _ => (0.4, f32::MAX),
            };
            let step = rate * pace * *momentum / (*energy + 0.01).sqrt();
            *weight = (*weight - step).clamp(-largest, largest);
            *mean += (*weight - *mean) / memory;
        }
    }
}

fn fraction(random: &mut Random) -> f32 {
    random.below(1 << 20) as f32 / (1 << 20) as f32
}

/// Each state's share of `exp(-cost)`.
fn likelihoods(beam: &Beam) -> Shares {
    let odds = |cost: i32| (-cost as f32 / UNIT as f32).exp();
    let states = || {
        beam.states
            .iter()
            .map(|state| (state.path, odds(state.rating.cost)))
    };
    let total: f32 = states().map(|(_, odds)| odds).sum();
    states().map(|(path, odds)| (path, odds / total)).collect()
}

/// For each state of a level, the credit of its `children` less its own likelihood.
fn surplus_credit(level: &Shares, children: &Shares) -> Vec<f32> {
    // Children stand in the reverse order of their parents.
    let mut children = children.iter().rev().peekable();
    let surplus = |&(path, likelihood): &(Path, f32)| {
        let own = iter::from_fn(|| children.next_if(|child| child.0 & !3 == path << 2));
        own.map(|child| child.1).sum::<f32>() - likelihood
    };
    level.iter().map(surplus).collect()
}

fn encode(weights: &[f32]) -> Vec<u8> {
    let bytes = |weight: &f32| ((weight * UNIT as f32).round() as i16).to_le_bytes();
    weights.iter().flat_map(bytes).collect()
}

/// Weights that know only that a tile costs a little more than its distance.
fn untrained() -> Vec<f32> {
    let mut random = Random::new(0);
    let first = |index| match index {
        ..BIASES => 0.2 * fraction(&mut random) - 0.1,
        ASTRAY..OUTPUTS => 0.06 * fraction(&mut random) - 0.03,
        OUTPUTS..BY_OFFSET => [0.07, 0.07, 0.07, -0.07][index % 4],
        _ => 0.0,
    };
    let mut weights: Vec<f32> = (0..WEIGHTS).map(first).collect();
    for offset @ (rows, columns) in shape::square(MAX_SIDE as i32 - 1) {
        let square = (rows * rows + columns * columns) as f32;
        weights[shape::by_offset(offset)] = shape::steps(offset) as f32 + 0.1 * square;
    }
    weights
}

#[test]
#[ignore = "a tool, not a test: it runs for minutes and rewrites a source file"]
fn write_network() {
    let number = |name, default| env::var(name).map_or(default, |text| text.parse().expect(name));
    let weights = match env::var("FIT_FROM").as_deref().unwrap_or("present") {
        "zero" => untrained(),
        "present" => decode(FITTED),
        _ => panic!("FIT_FROM is `zero` or `present`"),
    };
    let (games, rate): (f32, _) = (number("FIT_GAMES", 20_000.0), number("FIT_RATE", 0.003));
    let (width, longest) = (number("FIT_WIDTH", 128.0), number("FIT_LONGEST", 8.0));
    // Each run meets new boards.
    let seed = weights.iter().sum::<f32>().to_bits();
    let mut trainer = NetworkTrainer::new(weights, seed.into());
    while trainer.games < games {
        let layout = trainer.board(longest as usize);
        trainer.learn(
            &layout,
            width as usize,
            rate * (1.0 - 0.6 * trainer.games / games),
        );
    }
    let means: Vec<f32> = trainer.means.iter().map(|means| means[2]).collect();
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/src/solvers/anytime/network");
    fs::write([folder, "weights.bin"].join("/"), encode(&means)).unwrap();
}

#[test]
fn self_play_teaches_the_network_from_nothing() {
    let mut trainer = NetworkTrainer::new(untrained(), 1);
    let boards: Vec<_> = (0..30).map(|_| trainer.board(4)).collect();
    let total = |trainer: &mut NetworkTrainer| -> usize {
        let length = |layout| trainer.learn(layout, 16, 0.0).unwrap_or(150);
        boards.iter().map(length).sum()
    };
    let before = total(&mut trainer);
    for _ in 0..300 {
        let layout = trainer.board(4);
        trainer.learn(&layout, 16, 0.01);
    }
    let after = total(&mut trainer);
    assert!(10 * after < 9 * before, "{before} then {after}");
}
