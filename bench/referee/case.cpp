#include "referee/case.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <set>

#include "referee/board.hpp"
#include "referee/crash_report.hpp"
#include "referee/pointers.hpp"

namespace pb::referee {
namespace {

using Kind = Argument::Kind;

constexpr std::size_t word_bytes = 8;
constexpr std::size_t case_header_bytes = 2 * word_bytes;
constexpr std::size_t shortest_fence = 32;
constexpr std::byte paint{0x5c};

constexpr std::size_t whole_lines(std::size_t bytes) { return (bytes + 63) / 64 * 64; }

bool is_painted(std::span<const std::byte> fence) {
  return fence.empty() ||
         (fence[0] == paint && std::memcmp(fence.data(), fence.data() + 1, fence.size() - 1) == 0);
}

bool is_in_answer(const ArgumentShape& argument) { return argument.kind >= Kind::output; }

// A text's zero counts.
std::size_t given_bytes(const ArgumentShape& argument) {
  return argument.bytes() + (argument.kind == Kind::input && argument.type == PB_CHAR ? 1 : 0);
}

// Each case nearly always has the names of the one before, so those are tried first.
const char* lasting_name(const std::vector<Given>& before, const char* name) {
  static std::set<std::string, std::less<>> all;
  static std::vector<const char*> last;
  last.resize(std::max(last.size(), before.size() + 1), "");
  const char*& known = last[before.size()];
  if (std::strcmp(known, name) != 0) known = all.emplace(name).first->c_str();
  if (std::ranges::count(before, known, &Given::name) > 0)
    mistake(fmt::format("the case has two arguments called '{}'", name));
  return known;
}

Given& add(PbCase* c, const char* name, Kind kind, std::uint8_t type, std::size_t count) {
  constexpr std::size_t most_items = std::size_t{1} << 36;
  std::vector<Given>& all = c->unfinished().arguments;
  if (board().setup.mode.is_program)
    mistake("a program's case has no arguments: write its input with PbOpenInput");
  if (type > PB_CHAR) mistake(fmt::format("the type of '{}' is not a PbType", name));
  if (count > most_items)
    mistake(fmt::format("'{}' cannot have {} items", name, static_cast<std::int64_t>(count)));
  all.reserve(4);
  return all.emplace_back(Given{{kind, type, count}, lasting_name(all, name)});
}

std::span<std::byte> fence_after(const Given& given) {
  return {given.values.get() + given_bytes(given), shortest_fence};
}

void* make_room(Given& given, const void* caller) {
  given.values = std::make_unique_for_overwrite<std::byte[]>(given_bytes(given) + shortest_fence +
                                                             sizeof caller);
  std::memset(given.values.get(), 0, given_bytes(given));
  std::ranges::fill(fence_after(given), paint);
  store(fence_after(given).data() + shortest_fence, caller);
  return given.values.get();
}

double parameter(const PbCase* c, const char* name) {
  if (c->family == nullptr) mistake("only a case made by RefereeGenerate has parameters");
  const auto found = c->family->parameters.find(name);
  if (found != c->family->parameters.end()) return found->second;
  mistake(fmt::format("the family '{}' has no parameter '{}' in challenge.toml", c->family->name,
                      name));
}

}  // namespace
}  // namespace pb::referee

using namespace pb;
using namespace pb::referee;

PbCase& PbCase::unfinished() {
  if (is_complete) mistake("a case was changed after it had been made");
  return *this;
}

void PbCase::lay_out() {
  is_complete = true;
  if (board().setup.mode.is_program) {
    if (!file) file = std::make_unique<InputFile>();
    file->seal();
    size.extent = {file->size(), answer_header_bytes};
    return;
  }
  std::size_t in_case = case_header_bytes + word_bytes * (arguments.size() + arguments.size() % 2);
  std::size_t in_answer = answer_start();
  for (Given& given : arguments) {
    if (given.values && !is_painted(fence_after(given))) {
      // A long overrun has painted over the address too, which then names no place.
      mistake(fmt::format("it wrote past the end of '{}'", given.name),
              load<const void*>(fence_after(given).data() + shortest_fence));
    }
    if (given.kind == Kind::input) {
      given.word = whole_lines(in_case);
      in_case = given.word + whole_lines(given_bytes(given));
    } else if (is_in_answer(given)) {
      given.word = whole_lines(in_answer + shortest_fence);
      in_answer = given.word + given.bytes();
    }
  }
  if (in_answer > answer_start()) in_answer = whole_lines(in_answer + shortest_fence);
  size.extent = {in_case, in_answer};
  if (pointers) sort_pointers(*this);
}

const Given& PbCase::named(const char* name, std::initializer_list<Kind> kinds) const {
  const auto found = std::ranges::find_if(
      arguments, [&](const Given& each) { return std::strcmp(each.name, name) == 0; });
  if (found == arguments.end()) mistake(fmt::format("the case has no argument called '{}'", name));
  if (std::ranges::count(kinds, found->kind) == 0)
    mistake(fmt::format("'{}' is the wrong kind of argument for this call", name));
  return *found;
}

void PbCase::write(std::byte* record, std::byte* answer, Addresses seen) const {
  store(record, size.extent);
  std::byte* word = record + case_header_bytes;
  std::byte* fence = answer + answer_start();
  for (const Given& given : arguments) {
    store(std::exchange(word, word + word_bytes), is_in_answer(given) ? -given.word : given.word);
    if (given.kind == Kind::input)
      std::memcpy(record + given.word, given.values.get(), given_bytes(given));
    if (!is_in_answer(given)) continue;
    std::byte* const array = answer + given.word;
    std::memset(fence, static_cast<int>(paint), array - fence);
    if (given.kind == Kind::in_out) {
      std::memcpy(array, given.values.get(), given.bytes());
    } else {
      std::memset(array, PB_UNWRITTEN, given.bytes());
    }
    fence = array + given.bytes();
  }
  if (const std::byte* end = answer + size.extent.answer_bytes; end > fence)
    std::memset(fence, static_cast<int>(paint), end - fence);
  if (pointers) move_pointers(*this, record, answer, seen);
}

std::size_t PbCase::guarded_bytes() const {
  std::size_t end = 0;
  std::size_t alignment = 1;
  for (const Given& given : arguments) {
    if (!is_in_answer(given)) continue;
    end = given.word + given.bytes();
    // Bytes may be structs, whose alignment divides their size.
    alignment = std::max(alignment, given.type == PB_UINT8
                                        ? std::size_t{1} << std::countr_zero(given.count | 64)
                                        : given.item_bytes());
  }
  // The guarded answer is a copy at another address.
  return size.trace_bytes > 0 || pointers ? 0 : (end + alignment - 1) / alignment * alignment;
}

std::optional<Fault> PbCase::broken_fence(std::span<const std::byte> answer) const {
  if (answer.size() == answer_start()) return std::nullopt;
  const auto fault = [](const char* what, const Given& given) {
    return Fault{Verdict::crash, fmt::format("{} of its output buffer", what),
                 fmt::format("The buffer is '{}', which has {} items.", given.name, given.count),
                 "reads and writes inside the buffer"};
  };
  const Given* before = nullptr;
  std::size_t fence = answer_start();
  for (const Given& given : arguments) {
    if (!is_in_answer(given)) continue;
    if (before != nullptr && answer[fence] != paint) return fault("went past the end", *before);
    if (!is_painted(answer.subspan(fence, given.word - fence)))
      return fault("wrote before the start", given);
    before = &given;
    fence = given.word + given.bytes();
  }
  if (before == nullptr || is_painted(answer.subspan(fence))) return std::nullopt;
  return fault("went past the end", *before);
}

std::vector<Argument> PbCase::answer_parts() const {
  std::vector<Argument> parts{
      {{Kind::result, static_cast<std::uint8_t>(returns_real ? PB_DOUBLE : PB_INT64)}, "result"}};
  for (const Given& given : arguments) {
    if (given.is_answer()) parts.push_back({given, given.name});
  }
  return parts;
}

// FNV-1a.
std::uint64_t PbCase::digest() const {
  std::uint64_t hash = 0xcbf29ce484222325U;
  const auto add_bytes = [&](std::span<const std::byte> bytes) {
    for (const std::byte each : bytes)
      hash = (hash ^ std::to_integer<unsigned>(each)) * 0x100000001b3U;
  };
  if (file) return std::hash<std::string_view>()(file->text());
  if (pointers) {
    // A copy at a fixed address does not depend on where this process has the case.
    std::vector<std::byte> copy(size.extent.case_bytes + size.extent.answer_bytes);
    write(copy.data(), copy.data() + size.extent.case_bytes, {0, size.extent.case_bytes});
    add_bytes(copy);
    return hash;
  }
  for (const Given& given : arguments) {
    const std::array words{given.count, given.word};
    add_bytes(std::as_bytes(std::span(words)));
    if (given.values) add_bytes({given.values.get(), given.bytes()});
  }
  return hash;
}

void PbAddInteger(PbCase* c, const char* name, int64_t value) {
  add(c, name, Kind::integer, PB_INT64, 1).word = static_cast<std::uint64_t>(value);
}

void PbAddReal(PbCase* c, const char* name, double value) {
  add(c, name, Kind::real, PB_DOUBLE, 1).word = std::bit_cast<std::uint64_t>(value);
}

void* PbAddInput(PbCase* c, const char* name, PbType type, size_t count) {
  return make_room(add(c, name, Kind::input, type, count), __builtin_return_address(0));
}

void PbAddOutput(PbCase* c, const char* name, PbType type, size_t count) {
  add(c, name, Kind::output, type, count);
}

void* PbAddInOut(PbCase* c, const char* name, PbType type, size_t count) {
  return make_room(add(c, name, Kind::in_out, type, count), __builtin_return_address(0));
}

void PbAddScratch(PbCase* c, const char* name, PbType type, size_t count) {
  add(c, name, Kind::scratch, type, count);
}

FILE* PbOpenInput(PbCase* c) {
  if (!board().setup.mode.is_program) mistake("PbOpenInput needs [program] in challenge.toml");
  if (!c->unfinished().file) c->file = std::make_unique<InputFile>();
  if (c->file->stream() == nullptr) mistake("the case's input has been closed");
  return c->file->stream();
}

void PbReturnsReal(PbCase* c) { c->unfinished().returns_real = true; }

void PbAddTrace(PbCase* c, size_t most_bytes) { c->unfinished().size.trace_bytes = most_bytes; }

void PbSetIllegal(PbCase* c, const char* reason, int callable) {
  c->unfinished().source.illegal = reason;
  c->source.fits_abi = callable != 0;
}

void PbAttach(PbCase* c, void* data, void (*release)(void*)) {
  c->attached = {data, release != nullptr ? release : [](void* /*data*/) {}};
}

int64_t PbParameter(const PbCase* c, const char* name) {
  const double value = parameter(c, name);
  if (std::abs(value) > 0x1p62 || value != std::floor(value))
    mistake(fmt::format("'{}' is {}, so read it with PbRealParameter", name, value));
  return static_cast<int64_t>(value);
}

double PbRealParameter(const PbCase* c, const char* name) { return parameter(c, name); }

const char* PbFamily(const PbCase* c) {
  return c->family == nullptr ? "" : c->family->name.c_str();
}

const PbOrigin* PbOriginOf(const PbCase* c) { return &c->origin; }

PbCase* PbNewCase(PbList* list) {
  count_step();
  return list->cases.emplace_back(std::make_shared<PbCase>()).get();
}

void PbSetGroup(PbCase* c, PbGroup group) {
  c->group = group == PB_RANDOM_GROUP      ? Group::random
             : group == PB_UNWATCHED_GROUP ? Group::unwatched
                                           : Group::edge;
}

void PbSetLine(PbCase* c, size_t line) { c->source.line = line; }

int64_t PbGetInteger(const PbCase* c, const char* name) {
  return static_cast<int64_t>(c->named(name, {Kind::integer}).word);
}

double PbGetReal(const PbCase* c, const char* name) {
  return std::bit_cast<double>(c->named(name, {Kind::real}).word);
}

const void* PbGetInput(const PbCase* c, const char* name) {
  return c->named(name, {Kind::input, Kind::in_out}).values.get();
}

size_t PbGetCount(const PbCase* c, const char* name) {
  return c->named(name, {Kind::input, Kind::output, Kind::in_out, Kind::scratch}).count;
}

const char* PbGetInputText(const PbCase* c, size_t* bytes) {
  if (!c->file || !c->is_complete)
    mistake(
        "PbGetInputText needs [program] in challenge.toml, and a case that has already been made");
  if (bytes != nullptr) *bytes = c->file->size();
  return c->file->text().data();
}

void* PbGetAttached(const PbCase* c) {
  if (c->is_bare_input) {
    PbReject("%s cannot check your input, since its referee has no RefereeRead",
             board().setup.challenge.c_str());
  }
  return c->attached.get();
}

int64_t PbGetResult(const PbAnswer* answer) { return load<int64_t>(answer->bytes.data()); }

double PbGetRealResult(const PbAnswer* answer) { return load<double>(answer->bytes.data()); }

const void* PbGetOutput(const PbAnswer* answer, const char* name) {
  return answer->bytes.data() + answer->answered->named(name, {Kind::output, Kind::in_out}).word;
}

const void* PbGetTrace(const PbAnswer* answer, size_t* bytes) {
  *bytes = answer->trace.size();
  return answer->trace.data();
}

int PbIsWatched(const PbAnswer* answer) { return answer->watched ? 1 : 0; }

double PbNanosecondsPerTick(const PbAnswer* answer) { return answer->ns_per_tick; }
