#pragma once

#include <cstdarg>

#include "workload/messages.hpp"

// Whatever one function of a referee has said.
struct PbReport {
  // Forgets what is particular to one answer, and keeps the figures.
  void next_answer() {
    time_ns.reset();
    fingerprint.reset();
    picture.frames.clear();
  }

  std::optional<pb::Fault> fault;
  const void* refused_at = nullptr;
  std::optional<double> time_ns;
  std::optional<std::uint64_t> fingerprint;
  pb::Figures figures;
  bool needs_figures = false;  // a misspelt one would give a wrong score in silence
  std::map<PbPart, std::string> texts;
  pb::Picture picture;
  std::map<std::string, std::string> notes;
};

namespace pb::referee {

// As vprintf would print it.
std::string formatted(const char* format, std::va_list values) PB_FORMAT(1, 0);

}  // namespace pb::referee
