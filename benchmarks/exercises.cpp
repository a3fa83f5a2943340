// Times the tuned exercise entries against their yardsticks: memset for the grids, and
// std::next_permutation for the words. The two sides alternate, so drift reaches both alike.
// The reported time is the entry's; `ratio` is the median of its time over the yardstick's.
#include <benchmark/benchmark.h>
#include <dlfcn.h>
#include <puzzlebench/arrangements.h>
#include <puzzlebench/magic.h>
#include <puzzlebench/spiral.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>

namespace {

template <class Function>
Function* load(const std::string& entry, const char* name) {
  void* library = dlopen((PB_ENTRIES_DIR "/" + entry + ".so").c_str(), RTLD_NOW);
  void* function = library != nullptr ? dlsym(library, name) : nullptr;
  if (function == nullptr) {
    std::fprintf(stderr, "%s\nBuild %s first.\n", dlerror(), entry.c_str());
    std::exit(EXIT_FAILURE);
  }
  return reinterpret_cast<Function*>(function);
}

// The first run is not timed, so that each side meets the caches as it leaves them itself.
template <class Work>
double seconds_for(Work work) {
  work();
  const auto start = std::chrono::steady_clock::now();
  work();
  benchmark::ClobberMemory();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double median(std::vector<double> values) {
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::nth_element(values.begin(), middle, values.end());
  return *middle;
}

// Each side returns the seconds that it took for one unit of work.
template <class Entry, class Yardstick>
void compare(benchmark::State& state, Entry entry, Yardstick yardstick) {
  std::vector<double> ours, theirs, ratios;
  while (state.KeepRunning()) {
    theirs.push_back(yardstick());
    ours.push_back(entry());
    ratios.push_back(ours.back() / theirs.back());
    state.SetIterationTime(ours.back());
  }
  state.counters["entry"] = median(ours);
  state.counters["yardstick"] = median(theirs);
  state.counters["ratio"] = median(ratios);
}

template <class Fill>
void compare_with_memset(benchmark::State& state, std::size_t size, Fill fill) {
  std::vector<std::uint32_t> cells(size);
  std::uint32_t* data = cells.data();
  benchmark::DoNotOptimize(data);
  compare(
      state, [&] { return seconds_for([&] { fill(data); }); },
      [&] {
        return seconds_for([&] {
          std::memset(data, 1, size * sizeof *data);
          benchmark::ClobberMemory();
        });
      });
}

void magic(benchmark::State& state) {
  const auto build = load<decltype(BuildMagicSquare)>("magic-rows", "BuildMagicSquare");
  const auto order = static_cast<std::int32_t>(state.range(0));
  compare_with_memset(state, order * order, [&](std::uint32_t* cells) { build(order, cells); });
}

void spiral(benchmark::State& state) {
  const auto fill = load<decltype(FillSpiral)>("spiral-rows", "FillSpiral");
  const auto rows = static_cast<std::int32_t>(state.range(0));
  const auto cols = static_cast<std::int32_t>(state.range(1));
  compare_with_memset(state, rows * cols, [&](std::uint32_t* cells) { fill(rows, cols, cells); });
}

struct Tally {
  std::uint64_t words = 0, hash = 0, key = 0x9e3779b97f4a7c15;
};

int count(void* context, const std::uint8_t*, std::uint32_t) {
  ++static_cast<Tally*>(context)->words;
  return 0;
}

// The same work as the bench's visitor.
int hash(void* context, const std::uint8_t* word, std::uint32_t length) {
  Tally& tally = *static_cast<Tally*>(context);
  ++tally.words;
  std::uint64_t mixed = tally.key + length;
  for (std::uint32_t i = 0; i < length; ++i) mixed = mixed * tally.key + word[i];
  mixed *= tally.key;
  mixed = (mixed ^ mixed >> 32) * tally.key;
  tally.hash += mixed ^ mixed >> 29;
  return 0;
}

struct Words {
  const char* name;
  std::string symbols;  // sorted
  std::uint32_t min_length, max_length;
  std::string last;
  bool reuse;
};

const std::uint8_t* bytes(const std::string& text) {
  return reinterpret_cast<const std::uint8_t*>(text.data());
}

// The yardstick can only list anagrams. It takes the first `max_length` symbols, so that the
// visitor has as much to read, and the two are compared word for word.
void arrangements(benchmark::State& state, const Words& words, ArrangementVisitor visit) {
  const auto list = load<decltype(ListArrangements)>("arrangements-iterative", "ListArrangements");
  benchmark::DoNotOptimize(visit);
  const Arrangements problem{sizeof problem,
                             words.min_length,
                             words.max_length,
                             words.reuse,
                             static_cast<std::uint32_t>(words.symbols.size()),
                             static_cast<std::uint32_t>(words.last.size()),
                             bytes(words.symbols),
                             bytes(words.last)};
  const auto per_word = [](auto work) {
    Tally tally;
    const double seconds = seconds_for([&] {
      tally.words = 0;
      work(&tally);
    });
    return seconds / static_cast<double>(tally.words);
  };
  const auto permute = [&, visit](Tally* tally) {
    std::vector<std::uint8_t> word(words.symbols.begin(), words.symbols.begin() + words.max_length);
    const std::uint32_t length = words.max_length;
    // Enough passes that reading the clock does not count against it.
    while (tally->words < 4000) {
      while (visit(tally, word.data(), length) == 0 &&
             std::next_permutation(word.begin(), word.end())) {
      }
    }
  };
  compare(
      state, [&] { return per_word([&](Tally* tally) { list(&problem, visit, tally); }); },
      [&] { return per_word(permute); });
}

void configure(benchmark::internal::Benchmark* benchmark) {
  benchmark->UseManualTime()->Iterations(41);
}

BENCHMARK(magic)->DenseRange(300, 302)->DenseRange(4000, 4002)->Apply(configure);
BENCHMARK(spiral)
    ->Args({300, 300})
    ->Args({60, 1500})
    ->Args({1500, 60})
    ->Args({4000, 4000})
    ->Apply(configure);

}  // namespace

int main(int argc, char** argv) {
  const Words cases[] = {
      {"7-letters", "ABCDEFG", 7, 7},       {"8-with-repeats", "AABBCCDE", 8, 8},
      {"10-letters", "ABCDEFGHIJ", 10, 10}, {"vowels-last", "AAEEFGHJKL", 10, 10, "AE"},
      {"cards", "ABCDEFFFFGGGGG", 5, 5},    {"passwords", "ABCDE", 0, 5, "", true}};
  for (const Words& words : cases) {
    const std::string name = std::string("arrangements/") + words.name;
    configure(benchmark::RegisterBenchmark((name + "/hash").c_str(), arrangements, words, hash));
    configure(benchmark::RegisterBenchmark((name + "/count").c_str(), arrangements, words, count));
  }
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return EXIT_FAILURE;
  benchmark::RunSpecifiedBenchmarks();
}
