#include "tables.hpp"

// The assembler takes in the generator's file as it is, so the tables need no source form.
asm(".pushsection .rodata\n"
    ".balign 64\n"
    ".globl chain_tables\n"
    ".hidden chain_tables\n"
    "chain_tables:\n"
    ".incbin \"" TABLES_FILE
    "\"\n"
    ".popsection\n");

namespace chain {

void page_in_tables() {
  const volatile char* const bytes = reinterpret_cast<const char*>(&chain_tables);
  for (std::size_t i = 0; i < sizeof(Tables); i += sizeof(Step)) static_cast<void>(bytes[i]);
}

}  // namespace chain
