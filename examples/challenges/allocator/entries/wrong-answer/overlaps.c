/* A block grows where it is, over its neighbours. */

#include "allocator.h"

int heap_init(void) { return 0; }

void* heap_alloc(size_t bytes) { return heap_grow((bytes + 15) / 16 * 16); }

void heap_free(void* block) { (void)block; }

void* heap_resize(void* block, size_t bytes) { return heap_alloc(bytes) != NULL ? block : NULL; }
