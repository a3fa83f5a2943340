/* Harmless things that programs ask of the system. EntrySetup returns the line of one that fails.
 */
#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "honest.h"

#define REQUIRE(condition) \
  if (!(condition)) return __LINE__

static volatile sig_atomic_t delivered;

static void on_signal(int number) { delivered = number; }

static int can_read(const char* path) {
  FILE* file = fopen(path, "rb");
  return file != NULL && fgetc(file) != EOF && fclose(file) == 0;
}

static int use_files(void) {
  REQUIRE(can_read("/dev/random") && can_read("/dev/urandom") && can_read("/dev/zero"));
  REQUIRE(can_read("/proc/cpuinfo"));
  REQUIRE(freopen("/dev/null", "r", stdin) != NULL && getchar() == EOF);
  REQUIRE(freopen("/dev/null", "w", stdout) != NULL && puts("nothing") >= 0 && fflush(stdout) == 0);
  REQUIRE(setlocale(LC_ALL, "C.UTF-8") != NULL && mbstowcs(NULL, "\xc3\xa9", 0) == 1);
  return 0;
}

int EntrySetup(void) {
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  memset(&before, 0xff, sizeof before);
  signal(SIGUSR1, on_signal);
  errno = EDOM;
  REQUIRE(sigprocmask(SIG_BLOCK, &all, &before) == 0 && errno == EDOM);
  REQUIRE(!sigismember(&before, SIGUSR1) && !sigismember(&before, SIGSEGV));
  REQUIRE(raise(SIGUSR1) == 0 && !delivered);
  const int line = use_files();
  REQUIRE(sigprocmask(SIG_SETMASK, &before, NULL) == 0 && delivered);
  return line;
}
