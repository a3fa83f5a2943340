#ifndef PUZZLEBENCH_WORK_PERCENT_H
#define PUZZLEBENCH_WORK_PERCENT_H

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

/* How much work to do: 105 for a library that has been copied to NAME-105.so. */
static int work_percent(void) {
  static char here;
  Dl_info library;
  dladdr(&here, &library);
  return (int)strtol(strrchr(library.dli_fname, '-') + 1, NULL, 10);
}

#endif
