#include "runner/stack_trace.hpp"

#include <dlfcn.h>
#include <link.h>
#include <unistd.h>
#include <unwind.h>

#include <array>
#include <charconv>
#include <cstring>

#include "wire/protocol.hpp"

namespace pb::runner {
namespace {

struct Walk {
  const char* module;
  int frames_left = 200;
  int lines_left = 24;
};

// Each line is written at once, since a ruined stack can end the walk with another signal.
_Unwind_Reason_Code write_frame(_Unwind_Context* frame, void* data) {
  Walk& walk = *static_cast<Walk*>(data);
  int is_interrupted = 0;
  std::uintptr_t address = _Unwind_GetIPInfo(frame, &is_interrupted);
  // A caller's address is that of the instruction after its call.
  if (is_interrupted == 0) --address;
  Dl_info info;
  link_map* file = nullptr;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the unwinder gives addresses as numbers
  if (dladdr1(reinterpret_cast<void*>(address), &info, reinterpret_cast<void**>(&file),
              RTLD_DL_LINKMAP) != 0 &&
      std::strcmp(file->l_name, walk.module) == 0) {
    std::array<char, 64> line{};
    char* end = std::ranges::copy(wire::stack_mark, line.data()).out;
    end = std::to_chars(end, &line.back(), address - file->l_addr).ptr;
    *end++ = '\n';
    if (write(STDERR_FILENO, line.data(), end - line.data()) < 0) return _URC_END_OF_STACK;
    --walk.lines_left;
  }
  return --walk.frames_left > 0 && walk.lines_left > 0 ? _URC_NO_REASON : _URC_END_OF_STACK;
}

}  // namespace

void write_stack(const char* module) {
  Walk walk{module};
  _Unwind_Backtrace(write_frame, &walk);
}

}  // namespace pb::runner
