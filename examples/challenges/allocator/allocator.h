#include <puzzlebench/entry.h>

/* An entry defines these four. heap_init forgets all earlier blocks, and returns 0 when ready. */
PB_EXPORT int heap_init(void);
PB_EXPORT void* heap_alloc(size_t bytes);
PB_EXPORT void heap_free(void* block);
PB_EXPORT void* heap_resize(void* block, size_t bytes);

/* The host defines this. It adds so many bytes to the end of the heap, and returns the old end, or
 * null if there is no more room. The heap starts at a multiple of 4,096. */
PB_EXPORT void* heap_grow(size_t bytes);
