//! How far each cell and group lies from a player's sides.

use super::graph::{Carrier, Graph, PerVertex, SIDES, is_group, members, only};
use super::reach::Reach;

pub const UNREACHABLE: u8 = 100;

/// Whether a step needs one way in, or two because the opponent would block the best.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Routes {
    One,
    Two,
}

/// The cells one step from each vertex, stepping over the player's stones for nothing.
pub struct Steps<'a> {
    graph: &'a Graph,
    next: PerVertex<Carrier>,
    /// The cells that each side reaches at no cost.
    starts: [Carrier; 2],
}

pub struct Distances {
    pub from_side: [PerVertex<u8>; 2],
    /// The least sum of a cell's two distances.
    pub best: u8,
}

impl<'a> Steps<'a> {
    /// Steps between neighbours.
    pub fn adjacent(graph: &'a Graph) -> Self {
        let starts = SIDES.map(|side| graph.adjacent[usize::from(side)]);
        Self::over_groups(graph, graph.adjacent, starts)
    }

    /// Steps along the groups' links too, starting from the cells fully connected to a side.
    pub fn linked(graph: &'a Graph, from_side: &[Reach; 2]) -> Self {
        let mut next = graph.adjacent;
        for group in graph.inner_groups().map(usize::from) {
            next[group] = (graph.links[group].iter()).fold(0, |cells, link| cells | only(link.to));
        }
        // There and back, so that cells spread along a chain of linked groups.
        for group in graph.inner_groups().chain(graph.inner_groups().rev()) {
            for link in &graph.links[usize::from(group)] {
                if is_group(link.to) {
                    next[usize::from(link.to)] |= next[usize::from(group)];
                }
            }
        }
        let starts = from_side.each_ref().map(|reach| {
            let connected = |&cell: &u8| reach.is_full(cell);
            (graph.cells().filter(connected)).fold(0, |cells, cell| cells | only(cell))
        });
        Self::over_groups(graph, next, starts)
    }

    fn over_groups(graph: &'a Graph, mut next: PerVertex<Carrier>, starts: [Carrier; 2]) -> Self {
        for group in graph.inner_groups() {
            let around = next[usize::from(group)];
            for cell in members(around) {
                next[usize::from(cell)] |= around;
            }
        }
        Self {
            graph,
            next,
            starts,
        }
    }

    pub fn distances(&self, routes: Routes) -> Distances {
        let from_side = [0, 1].map(|side| self.spread(side, routes));
        let sum = |cell| from_side[0][usize::from(cell)] + from_side[1][usize::from(cell)];
        let best = self.graph.cells().map(sum).min();
        Distances {
            from_side,
            best: best.unwrap_or(UNREACHABLE),
        }
    }

    fn spread(&self, side: usize, routes: Routes) -> PerVertex<u8> {
        let mut distances = [UNREACHABLE; 256];
        let (mut once, mut twice, mut reached) = (0, 0, 0);
        let mut frontier = self.starts[side];
        let mut distance = 0;
        while frontier != 0 && distance < UNREACHABLE {
            reached |= frontier;
            for cell in members(frontier).map(usize::from) {
                distances[cell] = distance;
                twice |= once & self.next[cell];
                once |= self.next[cell];
            }
            frontier = if routes == Routes::One { once } else { twice } & !reached;
            distance += 1;
        }
        for group in self.graph.groups().map(usize::from) {
            let around = members(self.graph.adjacent[group]);
            let nearest = around.map(|cell| distances[usize::from(cell)]).min();
            distances[group] = nearest.unwrap_or(UNREACHABLE);
        }
        distances
    }
}

impl Distances {
    /// How much longer than the best the way through `vertex` is.
    pub fn detour(&self, vertex: u8) -> u8 {
        let [near, far] = (self.from_side.each_ref()).map(|side| side[usize::from(vertex)]);
        (near + far + u8::from(is_group(vertex))).saturating_sub(self.best)
    }
}
