#pragma once

// Which cases an entry meets: the gate, the timed streams, and the user's own list.

#include "referee/checking.hpp"

namespace pb::referee {

struct GateCases {
  Batch batch;
  std::vector<Gate::Step> steps;
  std::size_t required = 0;
};

// In the order of Group.
std::vector<std::string> group_names();

// The suite that the board's setup names.
class Suite {
 public:
  explicit Suite(const Callbacks& referee);

  [[nodiscard]] const Workload::Traits& traits() const { return traits_; }
  [[nodiscard]] GateCases gate(std::uint64_t seed) const;
  [[nodiscard]] Batch draw(const Stream& stream, Range range) const;
  [[nodiscard]] Batch showcase(std::uint64_t seed) const;
  [[nodiscard]] Batch read(const NamedText& file) const;
  [[nodiscard]] Batch simpler(const PbCase& c) const;

  // Whether `read` takes the text of this case.
  [[nodiscard]] bool can_read(const PbCase& c) const;

 private:
  struct OwnCase {
    std::uint64_t digest;
    CasePtr c;
  };

  [[nodiscard]] CasePtr generated(const Stream& stream, std::size_t index, Random& random) const;
  [[nodiscard]] CasePtr generated(const Stream& stream, std::size_t index) const;
  [[nodiscard]] CasePtr sample(const Stream& stream, Random& random) const;
  [[nodiscard]] bool is_own(const PbCase& c) const;
  [[nodiscard]] PbList typed(const NamedText& file) const;

  [[nodiscard]] std::size_t pool_cycles(std::uint64_t seed) const;
  [[nodiscard]] CasePtr pooled(std::uint64_t seed, std::size_t cycle, std::size_t family) const;

  [[nodiscard]] double time_for_a_case(std::span<const CasePtr> first_cycle) const;
  void size_by_trial();
  void adopt(const NamedText& file);

  const Callbacks& referee_;
  PbSuite suite_{};
  Workload::Traits traits_;
  std::vector<CasePtr> own_;
  std::vector<OwnCase> own_legal_;  // each once, by digest
  bool names_own_cases_ = false;    // they are so few that the report gives the time of each

  // A program remembers nothing, so a run deals the same few inputs again and again. These are by
  // their cycle and family, and are for the last seed.
  mutable std::map<std::pair<std::size_t, std::size_t>, CasePtr> pool_;
  mutable std::uint64_t pool_seed_ = 0;
};

}  // namespace pb::referee
