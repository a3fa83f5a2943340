//! Solves the cube a piece at a time with 3-cycles, as blindfold solvers do.
//!
//! One sequence of moves cycles three corners and leaves all else alone, and another does the same
//! for edges. Either can cycle any three pieces of its kind: bring them into place with set-up
//! moves, play it, and undo the set-up.
//!
//! A sticker's place is 9*face + 3*row + column. A move is 2*face, plus 1 for anticlockwise.

use std::array::from_fn;
use std::collections::{BTreeMap, VecDeque};

const PB_ILLEGAL: i32 = -1;

const STICKERS: usize = 54;
const MOVES: usize = 12;
const CORNER: usize = 0;
const EDGE: usize = 1;
const CENTRE: usize = 2;

type Colours = [u8; STICKERS];
type Point = [i32; 3];
type Triple = [usize; 3];

/// The six faces of the C struct, each of 3x3 bytes, lie one after another.
#[repr(C)]
pub struct MikeCube {
    colours: Colours,
}

/// The bench hands over zeroed bytes, so this must be valid as all zeros: no `Vec` or `Box`.
#[repr(C)]
pub struct RubiksCube {
    colours: Colours,
    is_planned: bool,
    played: usize,
    length: usize,
    /// Ample: a plan has at most 36 cycles, of about 20 moves each.
    plan: [usize; 2048],
}

/// Lower case is anticlockwise.
const MOVE_NAMES: &str = "UuLlFfRrDdBb";
const THREE_CYCLE: [&str; 2] = ["RUrDRurd", "RuRURURuruRR"];

/// Each face's outward, rightward and downward directions. x is right, y is up and z is front.
const AXES: [[Point; 3]; 6] = [
    [[0, 1, 0], [1, 0, 0], [0, 0, 1]],
    [[-1, 0, 0], [0, 0, 1], [0, -1, 0]],
    [[0, 0, 1], [1, 0, 0], [0, -1, 0]],
    [[1, 0, 0], [0, 0, -1], [0, -1, 0]],
    [[0, -1, 0], [1, 0, 0], [0, 0, -1]],
    [[0, 0, -1], [1, 0, 0], [0, 1, 0]],
];

fn kind_of(place: usize) -> usize {
    match place % 9 {
        4 => CENTRE,
        square => square % 2,
    }
}

fn moves_named(names: &str) -> impl Iterator<Item = usize> + '_ {
    names.chars().filter_map(|name| MOVE_NAMES.find(name))
}

fn combine(face: usize, out: i32, right: i32, down: i32) -> Point {
    from_fn(|i| out * AXES[face][0][i] + right * AXES[face][1][i] + down * AXES[face][2][i])
}

/// The cube spans -3 to 3, so the middle of each sticker has whole coordinates.
fn middle(place: usize) -> Point {
    let (row, column) = (place as i32 / 3 % 3, place as i32 % 3);
    combine(place / 9, 3, 2 * (column - 1), 2 * (row - 1))
}

/// A clockwise turn takes right to down, and down to left.
fn turned_point(face: usize, p: Point) -> Point {
    let [out, right, down] = AXES[face].map(|a| a[0] * p[0] + a[1] * p[1] + a[2] * p[2]);
    if out < 2 {
        return p;
    }
    combine(face, out, -down, right)
}

struct Tables {
    /// Where a move takes each sticker.
    moved: [[usize; STICKERS]; MOVES],
    /// A piece is known by the lowest of its places.
    piece: [usize; STICKERS],
    /// The next set-up move for cycling three stickers, if one is needed.
    set_up: BTreeMap<Triple, Option<usize>>,
}

thread_local!(static TABLES: Tables = Tables::new());

impl Tables {
    fn new() -> Self {
        let mut moved = [[0; STICKERS]; MOVES];
        for face in 0..6 {
            for from in 0..STICKERS {
                let point = turned_point(face, middle(from));
                let to = (0..STICKERS).find(|&s| middle(s) == point).unwrap();
                moved[2 * face][from] = to;
                moved[2 * face + 1][to] = from;
            }
        }
        let block = |s| middle(s).map(|x| x / 2);
        let mut tables = Tables {
            moved,
            piece: from_fn(|s| (0..s).find(|&t| block(t) == block(s)).unwrap_or(s)),
            set_up: BTreeMap::new(),
        };
        for sequence in THREE_CYCLE {
            tables.find_set_ups(sequence);
        }
        tables
    }

    /// A breadth-first search outwards from three stickers that the sequence cycles as it stands.
    fn find_set_ups(&mut self, sequence: &str) {
        let cycled = |place| moves_named(sequence).fold(place, |s, m| self.moved[m][s]);
        let first = (0..STICKERS).find(|&s| cycled(s) != s).unwrap();
        let start = [first, cycled(first), cycled(cycled(first))];
        self.set_up.insert(start, None);
        let mut queue = VecDeque::from([start]);
        while let Some(places) = queue.pop_front() {
            for m in 0..MOVES {
                let next = places.map(|s| self.moved[m][s]);
                self.set_up.entry(next).or_insert_with(|| {
                    queue.push_back(next);
                    Some(m ^ 1)
                });
            }
        }
    }

    fn turn(&self, colours: &mut Colours, m: usize) {
        let before = *colours;
        for (colour, &to) in before.into_iter().zip(&self.moved[m]) {
            colours[to] = colour;
        }
    }
}

/// Turns a copy of the cube, and records the moves.
struct Planner<'a> {
    tables: &'a Tables,
    colours: Colours,
    plan: Vec<usize>,
}

impl Planner<'_> {
    fn play(&mut self, m: usize) {
        self.tables.turn(&mut self.colours, m);
        self.plan.push(m);
    }

    /// Takes each sticker to the place of the next. They must be on three pieces of one kind.
    fn cycle(&mut self, places: Triple) {
        if let Some(m) = self.tables.set_up[&places] {
            self.play(m);
            self.cycle(places.map(|s| self.tables.moved[m][s]));
            self.play(m ^ 1);
        } else {
            moves_named(THREE_CYCLE[kind_of(places[0])]).for_each(|m| self.play(m));
        }
    }

    /// Where the sticker that belongs at `home` is, unless the cube lacks its piece.
    fn find_sticker(&self, home: usize) -> Option<usize> {
        let piece = &self.tables.piece;
        let mut wanted = 0;
        let mut colour_set = [0; STICKERS];
        for s in 0..STICKERS {
            if piece[s] == piece[home] {
                wanted |= 1 << (s / 9);
            }
            colour_set[piece[s]] |= 1 << self.colours[s];
        }
        (0..STICKERS)
            .filter(|&s| kind_of(s) == kind_of(home) && colour_set[piece[s]] == wanted)
            .find(|&s| self.colours[s] as usize == home / 9)
    }

    /// Returns the plan, if the cube ends solved. The corners at places 0 and 2 and the edges at 1
    /// and 3 are left until last, so that every cycle has two pieces that it may disturb.
    fn solve(mut self) -> Option<Vec<usize>> {
        let piece = &self.tables.piece;
        for home in (4..STICKERS).filter(|&s| piece[s] == s && kind_of(s) != CENTRE) {
            let (buffer, helper) = (kind_of(home), kind_of(home) + 2);
            let from = self.find_sticker(home)?;
            if piece[from] == buffer {
                self.cycle([from, home, helper]);
            } else if piece[from] == helper {
                self.cycle([from, home, buffer]);
            } else if from != home {
                self.cycle([from, buffer, helper]);
                self.cycle([buffer, home, helper]);
            }
        }
        // Spin the helper by taking it out and putting it back another way. The buffer follows suit.
        for buffer in [CORNER, EDGE] {
            let (helper, spare) = (buffer + 2, buffer + 6);
            let from = self.find_sticker(helper).filter(|&s| piece[s] == helper)?;
            if from != helper {
                self.cycle([from, spare, buffer]);
                self.cycle([spare, helper, buffer]);
            }
        }
        let is_solved = (0..STICKERS).all(|s| self.colours[s] as usize == s / 9);
        is_solved.then_some(self.plan)
    }
}

/// 3-cycles reach only the even permutations, and a quarter turn makes an odd one even. A cube that
/// resists both tries is unsolvable.
fn make_plan(tables: &Tables, colours: Colours) -> Option<Vec<usize>> {
    ["", "U"].into_iter().find_map(|opening| {
        let mut planner = Planner {
            tables,
            colours,
            plan: Vec::new(),
        };
        moves_named(opening).for_each(|m| planner.play(m));
        planner.solve()
    })
}

#[no_mangle]
pub extern "C" fn EntrySetup() -> i32 {
    // The first use builds the tables.
    TABLES.with(|_| 0)
}

#[no_mangle]
pub extern "C" fn RubiksCubeSize() -> usize {
    std::mem::size_of::<RubiksCube>()
}

#[no_mangle]
pub extern "C" fn MikeCubeToRubiksCube(mike: &MikeCube, cube: &mut RubiksCube) {
    cube.colours = mike.colours;
    cube.is_planned = false;
}

#[no_mangle]
pub extern "C" fn RubiksCubeToMikeCube(cube: &RubiksCube, mike: &mut MikeCube) {
    mike.colours = cube.colours;
}

#[no_mangle]
pub extern "C" fn SolveRubiksCube(cube: &mut RubiksCube) -> i32 {
    TABLES.with(|tables| {
        if !cube.is_planned {
            let plan = match make_plan(tables, cube.colours) {
                Some(plan) => plan,
                None => return PB_ILLEGAL,
            };
            cube.plan[..plan.len()].copy_from_slice(&plan);
            cube.is_planned = true;
            cube.played = 0;
            cube.length = plan.len();
        }
        if cube.played < cube.length {
            tables.turn(&mut cube.colours, cube.plan[cube.played]);
            cube.played += 1;
        }
        i32::from(cube.played == cube.length)
    })
}
