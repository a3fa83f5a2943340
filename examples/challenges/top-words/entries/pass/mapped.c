/* It maps the text, and counts words where they lie, in one flat table. */

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>

typedef struct Slot {
  uint64_t tail; /* the last eight letters, which are all of most words */
  const char* letters;
  size_t length;
  long count;
} Slot;

static Slot* table;
static int bits = 17;
static size_t used;

static Slot* slot_for(const Slot* word) {
  const uint64_t hash = (word->tail + word->length) * 0x9e3779b97f4a7c15U;
  for (size_t at = hash >> (64 - bits);; at = (at + 1) & ((1UL << bits) - 1)) {
    Slot* slot = table + at;
    if (slot->count == 0 ||
        (slot->tail == word->tail && slot->length == word->length &&
         (word->length <= 8 || memcmp(slot->letters, word->letters, word->length - 8) == 0))) {
      return slot;
    }
  }
}

static void double_table(void) {
  Slot* old = table;
  table = calloc(1UL << ++bits, sizeof *table);
  for (size_t i = 0; i < 1UL << (bits - 1); ++i) {
    if (old[i].count > 0) *slot_for(old + i) = old[i];
  }
  free(old);
}

static int comes_before(const Slot* a, const Slot* b) {
  if (a->count != b->count) return a->count > b->count;
  const int order = memcmp(a->letters, b->letters, a->length < b->length ? a->length : b->length);
  return order != 0 ? order < 0 : a->length < b->length;
}

int main(void) {
  struct stat input;
  if (fstat(0, &input) != 0 || input.st_size == 0) return 0;
  const char* text = mmap(NULL, input.st_size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, 0, 0);
  table = calloc(1UL << bits, sizeof *table);
  for (const char *at = text, *end = text + input.st_size; at < end; ++at) {
    Slot word = {0, at, 0, 0};
    for (; at < end && *at >= 'a' && *at <= 'z'; ++at) word.tail = word.tail << 8 | (uint8_t)*at;
    word.length = at - word.letters;
    if (word.length == 0) continue;
    Slot* slot = slot_for(&word);
    if (slot->count == 0) *slot = word;
    if (++slot->count == 1 && ++used > 1UL << (bits - 1)) double_table();
  }

  Slot best[101];
  int kept = 0;
  for (size_t i = 0; i < 1UL << bits; ++i) {
    if (table[i].count == 0) continue;
    int at = kept;
    for (; at > 0 && comes_before(table + i, best + at - 1); --at) best[at] = best[at - 1];
    best[at] = table[i];
    kept += kept < 100;
  }
  for (int i = 0; i < kept; ++i)
    printf("%ld %.*s\n", best[i].count, (int)best[i].length, best[i].letters);
  return 0;
}
