#include <puzzlebench/arrangements.h>

#include "fault.h"

int64_t honest(const Arrangements* problem, ArrangementVisitor visit, void* context);

typedef struct Relay {
  ArrangementVisitor visit;
  void* context;
  int64_t visits;
  int has_one_length;
  uint8_t first[300];
} Relay;

static int relay(void* context, const uint8_t* word, uint32_t length) {
  Relay* r = context;
  if (has_fault("skips-the-empty-word") && length == 0) return 0;
  if (r->visits++ == 0) memcpy(r->first, word, length);
  if (has_fault("counts-without-visiting")) return r->visits > 500000;
  if (has_fault("one-word-over-and-over") && length == 5) word = r->first;
  if (has_fault("right-only-when-small") && r->has_one_length && r->visits == 2500) word = r->first;
  const int stop = r->visit(r->context, word, length);
  return has_fault("goes-on") ? stop > 0 : stop;
}

PB_EXPORT int64_t ListArrangements(const Arrangements* problem, ArrangementVisitor visit,
                                   void* context) {
  Arrangements p = *problem;
  if (has_fault("ignores-last")) p.last_count = 0;
  if (has_fault("swaps-the-lengths") && p.min_length > p.max_length) p.min_length = p.max_length;
  Relay r = {visit, context, 0, p.min_length == p.max_length, {0}};
  return honest(&p, relay, &r) == PB_ILLEGAL ? PB_ILLEGAL : r.visits;
}
