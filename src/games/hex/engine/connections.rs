//! What one player can force: links between their groups, to each side, and from side to side.

use super::graph::{Carrier, Graph, Link, SIDES, is_group, only};
use super::points::{Point, Points, point_of};
use super::position::Position;
use super::reach::{Reach, Ways};
use crate::games::hex::{Player, Size};

/// Each of these ways rules out at least one more reply, and a few nearly always rule out all.
const MOST_THREATS: usize = 24;
/// A search from an inner group extends no connection with more cells than this.
const SHORT_CARRIER: u32 = 4;

pub struct Connections {
    player: Player,
    board: Points,
    pub graph: Graph,
    /// Connections from each of the player's sides.
    pub from_side: [Reach; 2],
    /// The smallest carrier found that wins whoever moves.
    win: Option<Carrier>,
    /// Carriers that win if the player moves first, smallest first.
    threats: Ways<MOST_THREATS>,
    from_group: Reach,
    unsorted_threats: Vec<(u32, Carrier)>,
}

impl Connections {
    pub fn new(size: Size, player: Player) -> Self {
        Self {
            player,
            board: size.cells().map(point_of).collect(),
            graph: Graph::new(),
            from_side: [Reach::new(), Reach::new()],
            win: None,
            threats: Ways::NONE,
            from_group: Reach::new(),
            unsorted_threats: Vec::new(),
        }
    }

    /// Returns the number of links tried.
    pub fn analyse(&mut self, position: &Position) -> usize {
        self.graph.rebuild(position, self.player, self.board);
        let mut tried = self.link_groups();
        for (reach, side) in self.from_side.iter_mut().zip(SIDES) {
            tried += reach.search(&self.graph, side, |_| true);
        }
        self.join_sides();
        tried
    }

    /// A search from a side cannot find two ways onward from a group, as both would share the way
    /// to that group. So short connections from each group are found first, and become links.
    fn link_groups(&mut self) -> usize {
        let mut tried = 0;
        for group in self.graph.inner_groups() {
            let is_short = |carrier: Carrier| carrier.count_ones() <= SHORT_CARRIER;
            tried += self.from_group.search(&self.graph, group, is_short);
            for &to in &self.from_group.reached {
                for &carrier in self.from_group.full[usize::from(to)].carriers() {
                    let links = &self.graph.links[usize::from(group)];
                    let known = |link: &Link| link.to == to && link.carrier & !carrier == 0;
                    if carrier != 0 && !links.iter().any(known) {
                        self.graph.link(group, to, carrier);
                    }
                }
            }
        }
        tried
    }

    /// Pairs up connections from the two sides that meet at a vertex and share no cell.
    fn join_sides(&mut self) {
        let [near, far] = &self.from_side;
        let mut wins = Vec::from_iter(self.graph.joined.then_some(0));
        let threats = &mut self.unsorted_threats;
        threats.clear();
        for &vertex in &near.reached {
            let index = usize::from(vertex);
            let (near_full, far_full) = (near.full[index].carriers(), far.full[index].carriers());
            let sized = |carrier: Carrier| (carrier.count_ones(), carrier | only(vertex));
            if is_group(vertex) {
                wins.extend(disjoint_unions(near_full, far_full));
                threats.extend(disjoint_unions(near_full, far.semi[index].carriers()).map(sized));
                threats.extend(disjoint_unions(near.semi[index].carriers(), far_full).map(sized));
            } else {
                threats.extend(disjoint_unions(near_full, far_full).map(sized));
            }
        }
        threats.sort_unstable();
        self.threats = Ways::NONE;
        for &(_, carrier) in threats.iter() {
            if self.threats.improved_by(carrier) {
                self.threats.add(carrier);
            }
        }
        if self.threats.common == 0 {
            wins.push(self.threat_union());
        }
        self.win = wins.into_iter().min_by_key(|carrier| carrier.count_ones());
    }

    fn threat_union(&self) -> Carrier {
        let carriers = self.threats.carriers().iter();
        carriers.fold(0, |union, carrier| union | carrier)
    }

    /// Empty cells that are enough for the player to win, with `to_move` moving first.
    pub fn proof(&self, to_move: Player) -> Option<Points> {
        let threat = self.threats.carriers().first().copied();
        let usable = threat.filter(|_| to_move == self.player);
        let carriers = usable.into_iter().chain(self.win);
        let smallest = carriers.min_by_key(|carrier| carrier.count_ones())?;
        Some(self.graph.points(smallest))
    }

    /// Which of the player's sides `point` is fully connected to.
    pub fn sides_reached(&self, point: Point) -> [bool; 2] {
        let vertex = self.graph.vertex_at(point);
        (self.from_side.each_ref()).map(|reach| vertex.is_some_and(|vertex| reach.is_full(vertex)))
    }

    /// If the player threatens to win: the only replies that may stop them, and the cells that
    /// they need to win against any other.
    pub fn must_play(&self) -> Option<(Points, Points)> {
        self.threats.carriers().first()?;
        let replies = self.graph.points(self.threats.common);
        Some((replies, self.graph.points(self.threat_union())))
    }
}

fn disjoint_unions(some: &[Carrier], others: &[Carrier]) -> impl Iterator<Item = Carrier> {
    some.iter().flat_map(move |&one| {
        let disjoint = others.iter().filter(move |&&other| one & other == 0);
        disjoint.map(move |&other| one | other)
    })
}
