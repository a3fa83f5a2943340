#include "referee/pointers.hpp"

#include <fmt/format.h>

#include "referee/board.hpp"
#include "referee/crash_report.hpp"

namespace pb::referee {
namespace {

std::uint64_t address_of(const void* pointer) { return reinterpret_cast<std::uintptr_t>(pointer); }

std::uint64_t first_values(const Given& given) { return address_of(given.values.get()); }

std::uint64_t start_in(Addresses copy, const Given& given) {
  return (given.kind == Argument::Kind::input ? copy.record : copy.answer) + given.word;
}

// From where `from` has the arrays to where `to` has them. It may lead just past the end of one.
std::optional<std::uint64_t> moved(const PbCase& c, std::uint64_t pointer, auto from, auto to) {
  if (pointer == 0) return 0;
  std::optional<std::uint64_t> past_end;
  for (const Given& given : c.arguments) {
    if (!given.values) continue;
    const std::uint64_t offset = pointer - from(given);
    if (offset < given.bytes()) return to(given) + offset;
    if (offset == given.bytes()) past_end = to(given) + offset;
  }
  return past_end;
}

}  // namespace

void sort_pointers(PbCase& c) {
  for (const std::uint64_t place : std::exchange(c.pointers->marked, {})) {
    const auto holder = std::ranges::find_if(c.arguments, [&](const Given& given) {
      return given.values && place >= first_values(given) &&
             place + sizeof(void*) <= first_values(given) + given.bytes();
    });
    if (holder == c.arguments.end())
      mistake("a marked pointer is not stored in an input or in-out array");
    const std::uint64_t offset = place - first_values(*holder);
    if (!moved(c, load<std::uint64_t>(holder->values.get() + offset), first_values, first_values))
      mistake(fmt::format("a pointer in '{}' does not point into an input or in-out array",
                          holder->name));
    c.pointers->offsets[holder - c.arguments.begin()].push_back(offset);
  }
  for (auto& [argument, offsets] : c.pointers->offsets) {
    std::ranges::sort(offsets);
    offsets.erase(std::unique(offsets.begin(), offsets.end()), offsets.end());
  }
}

void move_pointers(const PbCase& c, std::byte* record, std::byte* answer, Addresses seen) {
  store(answer + answer_header_bytes, seen);
  const auto in_copy = [&](const Given& given) { return start_in(seen, given); };
  for (const auto& [argument, offsets] : c.pointers->offsets) {
    const Given& given = c.arguments[argument];
    std::byte* const array = (given.kind == Argument::Kind::input ? record : answer) + given.word;
    for (const std::uint64_t offset : offsets) {
      store(array + offset,
            moved(c, load<std::uint64_t>(array + offset), first_values, in_copy).value_or(0));
    }
  }
}

std::optional<Fault> bring_pointers_back(const PbCase& c, std::span<std::byte> answer) {
  // An entry that changes these only spoils its own pointers.
  const auto seen = load<Addresses>(answer.data() + answer_header_bytes);
  const auto in_copy = [&](const Given& given) { return start_in(seen, given); };
  const auto here = [&](const Given& given) {
    return board().has_checker && given.is_answer() ? address_of(answer.data() + given.word)
                                                    : first_values(given);
  };
  for (const auto& [argument, offsets] : c.pointers->offsets) {
    const Given& given = c.arguments[argument];
    if (!given.is_answer()) continue;
    for (const std::uint64_t offset : offsets) {
      std::byte* const place = answer.data() + given.word + offset;
      const std::optional<std::uint64_t> pointer =
          moved(c, load<std::uint64_t>(place), in_copy, here);
      if (!pointer) {
        return Fault{Verdict::wrong_answer, fmt::format("left a stray pointer in {}", given.name),
                     fmt::format("It is at byte {}.", offset),
                     "null, or a pointer into the arrays that it was given"};
      }
      store(place, *pointer);
    }
  }
  return std::nullopt;
}

}  // namespace pb::referee

void PbMarkPointer(PbCase* c, const void* place) {
  if (!c->unfinished().pointers) c->pointers = std::make_unique<PbCase::Pointers>();
  c->pointers->marked.push_back(pb::referee::address_of(place));
}
