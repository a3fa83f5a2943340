#pragma once

// A graded contest, made to run on another machine.

#include "contest/contest_file.hpp"

namespace pb {

// contest.toml, with the packages, the reference and the files of settings that it names. It has
// nothing of any student's. Throws UsageError.
FileTexts bundle_of(const ContestFile& contest);

}  // namespace pb
