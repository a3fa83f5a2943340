//! Tries every way to share the jokers among the three symbols.

const PB_ILLEGAL: i64 = -1;
const PB_UNSUPPORTED: i64 = -2;

/// The work grows as the square of the jokers.
const MAX_JOKERS: i32 = 1000;

fn score(counts: [i32; 3]) -> i64 {
    let [a, b, c] = counts.map(i64::from);
    a * a + b * b + c * c + 7 * a.min(b).min(c)
}

#[no_mangle]
pub extern "C" fn ScoreScience(gears: i32, tablets: i32, compasses: i32, jokers: i32) -> i64 {
    if gears < 0 || tablets < 0 || compasses < 0 || jokers < 0 {
        return PB_ILLEGAL;
    }
    if jokers > MAX_JOKERS {
        return PB_UNSUPPORTED;
    }
    let mut best = 0;
    for g in 0..=jokers {
        for t in 0..=jokers - g {
            best = best.max(score([gears + g, tablets + t, compasses + jokers - g - t]));
        }
    }
    best
}
