//! Virtual connections from one group to everything else: H-search with one end held fixed.
//!
//! A *full* connection holds even if the opponent moves first, and a *semi* connection needs one
//! move. A full connection to a group extends along a link to another full one, and to an empty
//! cell extends to a semi one. Semi connections with no cell common to all make a full one.

use super::graph::{Carrier, Graph, PerVertex, Vertex, is_group, only};

const MOST_FULL: usize = 6;
const MOST_SEMI: usize = 14;
/// Past this many, a semi connection is kept only if it avoids a cell that all the others need.
const ENOUGH_SEMI: usize = 8;

/// Different ways of making one connection.
#[derive(Clone, Copy)]
pub struct Ways<const MOST: usize> {
    /// The cells that every way needs: all cells while there is none.
    pub common: Carrier,
    count: usize,
    carriers: [Carrier; MOST],
}

impl<const MOST: usize> Ways<MOST> {
    pub const NONE: Self = Self {
        common: Carrier::MAX,
        count: 0,
        carriers: [0; MOST],
    };

    #[inline]
    pub fn carriers(&self) -> &[Carrier] {
        &self.carriers[..self.count]
    }

    /// Whether `carrier` does without a cell that every way so far needs.
    #[inline]
    pub fn improved_by(&self, carrier: Carrier) -> bool {
        self.common & !carrier != 0
    }

    #[inline]
    fn covers(&self, carrier: Carrier) -> bool {
        let within = |found, &known: &Carrier| found | (known & !carrier == 0);
        self.carriers().iter().fold(false, within)
    }

    /// Adds `carrier` if there is room, in place of any that contain it.
    #[inline]
    pub fn add(&mut self, carrier: Carrier) -> bool {
        let mut kept = 0;
        for index in 0..self.count {
            let known = self.carriers[index];
            self.carriers[kept] = known;
            kept += usize::from(carrier & !known != 0);
        }
        if kept == MOST {
            return false;
        }
        self.carriers[kept] = carrier;
        self.count = kept + 1;
        self.common &= carrier;
        true
    }

    /// Joins `first` with as many of these semi connections as leave no cell common to all,
    /// while doing without at least one cell of `avoiding`.
    fn combined_with(&self, first: Carrier, avoiding: Carrier) -> Option<Carrier> {
        let (mut common, mut union) = (first, first);
        for &carrier in self.carriers() {
            if common & !carrier != 0 && avoiding & !(union | carrier) != 0 {
                common &= carrier;
                union |= carrier;
            }
        }
        (common == 0).then_some(union)
    }

    fn clear(&mut self) {
        self.common = Carrier::MAX;
        self.count = 0;
    }
}

#[derive(Clone, Copy)]
enum Strength {
    Full,
    Semi,
}

pub struct Reach {
    pub full: Box<PerVertex<Ways<MOST_FULL>>>,
    pub semi: Box<PerVertex<Ways<MOST_SEMI>>>,
    /// The vertices with a connection of either strength.
    pub reached: Vec<Vertex>,
    /// Connections in the order found, which is the order in which they are extended.
    queue: Vec<(Vertex, Strength, Carrier)>,
}

impl Reach {
    pub fn new() -> Self {
        Self {
            full: Box::new([Ways::NONE; 256]),
            semi: Box::new([Ways::NONE; 256]),
            reached: Vec::new(),
            queue: Vec::new(),
        }
    }

    /// Finds connections from `anchor`, extending only those whose carrier `extends` accepts.
    /// Returns the number of links tried.
    pub fn search(
        &mut self,
        graph: &Graph,
        anchor: Vertex,
        extends: impl Fn(Carrier) -> bool,
    ) -> usize {
        for vertex in self.reached.drain(..) {
            self.full[usize::from(vertex)].clear();
            self.semi[usize::from(vertex)].clear();
        }
        self.queue.clear();
        self.add_full(anchor, 0);
        let (mut next, mut tried) = (0, 0);
        while let Some(&(from, strength, carrier)) = self.queue.get(next) {
            next += 1;
            if !extends(carrier) {
                continue;
            }
            let stays_full = is_group(from) && matches!(strength, Strength::Full);
            let links = &graph.links[usize::from(from)];
            tried += links.len();
            let base = carrier | only(from);
            for link in links {
                let extended = base | link.carrier;
                let overlaps = carrier & (link.carrier | only(link.to)) != 0;
                if overlaps | !self.full[usize::from(link.to)].improved_by(extended) {
                    continue;
                }
                if stays_full {
                    self.add_full(link.to, extended);
                } else {
                    self.add_semi(link.to, extended);
                }
            }
        }
        tried
    }

    pub fn is_full(&self, vertex: Vertex) -> bool {
        self.full[usize::from(vertex)].count > 0
    }

    fn note(&mut self, vertex: Vertex) {
        let index = usize::from(vertex);
        if self.full[index].count + self.semi[index].count == 0 {
            self.reached.push(vertex);
        }
    }

    fn add_full(&mut self, to: Vertex, carrier: Carrier) {
        self.note(to);
        let full = &mut self.full[usize::from(to)];
        if full.improved_by(carrier) && full.add(carrier) {
            self.queue.push((to, Strength::Full, carrier));
        }
    }

    fn add_semi(&mut self, to: Vertex, carrier: Carrier) {
        let index = usize::from(to);
        let semi = &self.semi[index];
        if !semi.improved_by(carrier) && (semi.count >= ENOUGH_SEMI || semi.covers(carrier)) {
            return;
        }
        self.note(to);
        if self.semi[index].common & carrier == 0 {
            let mut paired = false;
            for other in 0..self.semi[index].count {
                let other = self.semi[index].carriers[other];
                if other & carrier == 0 {
                    paired = true;
                    self.add_full(to, other | carrier);
                }
            }
            if !paired
                && let Some(union) =
                    self.semi[index].combined_with(carrier, self.full[index].common)
            {
                self.add_full(to, union);
            }
        }
        if self.semi[index].add(carrier) && is_group(to) {
            self.queue.push((to, Strength::Semi, carrier));
        }
    }
}
