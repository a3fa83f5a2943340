/* The driver of a challenge: the half of a package that calls the entry.
 *
 * A driver is a shared library that runs beside the entry, in the entry's process, and is timed
 * with it. The entry can read and change it, so it holds no secret and decides nothing.
 *
 * For one function, the whole driver is this:
 *
 *   PB_DRIVER(Sum, call) { return entry(PbInteger(call, 0), PbInput(call, 1)); }
 *
 * Any other driver defines DriverOpen itself, and makes DriverRun with PB_DRIVER_LOOP. It also
 * defines, with PB_EXPORT, the functions that challenge.toml `provides` for entries to call.
 *
 * It needs C99 or C++, and GCC or Clang. docs/reference/package-abi.md is the guide.
 */
#ifndef PUZZLEBENCH_DRIVER_H
#define PUZZLEBENCH_DRIVER_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "entry.h"

#define PB_INLINE static inline __attribute__((always_inline))

typedef void (*PbFunction)(void);

/* What the bench offers to a driver. It lasts as long as the process. */
typedef struct PbHost PbHost;
struct PbHost {
  /* A function of the entry's, or null. Those that challenge.toml lists are always there. */
  PbFunction (*find)(PbHost* host, const char* name);

  /* Zeroed memory with a guard page close behind it. `alignment` is a power of two. A write past
   * its end is a crash that gives `name`, which must last. If this gives null, return from
   * DriverOpen: the entry has failed. */
  void* (*guarded)(PbHost* host, size_t bytes, size_t alignment, const char* name);
};

enum {
  PB_WATCHED = 1, /* the run is one case, is not timed, and may leave a trace */
  PB_CLOCKED = 2  /* the bench wants each case's ticks, to tell the families' times apart */
};

/* Where a run has got to. DriverRun advances the first three.
 *
 * A case is 64-bit words: its own length in bytes, its answer's, and then one for each argument.
 * That is a number's value, an input's offset in the case, or minus another array's offset in the
 * answer. An answer starts with two words, the result and the ticks. Any trace follows the answer.
 */
typedef struct PbRun {
  const unsigned char* cases;
  unsigned char* answers;
  volatile uint32_t* cases_done;
  uint32_t flags;
} PbRun;

/* One case, while it is being answered. */
typedef struct PbCall {
  const unsigned char* record;
  unsigned char* answer;
  unsigned char* trace; /* advance it past whatever you record, and only when watched */
  uint32_t flags;
  int abandoned; /* set it if the entry is in no state to be called again */
} PbCall;

/* Called once, after the entry's EntrySetup. */
PB_EXPORT void DriverOpen(PbHost* host);

/* Answers the next `count` cases. Returns 0 if it abandoned one. */
PB_EXPORT int DriverRun(PbRun* run, uint32_t count);

PB_INLINE int64_t PbInteger(const PbCall* call, int argument) {
  int64_t value;
  memcpy(&value, call->record + 16 + 8 * argument, sizeof value);
  return value;
}

PB_INLINE double PbReal(const PbCall* call, int argument) {
  double value;
  memcpy(&value, call->record + 16 + 8 * argument, sizeof value);
  return value;
}

/* Either of these gives any array. A write to an input is a crash. */
PB_INLINE void* PbOutput(const PbCall* call, int argument) {
  const int64_t offset = PbInteger(call, argument);
  return offset < 0 ? call->answer - offset : (unsigned char*)call->record + offset;
}

PB_INLINE const void* PbInput(const PbCall* call, int argument) { return PbOutput(call, argument); }

/* The result to return, for a case that has PbReturnsReal. */
PB_INLINE int64_t PbFromReal(double value) {
  int64_t bits;
  memcpy(&bits, &value, sizeof bits);
  return bits;
}

/* The cheapest clock that can time a few nanoseconds. The fences keep the work on each side of a
 * reading from overlapping it. */
PB_INLINE uint64_t PbTicks(void) {
  uint64_t now;
#if defined(__x86_64__)
  __builtin_ia32_lfence();
  now = __builtin_ia32_rdtsc();
  __builtin_ia32_lfence();
#else
  __asm__ volatile("isb; mrs %0, cntvct_el0; isb" : "=r"(now) : : "memory");
#endif
  return now;
}

/* The loop is compiled into the driver, so a case costs no call but the entry's own. */
PB_INLINE int PbRunCalls(PbRun* run, uint32_t count, int64_t (*answer)(PbCall*)) {
  const uint32_t flags = run->flags;
  volatile uint32_t* const cases_done = run->cases_done;
  const unsigned char* record = run->cases;
  unsigned char* answers = run->answers;
  uint32_t done = *cases_done;
  const uint32_t end = done + count;
  uint64_t last_reading = flags & PB_CLOCKED ? PbTicks() : 0;
  while (done != end) {
    uint64_t lengths[2];
    memcpy(lengths, record, sizeof lengths);
    PbCall call = {record, answers, answers + lengths[1], flags, 0};
    const int64_t result = answer(&call);
    memcpy(answers, &result, sizeof result);
    if (__builtin_expect((flags & PB_CLOCKED) != 0, 0)) {
      const uint64_t ticks = PbTicks() - last_reading;
      last_reading += ticks;
      memcpy(answers + sizeof result, &ticks, sizeof ticks);
    }
    record += lengths[0];
    answers = call.trace;
    /* Left alone, GCC keeps these two in one vector, which makes the loop three times as slow. */
    __asm__("" : "+r"(record), "+r"(answers));
    if (call.abandoned) break;
    *cases_done = ++done;
  }
  run->cases = record;
  run->answers = answers;
  return done == end;
}

/* Defines DriverRun. The block that follows answers one case, `call`, and returns its result. One
 * aligned copy serves every entry, so that its place in memory treats them all alike. */
#define PB_DRIVER_LOOP(call)                                                         \
  static inline int64_t PbAnswerCall(PbCall*);                                       \
  PB_EXPORT __attribute__((aligned(64))) int DriverRun(PbRun* run, uint32_t count) { \
    return PbRunCalls(run, count, PbAnswerCall);                                     \
  }                                                                                  \
  static inline int64_t PbAnswerCall(PbCall*(call))

/* The same, and DriverOpen too. In the block, `entry` is the entry's `function`. */
#define PB_DRIVER(function, call)                               \
  static __typeof__(function)* entry;                           \
  PB_EXPORT void DriverOpen(PbHost* host) {                     \
    entry = (__typeof__(function)*)host->find(host, #function); \
  }                                                             \
  PB_DRIVER_LOOP(call)

#endif
