/* What the driver and the referee agree on.
 *
 * An operation gives a block a size. That allocates the block if it has none, and else resizes it,
 * or frees it if the size is 0. So whatever is taken out of a script, the rest is still one. */

enum { MOST_BLOCKS = 1024, HEAP_BYTES = 32 << 20 };

/* In place of a block's offset in the heap. */
enum { NO_BLOCK = -1, OUTSIDE_THE_HEAP = -2 };

/* In place of the heap's final size. */
enum { INIT_FAILED = -1 };
