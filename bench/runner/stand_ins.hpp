#pragma once

// System calls that the filter hands to the runner, which makes them in the entry's place. None of
// this guards anything: an entry that goes round it still meets Landlock and the filter.

#include <csignal>
#include <cstdint>

#include "wire/protocol.hpp"

namespace pb::runner {

// The filter lets an open through if its fifth argument, which the kernel ignores, is this.
constexpr std::uint64_t stand_in_mark = 0x7062'5f6f'7065'6e21;

// Must be called before the guards are set.
void prepare_stand_ins();

// For the SIGSYS handler, with its arguments. Returns false if the call is simply forbidden.
bool stand_in(const siginfo_t& info, void* context, wire::Status& status);

}  // namespace pb::runner
