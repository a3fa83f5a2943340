#include "challenges/function/workload.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "challenges/function/call_cases.hpp"
#include "challenges/own_list.hpp"
#include "support/text.hpp"

namespace pb {
namespace {

// Shared memory costs nothing until it is touched, so this is far more than any suite needs.
constexpr std::size_t room = std::size_t{64} << 20;

// The simplest cases explain the most, so their groups come first.
enum Group : std::uint8_t { edge_group, small_group, random_group, own_group, illegal_group };

class GateBuilder {
 public:
  GateBuilder(const Maker& small, const Checks& checks, std::uint64_t seed)
      : random_({seed, Purpose::gate}) {
    constexpr int small_cases = 20;
    for (int i = 0; i < small_cases; ++i) add(small_group, small(random_));
    for (CallPtr& call : checks(random_)) {
      const Group group = call->illegal() ? illegal_group : edge_group;
      add(group, std::move(call));
    }
  }

  void add(Group group, CallPtr call) { items_.emplace_back(group, std::move(call)); }

  void add_mixes(const CallSuite& suite) {
    for (std::size_t mix = 0; mix < suite.gate_mixes; ++mix) {
      for (const Family& family : suite.families) add(random_group, family.make(random_));
    }
  }

  // State left over from one kind of case shows on the next. The first stays an ordinary one.
  void require_all_so_far() {
    random_.shuffle(std::span(items_).subspan(1));
    required_ = items_.size();
  }

  [[nodiscard]] Gate finish() const {
    Gate gate{.groups = {"edge", "small", "random", "cases", "illegal"}, .required = required_};
    std::vector<CallPtr> calls;
    for (const auto& [group, call] : items_) {
      calls.push_back(call);
      gate.steps.push_back({group});
    }
    gate.cases = make_cases(std::move(calls));
    return gate;
  }

 private:
  Random random_;
  std::vector<std::pair<Group, CallPtr>> items_;
  std::size_t required_ = 0;
};

class CallWorkload : public Workload {
 public:
  explicit CallWorkload(Maker small) : small_(std::move(small)) {}

  [[nodiscard]] Traits traits() const final { return traits_; }

  [[nodiscard]] std::unique_ptr<Cases> showcase(std::uint64_t seed) const final {
    return cases_of(small_, {seed, Purpose::showcase}, {0, 1});
  }

 protected:
  static std::unique_ptr<Cases> cases_of(const Maker& maker, const Stream& stream, Range range) {
    return make_cases(made(stream, range, {{{"", maker}}}));
  }

  static std::vector<CallPtr> made(const Stream& stream, Range range,
                                   std::span<const Family> families) {
    std::vector<CallPtr> calls;
    calls.reserve(range.count);
    for (std::size_t index = range.first; index < range.end(); ++index) {
      Random random(stream, index);
      const Family& family = families[index % families.size()];
      calls.push_back(family.deal ? family.deal(stream, index / families.size(), random)
                                  : family.make(random));
      if (stream.purpose != Purpose::showcase) calls.back()->prepare();
    }
    return calls;
  }

  Maker small_;
  Traits traits_{.capacity = {room, room}};
};

// FNV-1a of the arguments, so the way that a puzzle was typed makes no difference.
std::uint64_t digest(const Call& call) {
  std::vector<std::byte> bytes(extent_of(call).case_bytes);
  Packer packer(bytes.data());
  call.pack(packer);
  std::uint64_t hash = 0xcbf29ce484222325U;
  for (const std::byte each : bytes)
    hash = (hash ^ std::to_integer<unsigned>(each)) * 0x100000001b3U;
  return hash;
}

class SuiteWorkload final : public CallWorkload {
 public:
  SuiteWorkload(const Definition& definition, const CallSuite& suite)
      : CallWorkload(suite.small ? suite.small : definition.small), suite_(suite) {
    traits_.id = fmt::format("{}/{}/{}", definition.name, name_of(suite), suite.version);
    traits_.mix = suite.families.size();
    traits_.largest_slice = traits_.mix * suite.most_mixes;
    for (const Family& family : suite.families) {
      if (traits_.mix > 1) traits_.families.push_back(family.name);
      if (family.deal) traits_.runs_out = true;
    }
  }

  [[nodiscard]] Gate gate(std::uint64_t seed) const override {
    GateBuilder builder(small_, suite_.checks, seed);
    builder.add_mixes(suite_);
    builder.require_all_so_far();
    builder.add_mixes(suite_);
    return builder.finish();
  }

  [[nodiscard]] std::unique_ptr<Cases> draw(const Stream& stream, Range range) const override {
    return make_cases(made(stream, range, suite_.families), traits_.families, range.first);
  }

 private:
  // A custom suite has no name, and is known by its cases.
  static std::string name_of(const CallSuite& suite) {
    if (!suite.name.empty()) return suite.name;
    Random random({});
    return fmt::format("{}-{:016x}", custom_suite_name, digest(*suite.families[0].make(random)));
  }

  CallSuite suite_;
};

class OwnWorkload final : public CallWorkload {
 public:
  OwnWorkload(const Definition& definition, const TextFile& file, TypedCalls typed)
      : CallWorkload(definition.small), checks_(definition.checks), all_(std::move(typed.puzzles)) {
    std::uint64_t hash = 0;
    std::vector<std::string> unchecked;
    for (const auto& [call, line] : all_) {
      if (call->illegal() && !call->illegal()->fits_abi) {
        file.refuse({line}, call->illegal()->reason + ", so it cannot be put to an entry");
      }
      const std::uint64_t own_hash = digest(*call);
      hash += own_hash;
      if (call->illegal()) continue;
      legal_.push_back({own_hash, call, fmt::format("line {}", line)});
      if (!call->prepare()) unchecked.push_back(std::to_string(line));
    }
    // The order of the file changes neither the workload nor its id.
    std::ranges::stable_sort(legal_, {}, &Legal::hash);
    const auto same = [](const Legal& a, const Legal& b) { return a.hash == b.hash; };
    legal_.erase(std::unique(legal_.begin(), legal_.end(), same), legal_.end());
    traits_.id = fmt::format("{}/cases/2-{:016x}", definition.name, hash);
    traits_.can_be_timed = !legal_.empty();
    traits_.notes = std::move(typed.notes);
    traits_.can_warm_up = has_other_small_cases();
    size_slices();
    warn(unchecked);
  }

  [[nodiscard]] Gate gate(std::uint64_t seed) const override {
    GateBuilder builder(small_, checks_, seed);
    for (const auto& [call, line] : all_) builder.add(own_group, call);
    builder.require_all_so_far();
    return builder.finish();
  }

  [[nodiscard]] std::unique_ptr<Cases> draw(const Stream& stream, Range range) const override {
    if (!takes_own_cases(stream)) {
      return cases_of([&](Random& random) { return other_small_case(random); }, stream, range);
    }
    std::vector<CallPtr> calls;
    for (const std::size_t place : own_places(traits_, legal_.size(), stream, range))
      calls.push_back(legal_[place].call);
    std::vector<std::string> names;
    if (legal_.size() > 1 && legal_.size() <= most_named) {
      for (const Legal& each : legal_) names.push_back(each.name);
    }
    return make_cases(std::move(calls), std::move(names), range.first);
  }

 private:
  static constexpr std::size_t most_named = 12;

  struct Legal {
    std::uint64_t hash;
    CallPtr call;
    std::string name;
  };

  [[nodiscard]] bool is_own(const Call& call) const {
    return std::ranges::binary_search(legal_, digest(call), {}, &Legal::hash);
  }

  [[nodiscard]] bool has_other_small_cases() const {
    constexpr int tries = 64;
    Random random({});
    for (int i = 0; i < tries; ++i) {
      if (!is_own(*small_(random))) return true;
    }
    return false;
  }

  // One that the file does not hold, if there is any.
  [[nodiscard]] CallPtr other_small_case(Random& random) const {
    CallPtr call = small_(random);
    while (traits_.can_warm_up && is_own(*call)) call = small_(random);
    return call;
  }

  void size_slices() {
    constexpr std::uint64_t most_cases = 4096;
    std::uint64_t largest = 1;
    for (const auto& [call, line] : all_) {
      const wire::Extent extent = extent_of(*call);
      largest = std::max({largest, extent.case_bytes, extent.answer_bytes});
    }
    fit_to_own_list(traits_, legal_.size(),
                    std::clamp<std::uint64_t>(room / largest, 1, most_cases));
    const std::uint64_t needed = std::max<std::uint64_t>(room, traits_.largest_slice * largest);
    traits_.capacity = {needed, needed};
  }

  void warn(const std::vector<std::string>& unchecked) {
    if (!unchecked.empty()) {
      traits_.warnings.push_back({
          "unchecked-counts",
          fmt::format("The referee could not finish counting the puzzles at these lines: {}. It "
                      "checks their kept solutions, but a wrong count may pass. Lower --limit.",
                      shortened(joined(unchecked, ", "), 200)),
      });
    }
  }

  Checks checks_;
  std::vector<TypedCalls::Typed> all_;
  std::vector<Legal> legal_;
};

}  // namespace

std::unique_ptr<Workload> suite_workload(const Definition& definition, const CallSuite& suite) {
  return std::make_unique<SuiteWorkload>(definition, suite);
}

std::unique_ptr<Workload> own_workload(const Definition& definition, const TextFile& file,
                                       TypedCalls typed) {
  return std::make_unique<OwnWorkload>(definition, file, std::move(typed));
}

}  // namespace pb
