#pragma once

// The final ranking is a plain contest of everyone's entry, on a fresh seed.

#include "serve/live.hpp"

namespace pb {

// A folder for `bench --contest contest.toml`, with a new seed each time.
FileTexts exported(Live& live);

// It closes the contest, unless something has changed since `revision`. Its file stays for good.
void keep_final(Live& live, const Record& record, const std::string& revision);

}  // namespace pb
