// An entry for threads.sh. WAY says how its second thread waits for work.

#include <puzzlebench/entry.h>

#include <array>
#include <atomic>
#include <thread>

#ifndef PERCENT
#define PERCENT 100
#endif

namespace {

enum Way { serial, fresh, sleeping, spinning, openmp };
constexpr Way way = WAY;

// Half a case, which is about a millisecond.
[[gnu::noinline]] uint64_t half(uint64_t value) {
  for (int step = 0; step < 10'000 * PERCENT; ++step) value = value * value + step;
  return value;
}

// The second thread's argument and then its result, and whose turn it is to use that.
uint64_t shared = 0;
std::atomic<bool> has_work = false;

void wait_until(bool wanted) {
  while (has_work != wanted) {
    if (way == sleeping) has_work.wait(!wanted);
  }
}

void hand_over(bool is_work) {
  has_work = is_work;
  has_work.notify_one();
}

}  // namespace

int EntrySetup() {
  if (way != sleeping && way != spinning) return 0;
  std::thread([] {
    for (;;) {
      wait_until(true);
      shared = half(shared);
      hand_over(false);
    }
  }).detach();
  return 0;
}

PB_EXPORT uint64_t churn(uint64_t start) {
  std::array<uint64_t, 2> values{start, start + 1};
  if (way == serial || way == openmp) {
#pragma omp parallel for if (way == openmp)
    for (size_t i = 0; i < values.size(); ++i) values[i] = half(values[i]);
  } else if (way == fresh) {
    const std::jthread other([&] { values[1] = half(values[1]); });
    values[0] = half(values[0]);
  } else {
    shared = values[1];
    hand_over(true);
    values[0] = half(values[0]);
    wait_until(false);
    values[1] = shared;
  }
  return values[0] + values[1];
}
