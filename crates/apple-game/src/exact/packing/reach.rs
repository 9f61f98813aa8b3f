//! Which groups can still be played.
//!
//! A group can be played only if each cell that it spans has a way of being cleared that leaves
//! the group alone. What all such ways take is added to the group's need, which is in turn a way
//! for its own cells. The least fixpoint of that rule, grown from the moves that are legal now,
//! holds every group of every plan.

use alloc::vec::Vec;

use super::cells::Cells;
use super::groups::{GroupId, Groups};
use super::ways::{Sieve, Ways};
use crate::exact::pace::{Pace, Stopped};

/// With fewer groups than this, building the sieve costs more than it saves.
const WORTH_SIFTING: usize = 300;

pub(super) struct Reach<const W: usize> {
    pub(super) ways: Ways<W>,
    pub(super) sieve: Sieve<W>,
    /// The cells whose ways changed since the sieve was updated.
    unsifted: Cells<W>,
    /// The groups that may add a way, and so are worked out in full.
    trials: Vec<Trial<W>>,
    /// The trials whose need may yet shrink, by their index.
    unsettled: Vec<u32>,
    /// The other groups that are not yet known to be playable.
    bulk: Vec<GroupId>,
    marks: Vec<Mark>,
    /// Needs as they were before they grew, for [`Reach::undo_to`].
    trail: Vec<(GroupId, Cells<W>)>,
}

#[derive(Clone, Copy, Default)]
struct Mark {
    is_playable: bool,
    /// It added a way when last tried, so it probably will again.
    is_useful: bool,
}

struct Trial<const W: usize> {
    id: GroupId,
    need: Option<Cells<W>>,
    /// The outcome stands until one of these cells gains a way.
    watched: Cells<W>,
}

impl<const W: usize> Reach<W> {
    pub(super) fn new(cells: usize) -> Self {
        Self {
            ways: Ways::new(cells),
            sieve: Sieve::new(cells),
            unsifted: Cells::NONE,
            trials: Vec::new(),
            unsettled: Vec::new(),
            bulk: Vec::new(),
            marks: Vec::new(),
            trail: Vec::new(),
        }
    }

    /// Forgets all ways, before a position is worked out afresh.
    pub(super) fn restart(&mut self) {
        self.ways.clear();
        self.unsifted = Cells::ALL;
    }

    /// Forgets all about groups, before they are numbered afresh.
    pub(super) fn forget_groups(&mut self) {
        self.marks.clear();
        self.trail.clear();
    }

    pub(super) fn trail_length(&self) -> usize {
        self.trail.len()
    }

    pub(super) fn undo_to(&mut self, trail_length: usize, groups: &mut Groups<W>) {
        for (id, need) in self.trail.drain(trail_length..).rev() {
            groups[id].need = need;
        }
    }

    pub(super) fn update_sieve(&mut self, pace: &mut impl Pace) -> Result<(), Stopped> {
        let cells = core::mem::replace(&mut self.unsifted, Cells::NONE);
        pace.work(self.sieve.update(&self.ways, cells))
    }

    /// Grows the ways to their fixpoint, keeps of `alive` what can be played once `gone` is, and
    /// raises the needs. Says whether any way is new.
    pub(super) fn narrow(
        &mut self,
        groups: &mut Groups<W>,
        alive: &mut Vec<GroupId>,
        gone: Cells<W>,
        pace: &mut impl Pace,
    ) -> Result<bool, Stopped> {
        self.marks.resize(groups.len(), Mark::default());
        self.trials.clear();
        self.unsettled.clear();
        self.bulk.clear();

        let mut changed = Cells::NONE;
        for &id in alive.iter() {
            let mark = &mut self.marks[id as usize];
            mark.is_playable = false;
            if mark.is_useful || alive.len() < WORTH_SIFTING {
                changed |= self.start_trial(groups, id, gone, pace)?;
            } else {
                self.bulk.push(id);
                pace.work(1)?;
            }
        }
        let mut has_grown = !changed.is_empty();
        loop {
            self.settle(groups, gone, changed, pace)?;
            changed = self.sift(groups, gone, pace)?;
            if changed.is_empty() {
                break;
            }
            has_grown = true;
        }

        for trial in &self.trials {
            let Some(need) = trial.need else { continue };
            let known = &mut groups[trial.id].need;
            if !need.is_within(*known) {
                self.trail.push((trial.id, *known));
                *known |= need;
            }
            self.marks[trial.id as usize].is_playable = true;
        }
        alive.retain(|&id| self.marks[id as usize].is_playable);
        pace.work(self.trials.len() + alive.len() / 2)?;
        Ok(has_grown)
    }

    /// Repeats the trials that `changed` bears on, until no way is new.
    fn settle(
        &mut self,
        groups: &Groups<W>,
        gone: Cells<W>,
        mut changed: Cells<W>,
        pace: &mut impl Pace,
    ) -> Result<(), Stopped> {
        while !changed.is_empty() {
            let (mut newly_changed, mut kept) = (Cells::NONE, 0);
            for position in 0..self.unsettled.len() {
                let index = self.unsettled[position] as usize;
                if self.trials[index].watched.meets(changed | newly_changed) {
                    newly_changed |= self.run_trial(groups, index, gone, pace)?;
                }
                self.unsettled[kept] = index as u32;
                kept += usize::from(!self.trials[index].watched.is_empty());
            }
            pace.work(self.unsettled.len())?;
            self.unsettled.truncate(kept);
            changed = newly_changed;
        }
        Ok(())
    }

    /// Accepts the bulk groups that pass the sieve and can add no way, and tries those that can.
    /// Returns the cells that gained a way.
    fn sift(
        &mut self,
        groups: &Groups<W>,
        gone: Cells<W>,
        pace: &mut impl Pace,
    ) -> Result<Cells<W>, Stopped> {
        let (mut changed, mut kept) = (Cells::NONE, 0);
        if !self.bulk.is_empty() {
            self.update_sieve(pace)?;
        }
        for position in 0..self.bulk.len() {
            let id = self.bulk[position];
            let (group, members) = (&groups[id], groups.members(id));
            pace.work(4)?;
            if self.sieve.blocked(members).meets(group.spanned - gone) {
                self.bulk[kept] = id;
                kept += 1;
            } else if (members.iter()).all(|&cell| self.ways.has_within(cell.into(), group.need)) {
                self.marks[id as usize].is_playable = true;
                pace.work(10)?;
            } else {
                changed |= self.start_trial(groups, id, gone, pace)?;
            }
        }
        self.bulk.truncate(kept);
        Ok(changed)
    }

    fn start_trial(
        &mut self,
        groups: &Groups<W>,
        id: GroupId,
        gone: Cells<W>,
        pace: &mut impl Pace,
    ) -> Result<Cells<W>, Stopped> {
        let index = self.trials.len();
        self.marks[id as usize].is_useful = false;
        self.trials.push(Trial {
            id,
            need: None,
            watched: Cells::NONE,
        });
        let changed = self.run_trial(groups, index, gone, pace)?;
        if !self.trials[index].watched.is_empty() {
            self.unsettled.push(index as u32);
        }
        Ok(changed)
    }

    /// Works out a group's need from today's ways, and returns the cells that it gives a new one.
    #[inline]
    fn run_trial(
        &mut self,
        groups: &Groups<W>,
        index: usize,
        gone: Cells<W>,
        pace: &mut impl Pace,
    ) -> Result<Cells<W>, Stopped> {
        let trial = &mut self.trials[index];
        let group = &groups[trial.id];
        let mut need = group.need - gone;
        trial.watched = need - group.cells - self.ways.reached;
        if !trial.watched.is_empty() {
            return pace.work(2).map(|()| Cells::NONE);
        }
        let mut steps = 10;
        for cell in group.spanned - gone {
            steps += 4;
            let Some(toll) = self.ways.toll(cell, group.cells, need) else {
                trial.watched = Cells::one(cell);
                return pace.work(steps).map(|()| Cells::NONE);
            };
            if !toll.is_empty() {
                need |= toll;
                trial.watched |= Cells::one(cell);
            }
        }
        let mut changed = Cells::NONE;
        if trial.need.replace(need) != Some(need) {
            changed = self.ways.add(groups.members(trial.id), need);
            self.marks[trial.id as usize].is_useful |= !changed.is_empty();
            self.unsifted |= changed;
        }
        pace.work(steps).map(|()| changed)
    }
}
