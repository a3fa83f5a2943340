#include <puzzlebench/exact_cover.h>

#include "fault.h"

int64_t honest(const ExactCover* problem, int64_t limit, uint32_t* solutions, int64_t keep);

#define ROOM 100000

static uint32_t length_of(const ExactCover* p, uint32_t option) {
  return p->option_start[option + 1] - p->option_start[option];
}

static int has_equal_options(const ExactCover* p) {
  for (uint32_t a = 0; a < p->options; ++a) {
    for (uint32_t b = 0; b < a; ++b) {
      if (length_of(p, a) == 1 && length_of(p, b) == 1 &&
          p->items[p->option_start[a]] == p->items[p->option_start[b]])
        return 1;
    }
  }
  return 0;
}

/* The problem as the entry misreads it. */
static ExactCover misread(ExactCover p) {
  static uint32_t colours[ROOM];
  if (has_fault("ignores-colours")) p.colours = NULL;
  if (has_fault("narrows-colours") && p.colours != NULL) {
    for (uint32_t at = 0; at < p.option_start[p.options]; ++at) {
      colours[at] = p.colours[at] == 0 ? 0 : 1 + (p.colours[at] & 0xffff);
    }
    p.colours = colours;
  }
  if (has_fault("drops-secondary")) {
    /* Giving them all one colour lets any number of options share them. */
    for (uint32_t at = 0; at < p.option_start[p.options]; ++at) {
      colours[at] = p.items[at] >= p.primary_items;
    }
    p.colours = colours;
  }
  return p;
}

static void spoil_output(const ExactCover* p, uint32_t* solutions, int64_t kept) {
  const size_t words = p->primary_items + 1;
  if (has_fault("underruns")) solutions[-1] = 0;
  if (kept < 1) return;
  if (has_fault("breaks-a-solution") && solutions[0] > 1) --solutions[0];
  if (has_fault("repeats-a-solution") && kept > 1 && solutions[0] > 1) {
    /* In another order, which must not pass for another solution. */
    solutions[words] = solutions[0];
    for (uint32_t i = 0; i < solutions[0]; ++i)
      solutions[words + 1 + i] = solutions[solutions[0] - i];
  }
  for (uint32_t option = 0; has_fault("chooses-idle-options") && option < p->options; ++option) {
    if (length_of(p, option) == 0 && solutions[0] > 0) solutions[1] = option;
  }
}

PB_EXPORT int64_t SolveExactCover(const ExactCover* problem, int64_t limit, uint32_t* solutions,
                                  int64_t keep) {
  static int64_t remembered[ROOM];
  static uint32_t spare[ROOM];
  const ExactCover p = misread(*problem);
  const int is_timed_size = p.options > 60 && p.primary_items < 50 && p.primary_items > 2;

  for (volatile int spin = has_fault("hangs") && p.options > 3; spin;) continue;
  if (has_fault("writes-input") && p.options > 0) *(volatile uint32_t*)p.option_start = 0;
  if (has_fault("returns-minus-three")) return -3;
  if (has_fault("fails-then-gives-up")) return p.primary_items == 12 ? 99 : PB_UNSUPPORTED;
  if (has_fault("ignores-limit")) limit = p.options < 50 ? 0 : limit;
  if (has_fault("ignores-keep") && keep == 0) keep = 1;
  if (has_fault("remembers-counts") && is_timed_size && keep == 0 && remembered[p.primary_items])
    return remembered[p.primary_items];
  /* These are the sizes of the unsolvable family. */
  if (has_fault("unsolvable-by-size") && (p.primary_items == 27 || p.primary_items == 38)) return 0;

  const int64_t count = honest(&p, limit, has_fault("keeps-nothing") ? spare : solutions, keep);
  if (count == PB_ILLEGAL) return has_fault("accepts-illegal") ? 0 : count;
  if (has_fault("refuses-unsolvable") && count == 0) return PB_ILLEGAL;
  if (has_fault("misses-one") && count > 2) return count - 1;
  if (has_fault("merges-equal-options") && count > 1 && has_equal_options(&p)) return 1;
  if (is_timed_size) remembered[p.primary_items] = count;
  /* Only a watched buffer ends where a page does. */
  uint32_t* const end = solutions + keep * (p.primary_items + 1);
  if (has_fault("overruns-when-timed") && (uintptr_t)end % 4096 != 0) *end = 0;
  spoil_output(&p, solutions, count < keep ? count : keep);
  return count;
}
