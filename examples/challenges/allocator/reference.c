/* First fit: each allocation walks all the blocks, and joins free neighbours on its way. */

#include <string.h>

#include "allocator.h"

typedef struct Header {
  size_t units; /* of 16 bytes, with this header */
  size_t is_free;
} Header;

static Header* first;
static Header* end;

int heap_init(void) {
  first = end = heap_grow(0);
  return 0;
}

void* heap_alloc(size_t bytes) {
  const size_t units = (bytes + 15) / 16 + 1;
  for (Header* block = first; block != end; block += block->units) {
    if (!block->is_free) continue;
    while (block + block->units != end && block[block->units].is_free)
      block->units += block[block->units].units;
    if (block->units < units) continue;
    if (block->units > units) block[units] = (Header){block->units - units, 1};
    *block = (Header){units, 0};
    return block + 1;
  }
  Header* block = heap_grow(16 * units);
  if (block == NULL) return NULL;
  *block = (Header){units, 0};
  end = block + units;
  return block + 1;
}

void heap_free(void* block) { ((Header*)block)[-1].is_free = 1; }

void* heap_resize(void* block, size_t bytes) {
  const size_t room = 16 * (((Header*)block)[-1].units - 1);
  void* moved = heap_alloc(bytes);
  if (moved == NULL) return NULL;
  memcpy(moved, block, bytes < room ? bytes : room);
  heap_free(block);
  return moved;
}
