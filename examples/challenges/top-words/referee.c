#include <puzzlebench/referee.h>
#include <stdlib.h>
#include <string.h>

enum { VOCABULARY = 1 << 16, LONGEST = 14 };

static void random_letters(char* to, size_t count, PbRandom* random) {
  for (size_t i = 0; i < count; ++i) to[i] = (char)('a' + PbBelow(random, 26));
}

/* Exactly so many bytes. As in real text, the nth commonest word comes about 1/n as often. */
static void write_prose(FILE* text, PbRandom* random, int64_t bytes) {
  static struct {
    char letters[LONGEST + 1];
    unsigned char length;
  } words[VOCABULARY];
  for (int i = 0; i < VOCABULARY; ++i) {
    words[i].length = (unsigned char)PbBetween(random, 1, i < 256 ? 6 : LONGEST);
    random_letters(words[i].letters, words[i].length, random);
  }
  char chunk[4096];
  while (bytes > 0) {
    int64_t used = 0;
    while (used < (int64_t)sizeof chunk - 16) {
      const uint32_t bits = PbRandom32(random);
      const uint32_t word = (bits & 0xffff) >> (bits >> 16 & 15);
      memcpy(chunk + used, words[word].letters, LONGEST);
      used += words[word].length;
      chunk[used++] = "        \n,.-7Q`{"[bits >> 28];
    }
    bytes -= (int64_t)fwrite(chunk, 1, used < bytes ? used : bytes, text);
  }
}

void RefereeGenerate(PbCase* c, PbRandom* random) {
  write_prose(PbOpenInput(c), random, 1000000 * atoll(PbSetting("megabytes")));
}

/* Words that differ in one letter, so a part of one cannot stand for the whole. */
static void write_lookalikes(FILE* text, PbRandom* random, size_t length) {
  char* word = calloc(length + 1, 1);
  random_letters(word, length, random);
  const size_t places[] = {0, length / 3, length / 2, length - 2, length - 1};
  for (int i = 0; i < 5; ++i) {
    word[places[i]] = word[places[i]] == 'z' ? 'a' : 'z';
    for (int copies = 0; copies <= i; ++copies) fprintf(text, "%s\n", word);
  }
  free(word);
}

/* The Thue-Morse word and its opposite have equal polynomial hashes of 64 bits, for any odd factor.
 * Anagrams have equal sums. */
static void write_known_collisions(FILE* text) {
  for (int opposite = 0; opposite < 2; ++opposite) {
    for (unsigned i = 0; i < 2048; ++i) fputc("ab"[__builtin_parity(i) ^ opposite], text);
    fputs(" stone notes tones onset\n", text);
  }
}

/* Among so many words, some pairs share any hash of 32 bits. Taken for one, they come first. */
static void write_many_words(FILE* text, PbRandom* random) {
  char word[13] = "";
  for (int i = 0; i < 400000; ++i) {
    random_letters(word, 12, random);
    fprintf(text, "%s ", word);
  }
}

void RefereeEdgeCases(PbList* list, PbRandom* random) {
  const char* texts[] = {
      "", "\n", "a", "b a b", "ABC 123\n", "to be\r\nor\tnot toBe, to`be{", "ab a abc"};
  for (size_t i = 0; i < sizeof texts / sizeof *texts; ++i)
    fputs(texts[i], PbOpenInput(PbNewCase(list)));
  const size_t lengths[] = {9, 17, 33, 65, 300, 70000};
  for (int i = 0; i < 6; ++i) write_lookalikes(PbOpenInput(PbNewCase(list)), random, lengths[i]);
  write_known_collisions(PbOpenInput(PbNewCase(list)));
  write_many_words(PbOpenInput(PbNewCase(list)), random);

  /* These end with a page, and in a word. The commonest word is in the second half alone. */
  for (int64_t bytes = 4096; bytes <= 1 << 20; bytes *= 16) {
    FILE* text = PbOpenInput(PbNewCase(list));
    write_prose(text, random, bytes / 2);
    for (int64_t left = bytes / 2; left > 0; left -= 4) fputs(" end", text);
  }
}
