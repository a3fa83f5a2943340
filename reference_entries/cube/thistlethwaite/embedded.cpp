#include "embedded.hpp"

asm(".pushsection .rodata\n"
    ".balign 4096\n"
    ".globl embedded_tables, embedded_tables_size\n"
    ".hidden embedded_tables, embedded_tables_size\n"
    "embedded_tables:\n"
    ".incbin \"" TABLES_FILE
    "\"\n"
    "1: .balign 4\n"
    "embedded_tables_size: .long 1b - embedded_tables\n"
    ".popsection\n");

extern "C" [[gnu::visibility("hidden")]] const std::uint32_t embedded_tables_size;

namespace cubies {

void page_in_tables() {
  constexpr std::uint32_t page_size = 4096;
  const volatile std::uint8_t* const bytes = embedded_tables;
  for (std::uint32_t i = 0; i < embedded_tables_size; i += page_size) static_cast<void>(bytes[i]);
}

}  // namespace cubies
