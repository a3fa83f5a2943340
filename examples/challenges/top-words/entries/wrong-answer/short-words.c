/* It has room for words of 63 letters, and for a few thousand of them. */

#include <stdio.h>
#include <string.h>

static char words[4096][64];
static long counts[4096];

int main(void) {
  int known = 0;
  while (known < 4095 && scanf("%*[^a-z]") != EOF && scanf("%63[a-z]", words[known]) == 1) {
    int at = 0;
    while (strcmp(words[at], words[known]) != 0) ++at;
    ++counts[at];
    known += at == known;
  }
  for (int line = 0; line < 100 && line < known; ++line) {
    int best = 0;
    for (int i = 1; i < known; ++i) {
      if (counts[i] > counts[best] ||
          (counts[i] == counts[best] && strcmp(words[i], words[best]) < 0))
        best = i;
    }
    printf("%ld %s\n", counts[best], words[best]);
    counts[best] = 0;
  }
  return 0;
}
