#pragma once

// Ctrl-C as an exception, so that destructors end the runners and finished work can be saved.

namespace pb {

// Not a std::exception: nothing should mistake it for an error and carry on.
struct Interrupted {
  int signal;
};

// From now on SIGINT, SIGTERM and SIGHUP break off blocking calls and make the next
// `throw_if_interrupted` throw.
void catch_interrupts();

void throw_if_interrupted();

// Dies of the signal, which is how a shell learns that it should stop its script too.
[[noreturn]] void die_of(Interrupted interruption);

}  // namespace pb
