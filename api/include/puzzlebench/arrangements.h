/* The arrangements challenge: list the words that some symbols can make. */
#ifndef PUZZLEBENCH_ARRANGEMENTS_H
#define PUZZLEBENCH_ARRANGEMENTS_H

#include "entry.h"

typedef struct Arrangements {
  uint32_t size;
  uint32_t min_length, max_length;
  uint32_t reuse; /* nonzero: a symbol may be used any number of times */
  uint32_t symbol_count, last_count;
  const uint8_t* symbols; /* a multiset */
  const uint8_t* last;    /* after one of these, only these may follow */
} Arrangements;

/* The entry owns `word`, which needs to last for this call only. */
typedef int (*ArrangementVisitor)(void* context, const uint8_t* word, uint32_t length);

/* Visits each distinct word once, in any order, until `visit` returns nonzero. Length 0 is one
 * word.
 *
 * Returns the number of visits, or PB_ILLEGAL if min_length is above max_length. */
PB_EXPORT int64_t ListArrangements(const Arrangements* problem, ArrangementVisitor visit,
                                   void* context);

#endif
