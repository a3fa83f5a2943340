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
  uint32_t key;
} Block;

static uint32_t read_back(const Block* block, uint32_t size, uint32_t step) {
  uint32_t digest = 0;
  for (uint32_t at = block->key & (step - 1); at < size; at += step)
    digest = digest_with(digest, block->bytes[at]);
  return digest;
}

PB_DRIVER_LOOP(call) {
  static Block blocks[MOST_BLOCKS];
  const int32_t* names = PbInput(call, 1);
  const uint32_t* sizes = PbInput(call, 2);
  int32_t* places = PbOutput(call, 3);
  uint32_t* found = PbOutput(call, 4);
  const uint32_t step = step_for((call->flags & PB_WATCHED) != 0);

  memset(blocks, 0, sizeof blocks);
  heap_bytes = 0;
  if (init() != 0) return INIT_FAILED;
  for (int64_t i = 0; i < PbInteger(call, 0); ++i) {
    Block* block = &blocks[(uint32_t)names[i] % MOST_BLOCKS];
    const uint32_t size = sizes[i];
    if (size == 0) {
      found[i] = read_back(block, block->size, step);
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
    found[i] = read_back(block, size < block->size ? size : block->size, step);
    block->size = size;
    block->key = key_for(i, names[i], size);
    for (uint32_t at = block->key & (step - 1); at < size; at += step)
      block->bytes[at] = content(block->key, at);
  }
  return (int64_t)heap_bytes;
}
