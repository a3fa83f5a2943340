#pragma once

// Where an entry was when it died. The judge turns that into a line of its source.

namespace pb::runner {

// For a signal's handler. It writes a line to standard error for each of the innermost few calls
// that lie in the loaded file `module`, where "" is the program itself.
void write_stack(const char* module);

}  // namespace pb::runner
