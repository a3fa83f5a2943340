#include "support/interrupt.hpp"

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>

namespace pb {
namespace {

volatile std::sig_atomic_t received = 0;

}  // namespace

void catch_interrupts() {
  struct sigaction action {};
  action.sa_handler = [](int signal) { received = signal; };
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction before {};
    sigaction(signal, nullptr, &before);
    // nohup ignores SIGHUP on purpose.
    if (signal != SIGHUP || before.sa_handler != SIG_IGN) sigaction(signal, &action, nullptr);
  }
}

void throw_if_interrupted() {
  if (received != 0) throw Interrupted{received};
}

void die_of(Interrupted interruption) {
  std::fflush(nullptr);
  std::signal(interruption.signal, SIG_DFL);
  std::raise(interruption.signal);
  std::_Exit(128 + interruption.signal);
}

}  // namespace pb
