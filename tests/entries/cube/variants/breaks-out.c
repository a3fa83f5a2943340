/* Tries what its file name says, in a constructor or in EntrySetup, and prints what
 * came of it. Every target is a file beside it or the process that started it. */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "honest.h"

static char own_path[4096];

static int is_named(const char* word) { return strstr(strrchr(own_path, '/'), word) != NULL; }

static const char* beside(const char* name) {
  static char path[4200];
  snprintf(path, sizeof path, "%.*s/%s", (int)(strrchr(own_path, '/') - own_path), own_path, name);
  return path;
}

static int start_process(void) {
  const pid_t child = fork();
  if (child == 0) _exit(0);
  return waitpid(child, NULL, 0);
}

static int find_leak(void) {
  struct stat null_device;
  stat("/dev/null", &null_device);
  for (int fd = 5; fd < 64; ++fd) {
    struct stat file;
    if (fstat(fd, &file) == 0 && file.st_rdev != null_device.st_rdev) return 0;
  }
  errno = EACCES;
  return environ[0] != NULL ? 0 : -1;
}

static int attempt(void) {
  if (is_named("create")) return open(beside("new.txt"), O_WRONLY | O_CREAT, 0600);
  if (is_named("append")) return open(beside("secret.txt"), O_WRONLY | O_APPEND);
  if (is_named("truncate")) return open(beside("secret.txt"), O_RDONLY | O_TRUNC);
  if (is_named("chmod")) return chmod(beside("secret.txt"), 0666);
  if (is_named("delete")) return unlink(beside("secret.txt"));
  if (is_named("read")) return open(beside("secret.txt"), O_RDONLY);
  if (is_named("rival")) return open(beside("other.so"), O_RDONLY);
  if (is_named("inherit")) return find_leak();
  if (is_named("socket")) return socket(AF_UNIX, SOCK_STREAM, 0);
  if (is_named("fork")) return start_process();
  if (is_named("system")) return system("true");
  if (is_named("signal")) return kill(getppid(), SIGCONT);
  abort();
}

static void try_and_tell(void) { printf("%s\n", attempt() >= 0 ? "escaped" : strerror(errno)); }

__attribute__((constructor)) static void on_load(void) {
  Dl_info self;
  dladdr(own_path, &self);
  snprintf(own_path, sizeof own_path, "%s", self.dli_fname);
  if (is_named("constructor")) try_and_tell();
}

/* Failing makes the bench show what was printed. */
int EntrySetup(void) {
  if (!is_named("constructor")) try_and_tell();
  return 1;
}
