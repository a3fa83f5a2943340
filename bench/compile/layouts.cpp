#include "compile/layouts.hpp"

#include <fmt/format.h>

#include <random>
#include <vector>

namespace pb {

std::string layout_product(int layout) { return fmt::format("layout-{}.so", layout); }

std::string layout_script_name(int layout) { return fmt::format("layout-{}.ld", layout); }

std::string layout_script(int layout) {
  constexpr std::string_view last_letters =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
  constexpr std::size_t group_count = 8;
  // The standard fixes this generator's numbers, so every machine links alike.
  std::mt19937 random(layout);
  const auto gap = [&](unsigned most) { return 16 * (1 + random() % (most / 16)); };
  std::vector<std::string> groups(group_count);
  for (const char letter : last_letters) groups[random() % group_count] += letter;

  std::string script = "SECTIONS { .text.placed : {\n";
  for (const std::string& letters : groups) {
    if (!letters.empty())
      script += fmt::format("  . += {}; *(SORT(.text.*[{}]))\n", gap(1024), letters);
  }
  script += "} } INSERT AFTER .text;\n";
  script += fmt::format(
      "SECTIONS {{ .rodata.placed : {{ BYTE(0); . += {}; *(.rodata SORT(.rodata.*)) }} }} INSERT "
      "AFTER .rodata;\n",
      gap(4096));
  script += fmt::format("SECTIONS {{ .data.gap : {{ BYTE(0); . += {}; }} }} INSERT BEFORE .data;\n",
                        gap(4096));
  return script;
}

}  // namespace pb
