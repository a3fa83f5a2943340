#pragma once

// What is taken out of a failure before others see it. `redact` takes out the seed and the cases.

#include "record/record.hpp"

namespace pb {

// The entry as its author may see it: with no seed, no secret case of this board's, and none of the
// organiser's folders.
EntryResult for_its_author(EntryResult entry, const Board& board);

// The board as rivals may see it: with nothing that quotes an entry's source, and no folders, ids
// or marks.
Board for_rivals(Board board);

// The same for each board, and with no grades. Namesakes get numbers in place of their ids.
Record for_rivals(Record record);

}  // namespace pb
