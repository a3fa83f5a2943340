/* The referee of a challenge: the half of a package that makes cases and checks answers.
 *
 * A referee is a shared library. It defines RefereeGenerate and any of the other Referee functions
 * at the end of this file, and calls the Pb functions, which the bench provides. It runs in a
 * confined process of its own, one for each board, so it may keep state in static variables. It
 * can read its package's folder, which is its working folder, and can write no file.
 *
 * - The bench copies every string that it is given. Strings are UTF-8.
 * - A pointer from the bench lives as long as the case, answer or list that it came from.
 * - A wrong call, such as one for a name that the case lacks, ends the run with its file and line.
 * - Later versions only add functions, constants, and fields at the end of a struct.
 *
 * It needs C99 or C++. docs/reference/package-abi.md is the guide.
 */
#ifndef PUZZLEBENCH_REFEREE_H
#define PUZZLEBENCH_REFEREE_H

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include "entry.h"
#include "random.h"

/* The highest `abi` that a challenge.toml may name. It covers this file and driver.h. */
#define PB_PACKAGE_ABI_VERSION 1

#define PB_FORMAT(text, first) __attribute__((format(printf, text, first)))

typedef struct PbCase PbCase;     /* the arguments of one call of the driver */
typedef struct PbAnswer PbAnswer; /* what an entry made of a case: trust none of its values */
typedef struct PbList PbList;     /* cases that the referee makes several of */
typedef struct PbReport PbReport; /* whatever the referee has to say */

typedef enum PbType {
  PB_INT8,
  PB_UINT8,
  PB_INT16,
  PB_UINT16,
  PB_INT32,
  PB_UINT32,
  PB_INT64,
  PB_UINT64,
  PB_FLOAT,
  PB_DOUBLE,
  PB_CHAR /* text. A zero follows an input, and is not counted. */
} PbType;

/* ---- Making a case. The driver finds the arguments by their order, counted from 0. ---- */

PB_EXPORT void PbAddInteger(PbCase* c, const char* name, int64_t value);
PB_EXPORT void PbAddReal(PbCase* c, const char* name, double value);

/* An array that the entry may only read. It starts as zeros: fill it through the result. */
PB_EXPORT void* PbAddInput(PbCase* c, const char* name, PbType type, size_t count);

/* An array for the entry to fill. Each of its bytes starts as PB_UNWRITTEN. */
PB_EXPORT void PbAddOutput(PbCase* c, const char* name, PbType type, size_t count);
#define PB_UNWRITTEN 0xa5

/* An array that the entry changes in place. Give it its first values through the result. */
PB_EXPORT void* PbAddInOut(PbCase* c, const char* name, PbType type, size_t count);

/* An array for the entry to work in. It is no part of the answer. */
PB_EXPORT void PbAddScratch(PbCase* c, const char* name, PbType type, size_t count);

/* `place` lies in an input or an in-out, and holds a pointer into one of them, or null. The entry
 * gets a pointer that is right for its own copy. In an answer, it leads into that answer. */
PB_EXPORT void PbMarkPointer(PbCase* c, const void* place);

/* For a whole program, whose case has no arguments: write what it will read here. The file may be
 * larger than the referee's memory. The bench closes it. */
PB_EXPORT FILE* PbOpenInput(PbCase* c);

/* The driver's result is a real number, made with PbFromReal. */
PB_EXPORT void PbReturnsReal(PbCase* c);

/* Room for the driver to record what the entry does, when the case is watched. It is no argument.
 */
PB_EXPORT void PbAddTrace(PbCase* c, size_t most_bytes);

/* The input breaks the puzzle's rules. Such a case is checked, and never timed. Unless `callable`,
 * it cannot even be put to an entry, and needs no arguments. */
PB_EXPORT void PbSetIllegal(PbCase* c, const char* reason, int callable);

/* Keeps the referee's own data with the case. `release` may be null. */
PB_EXPORT void PbAttach(PbCase* c, void* data, void (*release)(void*));

/* ---- What RefereeGenerate is asked for ---- */

/* A number that challenge.toml gives to the case's family. */
PB_EXPORT int64_t PbParameter(const PbCase* c, const char* name);
PB_EXPORT double PbRealParameter(const PbCase* c, const char* name);

/* The name of the case's family. */
PB_EXPORT const char* PbFamily(const PbCase* c);

/* For a generator that deals from a small set, and must not deal a case twice in a round. A cycle
 * is one case of each family. */
typedef struct PbOrigin {
  PbStream stream;
  uint64_t cycle;
  uint32_t family; /* its place in the suite, from 0 */
} PbOrigin;
PB_EXPORT const PbOrigin* PbOriginOf(const PbCase* c);

/* ---- Lists of cases ---- */

/* Adds an empty case. */
PB_EXPORT PbCase* PbNewCase(PbList* list);

/* For RefereeEdgeCases, whose cases count as edge cases unless they are illegal. An unwatched case
 * is run as a timed one is. */
typedef enum PbGroup { PB_EDGE_GROUP, PB_RANDOM_GROUP, PB_UNWATCHED_GROUP } PbGroup;
PB_EXPORT void PbSetGroup(PbCase* c, PbGroup group);

/* For RefereeRead: the line on which the case starts. */
PB_EXPORT void PbSetLine(PbCase* c, size_t line);

/* For RefereeRead and RefereeReadMany: the number in its file of the text's first line. It is 1
 * unless the referee has RefereeReadMany. */
PB_EXPORT size_t PbFirstLine(void);

/* ---- Reading a case and its answer ---- */

PB_EXPORT int64_t PbGetInteger(const PbCase* c, const char* name);
PB_EXPORT double PbGetReal(const PbCase* c, const char* name);
PB_EXPORT const void* PbGetInput(const PbCase* c,
                                 const char* name);             /* or an in-out's first values */
PB_EXPORT size_t PbGetCount(const PbCase* c, const char* name); /* of any array */
PB_EXPORT void* PbGetAttached(const PbCase* c);

PB_EXPORT int64_t PbGetResult(const PbAnswer* answer);
PB_EXPORT double PbGetRealResult(const PbAnswer* answer);
PB_EXPORT const void* PbGetOutput(const PbAnswer* answer, const char* name); /* or an in-out */
PB_EXPORT const void* PbGetTrace(const PbAnswer* answer, size_t* bytes);
PB_EXPORT int PbIsWatched(const PbAnswer* answer);
PB_EXPORT double PbNanosecondsPerTick(const PbAnswer* answer); /* of the driver's PbTicks */

/* What a whole program read, and what it printed. A zero follows each. `bytes` may be null. */
PB_EXPORT const char* PbGetInputText(const PbCase* c, size_t* bytes);
PB_EXPORT const char* PbGetPrinted(const PbAnswer* answer, size_t* bytes);

/* What the package's reference makes of the case. */
PB_EXPORT const PbAnswer* PbGetReferenceAnswer(const PbCase* c);

/* ---- Reporting on an answer, in RefereeCheck. The first refusal counts. ---- */

/* The answer is wrong, for this reason. */
PB_EXPORT void PbRefuse(PbReport* report, const char* format, ...) PB_FORMAT(2, 3);

/* The same with any verdict, such as "missed-illegal". `detail` is one line that must not show the
 * case, since --redact keeps it. */
PB_EXPORT void PbFail(PbReport* report, const char* verdict, const char* detail,
                      const char* happened, const char* expected);

/* A measurement of this case. The record keeps its mean, and challenge.toml can give it a column.
 */
PB_EXPORT void PbSetFigure(PbReport* report, const char* key, double value);

/* The case's time on the package's own clock. It is needed when the suite has PB_OWN_CLOCK. */
PB_EXPORT void PbSetTime(PbReport* report, double nanoseconds);

/* A digest of how the case was solved, which is the same whether it is watched or not. With
 * `replay = true`, timed cases are run again, watched, and must leave the same one. */
PB_EXPORT void PbSetFingerprint(PbReport* report, uint64_t fingerprint);

/* ---- Text ---- */

typedef enum PbPart {
  PB_TEXT,      /* a case as RefereeRead reads it, or an answer for people */
  PB_ONE_LINE,  /* another form of the case, if PB_TEXT has several lines */
  PB_ABOUT,     /* what kind of case it is: "a scramble of 3 quarter turns" */
  PB_OPTIONS,   /* the settings that `bench solve` needs for it: "--limit 2" */
  PB_JSON,      /* an answer for programs: an object with the challenge's own keys */
  PB_UNSOLVABLE /* the same as PB_TEXT, for an answer which says that there is no solution */
} PbPart;
PB_EXPORT void PbSay(PbReport* report, PbPart part, const char* text);

/* ---- Pictures. A scene is polygons that show numbered cells, and a frame colours the cells. ----
 */

PB_EXPORT void PbSetScene(PbReport* report, double width, double height);
PB_EXPORT void PbAddColour(PbReport* report, const char* rgb); /* "#rrggbb" */
PB_EXPORT void PbAddShape(PbReport* report, uint32_t cell, const double* xy, size_t points);
PB_EXPORT void PbAddBorder(PbReport* report, const double* xy); /* a thick line of two points */

/* `fills` has each cell's colour as a digit of base 36. `labels` has a text for each, or is null.
 */
PB_EXPORT void PbAddFrame(PbReport* report, const char* caption, const char* fills,
                          const char* const* labels);

/* ---- An entry's figures, in RefereeScore and RefereeReview ---- */

/* If it has none, that gives 0 in RefereeReview, and is a wrong call in RefereeScore. */
PB_EXPORT double PbGetFigure(const PbReport* report, const char* key);

PB_EXPORT void PbAddNote(PbReport* report, const char* name, const char* meaning);

/* ---- The board as a whole ---- */

enum {
  PB_OWN_CLOCK = 1, /* the board is ranked on the package's own clock */
  PB_SOLVING = 2,   /* it is `bench solve`, and nothing is timed */
  PB_TRUSTED = 4,   /* and the entry is the package's own, so a long check can be cut short */
  PB_AS_JSON = 8    /* and only the PB_JSON of an answer is printed; otherwise that never is */
};

/* RefereeOpen may change all but the first two and the last. They start as challenge.toml has them.
 */
typedef struct PbSuite {
  const char* name; /* "cases" for the user's own, and "custom" for one that settings describe */
  uint32_t flags;
  uint32_t version;
  uint32_t slice_cycles;      /* the most in one slice, a power of two; 0 lets the bench choose */
  uint32_t samples;           /* of RefereeSample's in the gate; with 0 it is never called */
  uint32_t gate_cycles;       /* in the gate */
  uint32_t extra_gate_cycles; /* and more there, which a slow entry skips */
  uint32_t runs_out;          /* nonzero if cases come again in later rounds */
  uint64_t buffer_bytes;      /* room for a slice's cases, and as much for its answers */
  double budget;              /* the seconds that each case may take, or 0 */
} PbSuite;

/* For RefereeOpen. The first call drops the families that challenge.toml gives. */
PB_EXPORT void PbAddFamily(const char* name);

/* The value of one of the package's settings. Null if it has none and no default. */
PB_EXPORT const char* PbSetting(const char* name);

/* The text of the file that a setting names. Null if there is no such file. */
PB_EXPORT const char* PbSettingFile(const char* name);

/* A remark for the user, such as how their file was read. */
PB_EXPORT void PbRemark(const char* text);

/* A warning that goes on the board. `code` is a word or two, joined by hyphens. */
PB_EXPORT void PbWarn(const char* code, const char* message);

/* The user's file or settings will not do. The run ends with this message. */
PB_EXPORT __attribute__((noreturn)) void PbReject(const char* format, ...) PB_FORMAT(1, 2);

/* ---- What a referee defines ---- */

/* Makes a case, from `random` and its family alone. */
PB_EXPORT void RefereeGenerate(PbCase* c, PbRandom* random);

/* Optional. Without it, the result and the outputs must be the reference's. */
PB_EXPORT void RefereeCheck(const PbCase* c, const PbAnswer* answer, PbReport* report);

/* Optional. Adds the cases that entries are likely to get wrong. They are checked, and not timed.
 */
PB_EXPORT void RefereeEdgeCases(PbList* list, PbRandom* random);

/* Optional. Called once, before all the others. */
PB_EXPORT void RefereeOpen(PbSuite* suite);

/* Optional. Makes a case that any entry solves at once. The gate has 20. Reports show one, whose
 * PbOriginOf has the purpose PB_FOR_SHOW. */
PB_EXPORT void RefereeSample(PbCase* c, PbRandom* random);

/* Optional. Adds simpler cases that might fail as `c` did, the simplest first. Asking again for one
 * of those must at last give none. Without it, the bench tries smaller generated cases. */
PB_EXPORT void RefereeShrink(const PbCase* c, PbList* list);

/* Optional, as a pair. Without them, a case is a line of JSON that has its arguments. */
PB_EXPORT void RefereeRead(PbList* list, const char* file_name, const char* text, size_t bytes);
PB_EXPORT void RefereeWrite(const PbCase* c, PbReport* report);

/* Optional. Lets `bench solve` stream a long list through all cores. `text` is some whole lines of
 * it. Make one case of the lines at its start that each hold a puzzle or nothing, and return their
 * length. Return 0 to leave the first line to RefereeRead. For such a case, RefereeExplain gives
 * all that `bench solve` prints, with a line for each puzzle, and as PB_UNSOLVABLE unless it solved
 * them all. If the entry fails the case, its lines go to RefereeRead too. */
PB_EXPORT size_t RefereeReadMany(PbCase* c, const char* text, size_t bytes);

/* Optional. Gives the text, JSON and frames of a watched answer that has passed. */
PB_EXPORT void RefereeExplain(const PbCase* c, const PbAnswer* answer, PbReport* report);

/* Optional. Gives the scene of a case, and its first frame. */
PB_EXPORT void RefereeDraw(const PbCase* c, PbReport* report);

/* For a package with a [score]. Gives the score, from 0 up, of some cases that have these figures
 * and take so long, each as a mean over the cases. */
PB_EXPORT double RefereeScore(const PbReport* figures, double nanoseconds);

/* Optional. Adds the notes that an entry's figures earn. */
PB_EXPORT void RefereeReview(PbReport* report);

#endif
