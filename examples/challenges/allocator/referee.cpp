#include <cmath>
#include <map>
#include <puzzlebench/referee.hpp>
#include <string>
#include <vector>

#include "script.h"

using namespace puzzlebench;

namespace {

struct Script {
  std::vector<int32_t> blocks;
  std::vector<uint32_t> sizes;

  void add(int32_t block, uint32_t size) {
    blocks.push_back(block);
    sizes.push_back(size);
  }

  void put_in(PbCase* c) const {
    PbAddInteger(c, "operations", std::ssize(blocks));
    add_input(c, "blocks", blocks);
    add_input(c, "sizes", sizes);
    add_output<int32_t>(c, "places", blocks.size());
    add_output<uint32_t>(c, "found", blocks.size());
  }
};

// Small sizes are the commonest. It ends by freeing every block, so all contents are looked at.
Script random_script(PbRandom* random, int steps, int64_t blocks, int64_t largest,
                     int64_t resizes) {
  Script script;
  std::vector<bool> is_live(blocks);
  for (int step = 0; step < steps; ++step) {
    const auto block = static_cast<int32_t>(PbBetween(random, 0, blocks - 1));
    is_live[block] = !is_live[block] || PbBelow(random, 100) < resizes;
    const int64_t bound = largest >> PbBelow(random, 5);
    script.add(block, is_live[block] ? static_cast<uint32_t>(PbBetween(random, 1, bound)) : 0);
  }
  for (int32_t block = 0; block < blocks; ++block) {
    if (is_live[block]) script.add(block, 0);
  }
  return script;
}

// What the driver wrote to a block.
struct Contents {
  uint32_t key = 0;
  uint32_t size = 0;

  [[nodiscard]] uint32_t digest(uint32_t most, uint32_t step) const {
    uint32_t digest = 0;
    for (uint32_t at = key & (step - 1); at < std::min(size, most); at += step)
      digest = digest_with(digest, content(key, at));
    return digest;
  }
};

// The live blocks, as the script and the entry's answers have them.
class Heap {
 public:
  explicit Heap(int64_t bytes) : bytes_(bytes) {}

  [[nodiscard]] bool has(int32_t block) const { return places_.contains(block); }
  [[nodiscard]] int64_t most_live() const { return most_live_; }

  void remove(int32_t block) {
    const auto known = places_.extract(block);
    if (known.empty()) return;
    live_ -= ends_[known.mapped()] - known.mapped();
    ends_.erase(known.mapped());
  }

  // Returns what is wrong with the place, or null.
  const char* add(int32_t block, int64_t place, int64_t size) {
    if (place == NO_BLOCK) return "returned null";
    if (place < 0 || place + size > bytes_) return "returned a block that is not inside the heap";
    if (place % 16 != 0) return "returned a misaligned block";
    const auto next = ends_.lower_bound(place + size);
    if (next != ends_.begin() && std::prev(next)->second > place)
      return "returned a block that overlaps another";
    ends_[place] = place + size;
    places_[block] = place;
    most_live_ = std::max(most_live_, live_ += size);
    return nullptr;
  }

 private:
  int64_t bytes_;
  int64_t live_ = 0;
  int64_t most_live_ = 0;
  std::map<int32_t, int64_t> places_;  // by block
  std::map<int64_t, int64_t> ends_;    // by place
};

}  // namespace

void RefereeGenerate(PbCase* c, PbRandom* random) {
  random_script(random, 2000, PbParameter(c, "blocks"), PbParameter(c, "largest"),
                PbParameter(c, "resizes"))
      .put_in(c);
}

// A short script shows a mistake before the allocator can crash on it.
void RefereeEdgeCases(PbList* list, PbRandom* random) {
  for (int steps = 1; steps <= 40; ++steps)
    random_script(random, steps, 4, steps % 8 == 0 ? 1 << 18 : 64, 50).put_in(PbNewCase(list));
}

void RefereeCheck(const PbCase* c, const PbAnswer* answer, PbReport* report) {
  const int64_t heap_bytes = PbGetResult(answer);
  if (heap_bytes < 0 || heap_bytes > HEAP_BYTES) return PbRefuse(report, "heap_init failed");
  const auto blocks = input<int32_t>(c, "blocks");
  const auto sizes = input<uint32_t>(c, "sizes");
  const auto places = output<int32_t>(c, answer, "places");
  const auto found = output<uint32_t>(c, answer, "found");
  const uint32_t step = step_for(PbIsWatched(answer));
  Heap heap(heap_bytes);
  std::vector<Contents> contents(MOST_BLOCKS);
  for (size_t i = 0; i < blocks.size(); ++i) {
    const char* const function = sizes[i] == 0         ? "heap_free"
                                 : heap.has(blocks[i]) ? "heap_resize"
                                                       : "heap_alloc";
    heap.remove(blocks[i]);
    const char* fault = sizes[i] == 0 ? nullptr : heap.add(blocks[i], places[i], sizes[i]);
    Contents& kept = contents[static_cast<uint32_t>(blocks[i]) % MOST_BLOCKS];
    if (fault == nullptr && found[i] != kept.digest(sizes[i] == 0 ? kept.size : sizes[i], step))
      fault = "lost the contents of a block";
    kept = {key_for(static_cast<int64_t>(i), blocks[i], sizes[i]), sizes[i]};
    if (fault == nullptr) continue;
    std::string operation = "That was at operation " + std::to_string(i + 1) + ": " + function;
    operation += " of block " + std::to_string(blocks[i]);
    if (sizes[i] > 0) operation += ", for " + std::to_string(sizes[i]) + " bytes";
    return PbFail(report, "wrong-answer", fault, (operation + ".").c_str(),
                  "aligned blocks inside the heap, which keep apart and keep their contents");
  }
  PbSetFigure(
      report, "use",
      100 * static_cast<double>(heap.most_live()) / std::max(1.0, static_cast<double>(heap_bytes)));
}

double RefereeScore(const PbReport* figures, double nanoseconds) {
  return PbGetFigure(figures, "use") / std::pow(nanoseconds / 100'000, 0.25);
}

// The script without each of its halves, then without each quarter, and so on.
void RefereeShrink(const PbCase* c, PbList* list) {
  const auto blocks = input<int32_t>(c, "blocks");
  const auto sizes = input<uint32_t>(c, "sizes");
  for (size_t cut = blocks.size() / 2; cut > 0 && cut >= blocks.size() / 32; cut /= 2) {
    for (size_t first = 0; first < blocks.size(); first += cut) {
      Script rest;
      for (size_t i = 0; i < blocks.size(); ++i) {
        if (i < first || i >= first + cut) rest.add(blocks[i], sizes[i]);
      }
      rest.put_in(PbNewCase(list));
    }
  }
}
