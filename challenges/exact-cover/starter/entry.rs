//! Knuth's Algorithm X with dancing links: take the primary item with the fewest options left, and
//! try each of them.
//!
//! Node i stands for `items[i]`, so an option's nodes are neighbours. Each item has a circular list
//! of its nodes, whose head comes after all those. An unlinked node keeps its own links, which is
//! all it needs to go back in, so long as changes are undone in reverse order.

use std::ops::Range;
use std::slice::{self, ChunksMut};

const PB_ILLEGAL: i64 = -1;

#[repr(C)]
pub struct ExactCover {
    pub size: u32,
    pub primary_items: u32,
    pub secondary_items: u32,
    pub options: u32,
    pub option_start: *const u32,
    pub items: *const u32,
    pub colours: *const u32,
}

#[derive(Clone, Copy, Default)]
struct Node {
    up: usize,
    down: usize,
    item: usize,
    option: u32,
    colour: u32,
}

#[derive(Clone, Default)]
struct Item {
    /// The length of its list.
    length: u32,
    /// Above 1 where options share a colour.
    covers: u32,
}

struct Search<'a> {
    option_start: &'a [u32],
    primary_items: usize,
    first_head: usize,
    nodes: Vec<Node>,
    items: Vec<Item>,
    chosen: Vec<u32>,
    found: i64,
    limit: i64,
    kept: ChunksMut<'a, u32>,
}

impl Search<'_> {
    fn nodes_of(&self, option: u32) -> Range<usize> {
        let option = option as usize;
        self.option_start[option] as usize..self.option_start[option + 1] as usize
    }

    /// Returns whether the problem is legal.
    fn link_nodes(&mut self, items: &[u32], colours: Option<&[u32]>) -> bool {
        for head in self.first_head..self.nodes.len() {
            self.nodes[head].up = head;
            self.nodes[head].down = head;
        }
        for option in 0..self.option_start.len() as u32 - 1 {
            for n in self.nodes_of(option) {
                let (item, colour) = (items[n] as usize, colours.map_or(0, |c| c[n]));
                if item >= self.items.len() || (item < self.primary_items && colour != 0) {
                    return false;
                }
                let down = self.first_head + item;
                let up = self.nodes[down].up;
                if up != down && self.nodes[up].option == option {
                    return false;
                }
                self.nodes[n] = Node {
                    up,
                    down,
                    item,
                    option,
                    colour,
                };
                self.link(n);
            }
        }
        true
    }

    fn link(&mut self, n: usize) {
        let Node { up, down, item, .. } = self.nodes[n];
        self.nodes[up].down = n;
        self.nodes[down].up = n;
        self.items[item].length += 1;
    }

    fn unlink(&mut self, n: usize) {
        let Node { up, down, item, .. } = self.nodes[n];
        self.nodes[up].down = down;
        self.nodes[down].up = up;
        self.items[item].length -= 1;
    }

    /// Takes each option that clashes with this use of the item out of the lists of its other
    /// items. Only the item's first cover has any to take out.
    fn cover(&mut self, item: usize, colour: u32) {
        self.items[item].covers += 1;
        if self.items[item].covers > 1 {
            return;
        }
        let head = self.first_head + item;
        let mut n = self.nodes[head].down;
        while n != head {
            if colour == 0 || self.nodes[n].colour != colour {
                for other in self.nodes_of(self.nodes[n].option).filter(|&i| i != n) {
                    self.unlink(other);
                }
            }
            n = self.nodes[n].down;
        }
    }

    fn uncover(&mut self, item: usize, colour: u32) {
        self.items[item].covers -= 1;
        if self.items[item].covers > 0 {
            return;
        }
        let head = self.first_head + item;
        let mut n = self.nodes[head].up;
        while n != head {
            if colour == 0 || self.nodes[n].colour != colour {
                for other in self.nodes_of(self.nodes[n].option).filter(|&i| i != n) {
                    self.link(other);
                }
            }
            n = self.nodes[n].up;
        }
    }

    fn record_solution(&mut self) {
        if let Some(slot) = self.kept.next() {
            slot[0] = self.chosen.len() as u32;
            slot[1..=self.chosen.len()].copy_from_slice(&self.chosen);
        }
        self.found += 1;
    }

    fn search(&mut self) {
        let open = (0..self.primary_items).filter(|&i| self.items[i].covers == 0);
        let item = match open.min_by_key(|&i| self.items[i].length) {
            Some(item) => item,
            None => return self.record_solution(),
        };
        self.cover(item, 0);
        let head = self.first_head + item;
        let mut n = self.nodes[head].down;
        while n != head && self.found < self.limit {
            let option = self.nodes[n].option;
            self.chosen.push(option);
            for i in self.nodes_of(option) {
                self.cover(self.nodes[i].item, self.nodes[i].colour);
            }
            self.search();
            for i in self.nodes_of(option).rev() {
                self.uncover(self.nodes[i].item, self.nodes[i].colour);
            }
            self.chosen.pop();
            n = self.nodes[n].down;
        }
        self.uncover(item, 0);
    }
}

#[no_mangle]
pub extern "C" fn SolveExactCover(
    problem: &ExactCover,
    limit: i64,
    solutions: *mut u32,
    keep: i64,
) -> i64 {
    let options = problem.options as usize;
    let primary_items = problem.primary_items as usize;
    let all_items = primary_items + problem.secondary_items as usize;
    let words = primary_items + 1;
    // SAFETY: the bench lends arrays of these lengths for this call. Only `colours` may be null.
    let option_start = unsafe { slice::from_raw_parts(problem.option_start, options + 1) };
    let length = option_start[options] as usize;
    let items = unsafe { slice::from_raw_parts(problem.items, length) };
    let has_colours = !problem.colours.is_null();
    let colours = has_colours.then(|| unsafe { slice::from_raw_parts(problem.colours, length) });
    let solutions = unsafe { slice::from_raw_parts_mut(solutions, keep as usize * words) };

    let mut search = Search {
        option_start,
        primary_items,
        first_head: length,
        nodes: vec![Node::default(); length + all_items],
        items: vec![Item::default(); all_items],
        chosen: Vec::new(),
        found: 0,
        limit: if limit == 0 { i64::MAX } else { limit },
        kept: solutions.chunks_mut(words),
    };
    if !search.link_nodes(items, colours) {
        return PB_ILLEGAL;
    }
    search.search();
    search.found
}
