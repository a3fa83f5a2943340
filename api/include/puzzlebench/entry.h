/* What every Puzzlebench entry shares, whichever challenges it enters.
 *
 * An entry is a shared library. It enters each challenge whose functions it exports.
 *
 * - The bench owns every buffer, and a buffer lives for one call. Inputs are read-only.
 * - Pointers are never null, even for empty arrays, unless a challenge says so.
 * - The output buffer of a search has room for `keep` solutions, whatever its `limit`.
 * - A struct that starts with `size` holds its own size in bytes there, so that it can grow.
 * - An entry has a 256 MiB stack. By default it gets one thread, 2 GiB of memory, 10 s for each
 *   case and 120 s of set-up.
 */
#ifndef PUZZLEBENCH_ENTRY_H
#define PUZZLEBENCH_ENTRY_H

#include <stddef.h>
#include <stdint.h>

#define PB_ABI_VERSION 1

/* The input breaks the puzzle's rules. */
#define PB_ILLEGAL (-1)

/* The entry cannot do this case, and is left unranked in the suite. Not for the cube. */
#define PB_UNSUPPORTED (-2)

#ifdef __cplusplus
#define PB_C_LINKAGE extern "C"
#else
#define PB_C_LINKAGE
#endif

/* Put this before each function that the bench calls: it gives C linkage and exports the name. */
#if defined(_WIN32)
#define PB_EXPORT PB_C_LINKAGE __declspec(dllexport)
#elif defined(__GNUC__)
#define PB_EXPORT PB_C_LINKAGE __attribute__((visibility("default")))
#else
#define PB_EXPORT PB_C_LINKAGE
#endif

/* Optional. Return PB_ABI_VERSION; an entry without this function is taken to be version 1. */
PB_EXPORT uint32_t EntryAbiVersion(void);

/* Optional. A UTF-8 name for the leaderboard. The entry owns the string. */
PB_EXPORT const char* EntryAuthor(void);

/* Optional. Called once in each process before any case, and timed apart. Return 0 when ready. */
PB_EXPORT int EntrySetup(void);

#endif
