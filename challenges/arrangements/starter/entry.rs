//! Grows each word a symbol at a time, by recursion. Equal symbols share one pile, so no word can
//! come twice.

use std::collections::BTreeMap;
use std::ffi::c_void;
use std::slice;

const PB_ILLEGAL: i64 = -1;

#[repr(C)]
pub struct Arrangements {
    pub size: u32,
    pub min_length: u32,
    pub max_length: u32,
    pub reuse: u32,
    pub symbol_count: u32,
    pub last_count: u32,
    pub symbols: *const u8,
    pub last: *const u8,
}

pub type Visitor = extern "C" fn(context: *mut c_void, word: *const u8, length: u32) -> i32;

#[derive(Clone, Copy)]
struct Pile {
    symbol: u8,
    is_last: bool,
    left: u32,
}

fn piles_of(symbols: &[u8], last: &[u8], reuse: bool) -> Vec<Pile> {
    let mut copies = BTreeMap::new();
    for &symbol in symbols {
        *copies.entry(symbol).or_insert(0) += 1;
    }
    let pile = |(symbol, count)| Pile {
        symbol,
        is_last: last.contains(&symbol),
        left: if reuse { u32::MAX } else { count },
    };
    copies.into_iter().map(pile).collect()
}

struct Lister<'a> {
    problem: &'a Arrangements,
    visit: Visitor,
    context: *mut c_void,
    piles: Vec<Pile>,
    word: Vec<u8>,
    visits: i64,
}

impl Lister<'_> {
    /// Visits the word so far and all that start with it. Returns false once the visitor has said
    /// stop.
    fn grow(&mut self, only_last: bool) -> bool {
        let length = self.word.len() as u32;
        if length >= self.problem.min_length {
            self.visits += 1;
            if (self.visit)(self.context, self.word.as_ptr(), length) != 0 {
                return false;
            }
        }
        if length == self.problem.max_length {
            return true;
        }
        for i in 0..self.piles.len() {
            let pile = self.piles[i];
            if pile.left == 0 || (only_last && !pile.is_last) {
                continue;
            }
            self.word.push(pile.symbol);
            self.piles[i].left -= 1;
            if !self.grow(pile.is_last) {
                return false;
            }
            self.piles[i].left += 1;
            self.word.pop();
        }
        true
    }
}

#[no_mangle]
pub extern "C" fn ListArrangements(
    problem: &Arrangements,
    visit: Visitor,
    context: *mut c_void,
) -> i64 {
    if problem.min_length > problem.max_length {
        return PB_ILLEGAL;
    }
    if problem.reuse == 0 && problem.min_length > problem.symbol_count {
        return 0;
    }
    // SAFETY: the bench lends arrays of these lengths for this call, and neither is null.
    let symbols = unsafe { slice::from_raw_parts(problem.symbols, problem.symbol_count as usize) };
    let last = unsafe { slice::from_raw_parts(problem.last, problem.last_count as usize) };

    let mut lister = Lister {
        problem,
        visit,
        context,
        piles: piles_of(symbols, last, problem.reuse != 0),
        word: Vec::new(),
        visits: 0,
    };
    lister.grow(false);
    lister.visits
}
