//! One pass of the batched search on several threads, by work sharing. Subtrees differ hugely in
//! size, so a worker sets half of its stack aside whenever another has nothing to do.

use alloc::vec::Vec;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::OnceLock;

use spin::Mutex;

use super::node::{Context, Node};
use super::worker::Worker;
use crate::search::best::Heartbeat;
use crate::search::error::{OutOfBudget, Pass};
use crate::search::sequence::Sequence;

/// A stack smaller than this is not worth sharing: it is two batches.
const SHAREABLE: usize = 128;

/// The stacks of one pass that no worker holds.
struct Pool<T> {
    spare: Mutex<Vec<Vec<T>>>,
    /// The stacks that are spare or being searched. The pass is exhausted at zero.
    open: AtomicUsize,
    workers: usize,
}

impl<T> Pool<T> {
    fn new(stack: Vec<T>, workers: usize) -> Self {
        Self {
            spare: Mutex::new(Vec::from([stack])),
            open: AtomicUsize::new(1),
            workers,
        }
    }

    /// Sets half of `stack` aside, if there are fewer stacks than workers.
    fn share(&self, stack: &mut Vec<T>) {
        let one_more = |open| (open < self.workers).then_some(open + 1);
        if stack.len() >= SHAREABLE && self.open.fetch_update(Relaxed, Relaxed, one_more).is_ok() {
            // Every other node, so that both halves have shallow ones.
            let mut is_given = false;
            let given = stack.extract_if(.., |_| {
                is_given = !is_given;
                is_given
            });
            let given = given.collect();
            self.spare.lock().push(given);
        }
    }
}

pub(super) async fn explore<const N: usize>(
    context: &Context<'_>,
    stack: Vec<Node<N>>,
    heartbeat: Heartbeat<'_>,
) -> Pass<Sequence> {
    let (meter, found, stopped) = (context.meter, &OnceLock::new(), &OnceLock::new());
    let pool = &Pool::new(stack, meter.workers());
    // The first worker runs on the caller's thread, and so is the one to report.
    let mut heartbeat = Some(heartbeat);
    let workers = (0..pool.workers).map(|_| {
        let mut heartbeat = heartbeat.take();
        async move {
            let mut worker = None;
            while found.get().is_none() && pool.open.load(Relaxed) > 0 {
                if let Some(stop) = meter.checkpoint(0).await {
                    _ = stopped.set(stop);
                    break;
                }
                heartbeat.iter_mut().for_each(|beat| beat());
                let Some(busy) = &mut worker else {
                    let spare = pool.spare.lock().pop();
                    worker = spare.map(|stack| Worker::new(context, stack));
                    if worker.is_none() {
                        std::thread::yield_now();
                    }
                    continue;
                };
                if let Some(opening) = busy.advance() {
                    _ = found.set(opening);
                } else if busy.stack.is_empty() {
                    worker = None;
                    pool.open.fetch_sub(1, Relaxed);
                } else {
                    pool.share(&mut busy.stack);
                }
            }
        }
    });
    meter.side_by_side(workers.collect::<Vec<_>>()).await;
    // A solution counts even if another worker met the limit meanwhile.
    match found.get() {
        Some(&opening) => Ok(Some(opening)),
        None => OutOfBudget::check(stopped.get().copied()).map(|()| None),
    }
}

#[cfg(test)]
mod tests {
    use super::{Pool, SHAREABLE, Vec};

    #[test]
    fn a_stack_is_halved_while_a_worker_has_none() {
        let pool = Pool::new(Vec::new(), 2);
        pool.spare.lock().clear();
        let mut stack: Vec<usize> = (1..SHAREABLE).collect();
        pool.share(&mut stack);
        assert_eq!((stack.len(), pool.spare.lock().len()), (SHAREABLE - 1, 0));

        stack = (0..4 * SHAREABLE).collect();
        for _ in 0..2 {
            pool.share(&mut stack);
            let every_other = |first| (first..4 * SHAREABLE).step_by(2).collect::<Vec<_>>();
            assert_eq!(*pool.spare.lock(), [every_other(0)]);
            assert_eq!(stack, every_other(1));
        }
    }
}
