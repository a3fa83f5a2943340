#pragma once

// What the searches share: a count that stops at a limit, and some kept solutions.

#include "challenges/common/definition.hpp"
#include "challenges/common/function_case.hpp"
#include "challenges/common/json.hpp"
#include "scramblers/count.hpp"

namespace pb {

struct Quota {
  std::int64_t limit = 0;
  std::int64_t keep = 1;

  // What the user asked for, and otherwise one kept solution and this limit.
  static Quota chosen(const RefereeOptions& options, std::int64_t default_limit);

  // Whether a search that gives this count has seen every solution.
  [[nodiscard]] bool is_complete(std::int64_t found) const {
    return found < (limit == 0 ? INT64_MAX : limit);
  }

  // For CaseText::options.
  [[nodiscard]] std::string options() const;

  // Throws UsageError, with the puzzle's line, if the kept solutions would need too much memory.
  void require_room(std::size_t solution_bytes, const TextFile& file, const Line& line) const;
};

// Tells a user of `bench solve` who asks to keep more solutions than it will look for.
void remark_on_quota(const RefereeOptions& options);

// "solved: the solution is unique", for a search that found some.
std::string headline(std::int64_t found, const Quota& quota);

// The pairs that an entry most often gets wrong, for a puzzle with `count` solutions.
std::vector<Quota> edge_quotas(std::int64_t count);

// How many steps the referee's own count may take before it gives up. A step is a few nanoseconds.
namespace effort {
constexpr std::uint64_t brief = 20'000'000;
constexpr std::uint64_t thorough = 3'000'000'000;
constexpr std::uint64_t unlimited = UINT64_MAX;

inline std::uint64_t chosen(const RefereeOptions& options) {
  return options.trusted_entry ? brief : thorough;
}
}  // namespace effort

class SearchCase : public FunctionCase {
 public:
  struct SearchLimits {
    Quota quota;
    std::uint64_t effort = effort::unlimited;
    std::optional<std::int64_t> solutions;  // all of them, if the generator knows
  };

  explicit SearchCase(const SearchLimits& limits);

  [[nodiscard]] std::optional<std::size_t> output_bytes() const final;
  bool prepare() const final { return expected().settled; }
  [[nodiscard]] std::optional<Fault> referee(const Returned& returned) const final;
  [[nodiscard]] Solution solution(const Returned& returned) const final;

 protected:
  using Bytes = std::span<const std::byte>;

  [[nodiscard]] const Quota& quota() const { return quota_; }

  // As the arguments "limit" and "keep".
  void add_quota(PbCase* c) const;

  [[nodiscard]] virtual std::size_t solution_bytes() const = 0;

  // Shares no code with any entry.
  [[nodiscard]] virtual Count count(std::int64_t limit, std::uint64_t steps) const = 0;

  // Why it is not a solution: "covers item 3 twice".
  [[nodiscard]] virtual std::optional<std::string> flaw(Bytes kept) const = 0;

  // These three are for a flawless solution. The JSON of equal solutions must be equal.
  [[nodiscard]] virtual std::string as_json(Bytes kept) const = 0;
  [[nodiscard]] virtual std::string as_text(Bytes kept) const = 0;
  [[nodiscard]] virtual std::vector<Frame> as_frames(Bytes kept) const = 0;

  // Whether one kept solution goes on the line that has the count.
  [[nodiscard]] virtual bool is_listed() const { return false; }

  // More about a count of all the solutions: some words for the text, and members for the JSON.
  virtual std::string remark_on_count(std::int64_t /*all*/,
                                      std::vector<JsonMember>& /*json*/) const {
    return {};
  }

  // An obvious reason why there is no solution, if there is one.
  [[nodiscard]] virtual std::optional<std::string> obstacle() const { return std::nullopt; }

 private:
  const Count& expected() const;
  [[nodiscard]] std::vector<Bytes> kept_in(const Returned& returned) const;
  [[nodiscard]] std::optional<Fault> check_count(std::int64_t value) const;

  Quota quota_;
  std::uint64_t effort_;
  mutable std::optional<Count> expected_;
};

}  // namespace pb
