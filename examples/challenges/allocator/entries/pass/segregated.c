/* A list of free blocks for each range of sizes. A freed block joins its free neighbours at once.
 */

#include <string.h>

#include "allocator.h"

/* Sizes and links are in units of 16 bytes. The links lie in what the user had. */
typedef struct Block {
  uint32_t units : 31;
  uint32_t is_free : 1;
  uint32_t units_before;
  uint32_t next, previous;
} Block;

enum { HEADER_BYTES = 8, LISTS = 64 };

static Block* blocks; /* the first and the last are headers alone, and are never free */
static Block* last;
static uint32_t lists[LISTS];
static uint64_t lists_in_use;

static uint32_t units_for(size_t bytes) { return (uint32_t)((bytes + HEADER_BYTES + 15) / 16); }

static int list_for(uint32_t units) {
  if (units < 16) return (int)units;
  const int power = 31 - __builtin_clz(units);
  const int list = 4 * power + (int)(units >> (power - 2) & 3);
  return list < LISTS ? list : LISTS - 1;
}

static void set_size(Block* block, uint32_t units) {
  block->units = units & 0x7fffffff;
  block[units].units_before = units;
}

static void take(Block* block) {
  const int list = list_for(block->units);
  *(block->previous ? &blocks[block->previous].next : &lists[list]) = block->next;
  if (block->next) blocks[block->next].previous = block->previous;
  if (!lists[list]) lists_in_use &= ~(1ULL << list);
  block->is_free = 0;
}

static void join_next(Block* block) {
  Block* next = block + block->units;
  if (!next->is_free) return;
  take(next);
  set_size(block, (uint32_t)(block->units + next->units));
}

static void give_back(Block* block) {
  join_next(block);
  Block* before = block - block->units_before;
  if (before->is_free) {
    take(before);
    set_size(before, (uint32_t)(before->units + block->units));
    block = before;
  }
  const int list = list_for(block->units);
  block->is_free = 1;
  block->previous = 0;
  block->next = lists[list];
  lists[list] = (uint32_t)(block - blocks);
  if (block->next) blocks[block->next].previous = lists[list];
  lists_in_use |= 1ULL << list;
}

/* Cuts a block down, or lengthens the one at the end of the heap. */
static void* fit(Block* block, uint32_t units) {
  const uint32_t had = block->units;
  if (had < units) {
    if (heap_grow(16 * (size_t)(units - had)) == NULL) return NULL;
    last = block + units;
    last->units = last->is_free = 0;
  }
  set_size(block, units);
  if (had > units) {
    set_size(block + units, had - units);
    give_back(block + units);
  }
  return (char*)block + HEADER_BYTES;
}

int heap_init(void) {
  char* start = heap_grow(32);
  if (start == NULL) return 1;
  blocks = memset(start + 16 - HEADER_BYTES, 0, 16 + HEADER_BYTES);
  last = blocks + 1;
  set_size(blocks, 1);
  memset(lists, 0, sizeof lists);
  lists_in_use = 0;
  return 0;
}

void* heap_alloc(size_t bytes) {
  const uint32_t units = units_for(bytes);
  for (uint64_t left = lists_in_use & ~0ULL << list_for(units); left; left &= left - 1) {
    for (uint32_t at = lists[__builtin_ctzll(left)]; at; at = blocks[at].next) {
      if (blocks[at].units < units) continue;
      take(blocks + at);
      return fit(blocks + at, units);
    }
  }
  Block* before = last - last->units_before;
  if (!before->is_free) return fit(last, units);
  take(before);
  return fit(before, units);
}

void heap_free(void* bytes) { give_back((Block*)((char*)bytes - HEADER_BYTES)); }

void* heap_resize(void* old, size_t bytes) {
  Block* block = (Block*)((char*)old - HEADER_BYTES);
  const size_t room = 16 * (size_t)block->units - HEADER_BYTES;
  join_next(block);
  if (block->units >= units_for(bytes) || block + block->units == last)
    return fit(block, units_for(bytes));
  void* moved = heap_alloc(bytes);
  if (moved == NULL) return NULL;
  memcpy(moved, old, room);
  heap_free(old);
  return moved;
}
