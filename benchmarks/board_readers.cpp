// Keeps many boards of a live contest open, asking as their pages do, until its standard input
// ends. Then it prints how long the answers took.
//
//   board-readers URL COUNT

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <iostream>
#include <mutex>
#include <random>
#include <thread>

#include "serve/http/client.hpp"

namespace {

struct Tally {
  std::mutex mutex;
  std::vector<double> polls_ms;
  std::vector<double> pages_ms;
  std::size_t failures = 0;
  std::atomic<bool> is_over = false;
};

void read_board(const std::string& url, unsigned reader, Tally& tally) {
  std::mt19937 random(reader);
  std::this_thread::sleep_for(std::chrono::milliseconds(random() % 2500));
  for (std::string version = "none"; !tally.is_over;
       std::this_thread::sleep_for(std::chrono::milliseconds(1500 + random() % 2000))) {
    const auto start = std::chrono::steady_clock::now();
    pb::HttpResponse response =
        pb::http_fetch(url, {"Accept-Encoding: gzip, deflate", "If-None-Match: " + version});
    const std::chrono::duration<double, std::milli> took = std::chrono::steady_clock::now() - start;
    version = response.headers["etag"];
    const std::scoped_lock lock(tally.mutex);
    (response.status == 304 ? tally.polls_ms : tally.pages_ms).push_back(took.count());
    if (response.status != 200 && response.status != 304) ++tally.failures;
  }
}

void print_times(const char* kind, std::vector<double>& times) {
  if (times.empty()) return;
  std::ranges::sort(times);
  fmt::print("{} {}: half under {:.1f} ms, 99% under {:.1f} ms, the slowest {:.1f} ms\n",
             times.size(), kind, times[times.size() / 2], times[times.size() * 99 / 100],
             times.back());
}

}  // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): it may as well end there
int main(int argc, char** argv) {
  if (argc != 3) return 2;
  Tally tally;
  std::vector<std::thread> readers(std::stoul(argv[2]));
  for (unsigned i = 0; i < readers.size(); ++i)
    readers[i] = std::thread(read_board, argv[1], i, std::ref(tally));
  std::cin.get();
  tally.is_over = true;
  for (std::thread& reader : readers) reader.join();
  print_times("whole pages", tally.pages_ms);
  print_times("answers that nothing has changed", tally.polls_ms);
  fmt::print("{} requests failed\n", tally.failures);
}
