#pragma once

// The cases and answers that referee.h keeps opaque, and their layout for driver.h.
//
// In an answer, each array lies between two fences. They are painted beforehand, and looked at
// afterwards.

#include <memory>
#include <span>

#include "referee/input_file.hpp"
#include "workload/messages.hpp"

namespace pb::referee {

// The simplest cases explain the most, so their groups come first.
enum class Group : std::uint8_t { edge, small, random, own, unwatched, illegal };

// An argument, with the values that the referee gave it. A slice has thousands of cases, and a run
// has millions, so it is kept small.
struct Given : ArgumentShape {
  const char* name = nullptr;  // it lasts as long as the process

  // Of an input or an in-out. A fence follows them, and then the address of the call that added it.
  std::unique_ptr<std::byte[]> values;
};

// Where an entry finds a case and its answer.
struct Addresses {
  std::uint64_t record = 0;
  std::uint64_t answer = 0;
};

}  // namespace pb::referee

struct PbAnswer {
  const PbCase* answered;
  std::span<const std::byte> bytes;
  std::span<const std::byte> trace;  // or what a program printed
  bool watched = true;
  double ns_per_tick = 1;
  mutable std::optional<std::string> printed;  // a copy, which ends in a zero
};

struct PbCase {
  // It is the package's mistake if it has been laid out already.
  PbCase& unfinished();

  // Gives each argument its place, once the referee has added them all.
  void lay_out();

  // The argument of that name, which must be of one of these kinds.
  [[nodiscard]] const pb::referee::Given& named(
      const char* name, std::initializer_list<pb::Argument::Kind> kinds) const;

  void write(std::byte* record, std::byte* answer, pb::referee::Addresses seen) const;

  // What comes before an answer's first fence. With pointers, that includes its Addresses.
  [[nodiscard]] std::size_t answer_start() const {
    return pb::answer_header_bytes + (pointers ? sizeof(pb::referee::Addresses) : 0);
  }

  // How much of a watched answer should end at a guard page, or 0.
  [[nodiscard]] std::size_t guarded_bytes() const;

  [[nodiscard]] std::optional<pb::Fault> broken_fence(std::span<const std::byte> answer) const;

  // The result, and then the outputs and in-outs.
  [[nodiscard]] std::vector<pb::Argument> answer_parts() const;

  // Of the arguments alone, so the way that a case was typed makes no difference.
  [[nodiscard]] std::uint64_t digest() const;

  std::vector<pb::referee::Given> arguments;
  pb::CaseSize size;
  pb::CaseSource source;
  PbOrigin origin{};
  const pb::FamilySpec* family = nullptr;  // if it was generated
  pb::referee::Group group = pb::referee::Group::edge;
  bool returns_real = false;
  bool is_typed = false;
  bool is_complete = false;
  std::unique_ptr<void, void (*)(void*)> attached{nullptr, nullptr};

  // A program's case has this, and no arguments.
  std::unique_ptr<pb::referee::InputFile> file;
  bool is_bare_input = false;  // the user's file as it is, which the referee has not seen

  struct Pointers {
    std::vector<std::uint64_t> marked;                          // until it is laid out
    std::map<std::size_t, std::vector<std::uint64_t>> offsets;  // by the argument that holds them
  };
  std::unique_ptr<Pointers> pointers;

  // The reference's, once it has been worked out.
  struct KeptAnswer {
    std::vector<std::byte> bytes;
    PbAnswer answer;
  };
  mutable std::unique_ptr<KeptAnswer> reference;
};

struct PbList {
  std::vector<std::shared_ptr<PbCase>> cases;
};
