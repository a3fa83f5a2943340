#include <puzzlebench/driver.h>

#include "allocator.h"
#include "script.h"

static __typeof__(heap_init)* init;
static __typeof__(heap_alloc)* allocate;
static __typeof__(heap_free)* release;
static __typeof__(heap_resize)* resize;

static unsigned char* heap;
static size_t heap_bytes;

void* heap_grow(size_t bytes) {
  if (heap == NULL || bytes > HEAP_BYTES - heap_bytes) return NULL;
  heap_bytes += bytes;
  return heap + heap_bytes - bytes;
}

void DriverOpen(PbHost* host) {
  init = (__typeof__(init))host->find(host, "heap_init");
  allocate = (__typeof__(allocate))host->find(host, "heap_alloc");
  release = (__typeof__(release))host->find(host, "heap_free");
  resize = (__typeof__(resize))host->find(host, "heap_resize");
  heap = host->guarded(host, HEAP_BYTES, 4096, "the heap");
}

typedef struct Block {
  unsigned char* bytes;
  uint32_t size;
  uint32_t key; /* it decides which bytes are written, and with what */
} Block;

static unsigned char content(const Block* block, uint32_t at) {
  return (unsigned char)((block->key + at) * 0x9e3779b1U >> 24);
}

static int32_t bytes_lost(const Block* block, uint32_t size, uint32_t step) {
  int32_t lost = 0;
  for (uint32_t at = block->key & (step - 1); at < size; at += step)
    lost += block->bytes[at] != content(block, at);
  return lost;
}

PB_DRIVER_LOOP(call) {
  static Block blocks[MOST_BLOCKS];
  const int32_t* names = PbInput(call, 1);
  const uint32_t* sizes = PbInput(call, 2);
  int32_t* places = PbOutput(call, 3);
  int32_t* lost = PbOutput(call, 4);
  /* Filling every byte would take longer than the allocator does, so a timed case has samples. */
  const uint32_t step = call->flags & PB_WATCHED ? 1 : 256;

  memset(blocks, 0, sizeof blocks);
  heap_bytes = 0;
  if (init() != 0) return INIT_FAILED;
  for (int64_t i = 0; i < PbInteger(call, 0); ++i) {
    Block* block = &blocks[(uint32_t)names[i] % MOST_BLOCKS];
    const uint32_t size = sizes[i];
    if (size == 0) {
      lost[i] = bytes_lost(block, block->size, step);
      if (block->size > 0) release(block->bytes);
      block->size = 0;
      continue;
    }
    block->bytes = block->size > 0 ? resize(block->bytes, size) : allocate(size);
    const uintptr_t place = (uintptr_t)block->bytes - (uintptr_t)heap;
    if (place > heap_bytes || size > heap_bytes - place) {
      places[i] = block->bytes == NULL ? NO_BLOCK : OUTSIDE_THE_HEAP;
      break;
    }
    places[i] = (int32_t)place;
    lost[i] = bytes_lost(block, size < block->size ? size : block->size, step);
    block->size = size;
    block->key = (uint32_t)((uint64_t)(i + sizes[0] + names[i]) * 0x9e3779b97f4a7c15U >> 32);
    for (uint32_t at = block->key & (step - 1); at < size; at += step)
      block->bytes[at] = content(block, at);
  }
  return (int64_t)heap_bytes;
}
