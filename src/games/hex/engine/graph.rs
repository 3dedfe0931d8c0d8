//! One player's view of a position: empty cells and groups of stones, joined by links.

use super::points::{POINT_COUNT, Point, Points, cell_of, ring};
use super::position::Position;
use crate::games::hex::Player;

/// An empty cell, below [`FIRST_GROUP`], or a group of the player's stones.
pub type Vertex = u8;
/// A set of empty cells, one bit for each vertex.
pub type Carrier = u128;
/// Indexed by any vertex.
pub type PerVertex<T> = [T; 256];

pub const FIRST_GROUP: Vertex = Carrier::BITS as Vertex;
/// The player's two sides, each with the stones that touch it.
pub const SIDES: [Vertex; 2] = [FIRST_GROUP, FIRST_GROUP + 1];
const ABSENT: Vertex = Vertex::MAX;

#[inline]
pub fn is_group(vertex: Vertex) -> bool {
    vertex >= FIRST_GROUP
}

/// The set of just this cell. A group takes up no empty cell.
#[inline]
pub fn only(vertex: Vertex) -> Carrier {
    static SETS: PerVertex<Carrier> = {
        let mut sets = [0; 256];
        let mut cell = 0;
        while cell < FIRST_GROUP as usize {
            sets[cell] = 1 << cell;
            cell += 1;
        }
        sets
    };
    SETS[usize::from(vertex)]
}

pub fn members(mut carrier: Carrier) -> impl Iterator<Item = Vertex> {
    std::iter::from_fn(move || {
        let lowest = (carrier != 0).then(|| carrier.trailing_zeros() as Vertex)?;
        carrier &= carrier - 1;
        Some(lowest)
    })
}

/// A connection that the opponent cannot break while the cells of its carrier are empty.
#[derive(Clone, Copy)]
pub struct Link {
    pub to: Vertex,
    pub carrier: Carrier,
}

pub struct Graph {
    vertex_at: [Vertex; POINT_COUNT],
    cells: Vec<Point>,
    group_end: Vertex,
    /// Whether one chain already touches both sides.
    pub joined: bool,
    /// The empty cells next to each vertex.
    pub adjacent: PerVertex<Carrier>,
    pub links: PerVertex<Vec<Link>>,
}

impl Graph {
    pub fn new() -> Self {
        Self {
            vertex_at: [ABSENT; POINT_COUNT],
            cells: Vec::new(),
            group_end: FIRST_GROUP,
            joined: false,
            adjacent: [0; 256],
            links: std::array::from_fn(|_| Vec::new()),
        }
    }

    /// Links neighbours, and empty cells a bridge apart.
    pub fn rebuild(&mut self, position: &Position, player: Player, board: Points) {
        self.vertex_at = [ABSENT; POINT_COUNT];
        self.number_cells(position, player);
        self.number_groups(position, player, board);
        for group in self.groups() {
            self.links[usize::from(group)].clear();
        }
        for (cell, &point) in self.cells.iter().enumerate() {
            let around = ring(point);
            let neighbours = around.map(|next| self.vertex_at[next]);
            let links = &mut self.links[cell];
            links.clear();
            self.adjacent[cell] = 0;
            for (direction, to) in neighbours.into_iter().enumerate() {
                if is_group(to) {
                    continue;
                }
                self.adjacent[cell] |= only(to);
                links.push(Link { to, carrier: 0 });
                let turn = (direction + 1) % 6;
                let far = self.vertex_at[around[direction] + around[turn] - point];
                if !is_group(neighbours[turn]) && !is_group(far) {
                    let carrier = only(to) | only(neighbours[turn]);
                    links.push(Link { to: far, carrier });
                }
            }
        }
        for group in self.groups() {
            for cell in members(self.adjacent[usize::from(group)]) {
                self.link(group, cell, 0);
            }
        }
    }

    /// Links lead away from a side but never into one, since searches start there.
    pub fn link(&mut self, group: Vertex, other: Vertex, carrier: Carrier) {
        self.links[usize::from(group)].push(Link { to: other, carrier });
        if !SIDES.contains(&group) {
            self.links[usize::from(other)].push(Link { to: group, carrier });
        }
    }

    /// A nearly empty 12x12 board has more cells than a carrier has bits. Giving the opponent
    /// some along their own sides can hide a connection but never invent one.
    fn number_cells(&mut self, position: &Position, player: Player) {
        let last = position.size.get() - 1;
        let is_expendable = |cell| {
            [0, last].contains(&player.opponent().progress(cell))
                && (2..last - 1).contains(&player.progress(cell))
        };
        let mut surplus = position.empty.len().saturating_sub(FIRST_GROUP.into());
        self.cells.clear();
        for point in position.empty.iter() {
            if surplus > 0 && is_expendable(cell_of(point)) {
                surplus -= 1;
                continue;
            }
            self.vertex_at[point] = self.cells.len() as Vertex;
            self.cells.push(point);
        }
    }

    fn number_groups(&mut self, position: &Position, player: Player, board: Points) {
        let mut unseen = position.held(player) & board;
        let along = |progress| {
            let on_line = move |&point: &Point| player.progress(cell_of(point)) == progress;
            board.iter().filter(on_line).collect::<Points>()
        };
        let lines = [along(0), along(position.size.get() - 1)];
        self.group_end = FIRST_GROUP;
        let first = self.add_group(lines[0], &mut unseen);
        self.joined = !(first & lines[1]).is_empty();
        self.add_group(lines[1], &mut unseen);
        while let Some(stone) = unseen.iter().next() {
            self.add_group([stone].into_iter().collect(), &mut unseen);
        }
    }

    /// Floods from `frontier` through `unseen` stones, and returns those it took.
    fn add_group(&mut self, mut frontier: Points, unseen: &mut Points) -> Points {
        let before = *unseen;
        let mut adjacent = 0;
        while let Some(point) = frontier.pop() {
            adjacent |= only(self.vertex_at[point]);
            if unseen.contains(point) {
                unseen.remove(point);
                self.vertex_at[point] = self.group_end;
                for next in ring(point) {
                    frontier.insert(next);
                }
            }
        }
        self.adjacent[usize::from(self.group_end)] = adjacent;
        self.group_end += 1;
        before - *unseen
    }

    pub fn cells(&self) -> std::ops::Range<Vertex> {
        0..self.cells.len() as Vertex
    }

    /// Every group, the sides first.
    pub fn groups(&self) -> std::ops::Range<Vertex> {
        FIRST_GROUP..self.group_end
    }

    pub fn inner_groups(&self) -> std::ops::Range<Vertex> {
        SIDES[1] + 1..self.group_end
    }

    pub fn vertex_at(&self, point: Point) -> Option<Vertex> {
        Some(self.vertex_at[point]).filter(|&vertex| vertex != ABSENT)
    }

    pub fn points(&self, carrier: Carrier) -> Points {
        members(carrier)
            .map(|cell| self.cells[usize::from(cell)])
            .collect()
    }
}
