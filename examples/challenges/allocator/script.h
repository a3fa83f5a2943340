/* What the driver and the referee agree on.
 *
 * An operation gives a block a size. That allocates the block if it has none, and else resizes it,
 * or frees it if the size is 0. So whatever is taken out of a script, the rest is still one. */

#include <stdint.h>

enum { MOST_BLOCKS = 1024, HEAP_BYTES = 32 << 20 };

/* In place of a block's offset in the heap. */
enum { NO_BLOCK = -1, OUTSIDE_THE_HEAP = -2 };

/* In place of the heap's final size. */
enum { INIT_FAILED = -1 };

/* Filling every byte would take longer than the allocator does, so a timed case has samples. */
static inline uint32_t step_for(int is_watched) { return is_watched ? 1 : 256; }

/* A key decides which bytes of a block are written, and with what. */
static inline uint32_t key_for(int64_t operation, int32_t block, uint32_t size) {
  return (uint32_t)(((uint64_t)operation << 32 | (block + size)) * 0x9e3779b97f4a7c15U >> 32);
}

static inline unsigned char content(uint32_t key, uint32_t at) {
  return (unsigned char)((key + at) * 0x9e3779b1U >> 24);
}

/* The driver could be lying, so it does not say whether a block was intact. It hands in a digest of
 * the bytes that it found there, and the referee decides. */
static inline uint32_t digest_with(uint32_t digest, unsigned char byte) {
  return digest * 33 + byte + 1;
}
