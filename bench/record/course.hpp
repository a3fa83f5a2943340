#pragma once

// The parts of a record that only a class of students has.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace pb {

namespace course_system {
constexpr const char* blackboard = "blackboard";
constexpr const char* canvas = "canvas";
constexpr const char* git = "git";
constexpr const char* gradescope = "gradescope";
constexpr const char* moodle = "moodle";
}  // namespace course_system

// What a course system's download says of an entry.
struct HandIn {
  std::string system;
  std::string id;
  std::string sent;  // its time, as the download spells it; empty if there is none
  bool marked_late = false;
  std::string return_prefix;  // how a file's name must start for the system to take it back
};

struct FamilyPoints {
  std::string family;
  double points = 0;
};

// What an entry earns for being at least so many times as good as the reference.
struct SpeedStep {
  double speedup = 1;
  double points = 0;

  bool operator==(const SpeedStep&) const = default;
};

// How one board is graded.
struct Rubric {
  std::uint32_t cases = 0;  // that are drawn from each family of the suite
  std::vector<FamilyPoints> families;
  std::vector<SpeedStep> steps;  // the slowest first
  bool is_scale = false;         // so a speed between two steps earns points between theirs
};

// It is kept once it has been given, so that a classmate's regrade cannot change it.
struct SpeedMark {
  double speedup = 0;
  double points = 0;
};

// Someone who gets a grade.
struct Student {
  std::string name;
  std::string id;
  std::optional<std::string> entry;  // nothing if they sent none
  bool is_on_roster = true;
};

struct Course {
  double late_penalty = 0;   // in per cent of the points, for each day that has begun
  std::uint32_t boards = 0;  // that a grade is made of
  std::vector<Student> students;
  std::optional<std::string> gradebook;  // the roster's path, if a course system takes it back
  std::optional<std::string> column;     // the heading of the one to fill there
};

}  // namespace pb
