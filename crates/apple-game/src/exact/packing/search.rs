//! Branch and bound over the groups of a catalogue.
//!
//! Each step plays a legal group, and then bans it: a plan that has the group at all can have it
//! first. Between steps, groups go that can no longer be played or that cost too much, and what is
//! left is bounded as set packing.

use alloc::vec::Vec;

use super::catalogue::Catalogue;
use super::cells::Cells;
use super::groups::GroupId;
use super::prices::{CELL, Certificate};
use super::reach::Reach;
use super::simplex::Simplex;
use crate::exact::pace::{Pace, Stopped};
use crate::exact::proof::Proof;
use crate::exact::table::Table;

pub(super) struct Search<'p, 'b, const W: usize> {
    proof: &'p mut Proof<'b>,
    catalogue: Catalogue<W>,
    reach: Reach<W>,
    certificate: Certificate,
    table: Table,
    path: Vec<GroupId>,
    /// Used nodes, kept for their buffers.
    spare: Vec<Node<W>>,
}

/// A position, and the plans from it that are still to be searched.
struct Node<const W: usize> {
    gone: Cells<W>,
    /// The groups that those plans may use, ascending.
    alive: Vec<GroupId>,
    /// The banned groups that are still legal.
    banned: Vec<Cells<W>>,
    simplex: Simplex,
}

impl<const W: usize> Node<W> {
    fn start(simplex: Simplex) -> Self {
        Self {
            gone: Cells::NONE,
            alive: Vec::new(),
            banned: Vec::new(),
            simplex,
        }
    }
}

impl<'p, 'b, const W: usize> Search<'p, 'b, W> {
    /// Searches all plans of the proof's current region.
    pub(super) fn run(
        proof: &'p mut Proof<'b>,
        catalogue: Catalogue<W>,
        table_bytes: usize,
    ) -> Result<(), Stopped> {
        let cells = catalogue.layout.sites.len();
        let mut root = Node::start(Simplex::new(cells));
        root.alive.extend(catalogue.groups.ids());
        let mut search = Self {
            proof,
            catalogue,
            reach: Reach::new(cells),
            certificate: Certificate::default(),
            table: Table::new(W, table_bytes),
            path: Vec::new(),
            spare: Vec::new(),
        };
        search.explore(&mut root)
    }

    fn explore(&mut self, node: &mut Node<W>) -> Result<(), Stopped> {
        let trail_length = self.reach.trail_length();
        while let Some(bound) = self.tighten(node)? {
            if self.path.is_empty() {
                self.proof.limit(bound)?;
            }
            let Some(id) = self.choose(node)? else { break };
            self.play(node, id)?;
            if bound <= self.proof.to_beat() || !self.proof.is_region_open() {
                break;
            }
            node.alive.retain(|&other| other != id);
            node.banned.push(self.catalogue.groups[id].cells);
        }
        self.reach.undo_to(trail_length, &mut self.catalogue.groups);
        Ok(())
    }

    /// Searches the plans from `node` that have the legal group `id`.
    fn play(&mut self, node: &Node<W>, id: GroupId) -> Result<(), Stopped> {
        let Catalogue { layout, groups } = &self.catalogue;
        let cells = groups[id].cells;
        let gone = node.gone | cells;
        // Whatever was banned when the position was first met had been searched before that, so
        // all the plans from it have been, whichever groups are banned now.
        if !self.table.insert(&gone.0) {
            return Ok(());
        }
        self.path.push(id);
        let moves = self
            .path
            .iter()
            .map(|&id| layout.move_of(groups.members(id)));
        self.proof.offer(moves, gone.len())?;

        let mut child = self
            .spare
            .pop()
            .unwrap_or_else(|| Node::start(Simplex::default()));
        child.gone = gone;
        child.banned.clear();
        child
            .banned
            .extend(node.banned.iter().filter(|banned| !banned.meets(cells)));
        child.alive.clear();
        for ids in node.alive.chunks(1024) {
            child
                .alive
                .extend(ids.iter().filter(|&&id| !groups[id].cells.meets(cells)));
            self.proof.work(ids.len())?;
        }
        self.proof.work(child.simplex.copy_from(&node.simplex))?;
        self.explore(&mut child)?;
        self.spare.push(child);
        self.path.pop();
        Ok(())
    }

    /// Removes the groups that no better plan has. Returns a bound on the score, unless there is no
    /// better plan.
    fn tighten(&mut self, node: &mut Node<W>) -> Result<Option<usize>, Stopped> {
        let groups = &mut self.catalogue.groups;
        self.reach.restart();
        self.reach
            .narrow(groups, &mut node.alive, node.gone, self.proof)?;
        let (cells, score) = (self.reach.ways.reached, node.gone.len());
        let goal = (self.proof.to_beat() + 1).saturating_sub(score);
        // A plan that leaves a banned group legal is worse than the same plan with that group.
        if cells.len() < goal || node.banned.iter().any(|banned| !banned.meets(cells)) {
            return Ok(None);
        }

        let Node { simplex, alive, .. } = node;
        let estimate = simplex.solve(groups, alive, cells, goal as f32 - 0.02, self.proof)?;
        self.certificate
            .check(&simplex.prices, groups, alive, cells, self.proof)?;
        let is_accurate = self.certificate.total as f32 <= (estimate + 0.1) * CELL as f32;
        if !is_accurate {
            *simplex = Simplex::new(simplex.prices.len());
            simplex.solve(groups, alive, cells, goal as f32 - 0.02, self.proof)?;
            self.certificate
                .check(&simplex.prices, groups, alive, cells, self.proof)?;
        }
        let bound = (self.certificate.total / CELL) as usize;
        if bound < goal {
            return Ok(None);
        }
        self.certificate.retain(alive, goal);
        Ok(Some(score + bound))
    }

    /// The legal group to branch on: the one that most of the relaxed solution waits for, with the
    /// fewest other ways of clearing its cells. Banning it then lowers the bound most.
    fn choose(&mut self, node: &Node<W>) -> Result<Option<GroupId>, Stopped> {
        let groups = &self.catalogue.groups;
        let mut waiting = [0.0f32; 256];
        let mut count = |id: GroupId, weight: f32| {
            for cell in groups[id].need - groups[id].cells - node.gone {
                waiting[cell] += weight;
            }
        };
        node.simplex
            .solution()
            .for_each(|(id, amount)| count(id, amount));
        let stride = 1 + node.alive.len() / 512;
        (node.alive.iter().step_by(stride)).for_each(|&id| count(id, 0.01 * stride as f32));
        self.proof.work(8 * (node.alive.len() / stride))?;

        let (mut best, mut chosen) = (-1.0, None);
        for ids in node.alive.chunks(1024) {
            for &id in ids
                .iter()
                .filter(|&&id| groups[id].spanned.is_within(node.gone))
            {
                let own = groups[id].cells;
                let pressure = |cell: usize| {
                    let others = self.reach.ways.of(cell).iter().filter(|&&way| way != own);
                    let ease: f32 = others.map(|way| 4.0 / way.len().pow(2) as f32).sum();
                    waiting[cell] / (0.3 + ease)
                };
                // Where nothing waits, as under the solid rule, settle the split groups first.
                let in_solution = node.simplex.solution().find(|&(other, _)| other == id);
                let tie_break = in_solution.map_or(0.0, |(_, amount)| amount * (1.1 - amount));
                let priority = own.into_iter().map(pressure).sum::<f32>() + 1e-3 * tie_break;
                if chosen.is_none() || priority > best {
                    (best, chosen) = (priority, Some(id));
                }
                self.proof.work(60)?;
            }
            self.proof.work(ids.len())?;
        }
        Ok(chosen)
    }
}
