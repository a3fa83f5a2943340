#include "harness/course.hpp"
#include "similarity/likeness.hpp"

namespace pb::test {
namespace {

const std::string sum_function = R"(
static long sum_odd(const int* values, int count) {
  long total = 0;
  for (int i = 0; i < count; i += 2) { if (values[i] % 2 != 0) total += values[i] * 3 - i; }
  return total > 100 ? total / 2 : total;
})";

const std::string sort_function = R"(
static void sort(int* items, int size) {
  for (int end = size - 1; end > 0; --end)
    for (int at = 0; at < end; ++at)
      if (items[at] > items[at + 1]) { int kept = items[at]; items[at] = items[at + 1]; items[at + 1] = kept; }
})";

const std::string disguised = R"(// My own work.
void order(int *v, int n)
{
    for (int a = n - 1; a > 0; --a) {
        for (int b = 0; b < a; ++b) {
            if (v[b] > v[b + 1]) {
                const int t = v[b]; /* swap */
                v[b] = v[b + 1];
                v[b + 1] = t;
            }
        }
    }
}
long f(int *p, int m) { long r = 0; for (int k = 0; k < m; k += 2) if (p[k] % 2 != 0) r += p[k] * 3 - k;
return r > 100 ? r / 2 : r; }
)";

TEST(Likeness, SeesThroughNamesLayoutAndOrder) {
  const std::vector<Specimen> all{{"ann", {{"a.c", sum_function + sort_function}}, "1"},
                                  {"bo", {{"b.c", disguised}}, "2"},
                                  {"cy", {{"c.c", science()}}, "3"}};
  const Likenesses found = likenesses_among(all, {});
  ASSERT_EQ(found.pairs.size(), 1U);
  EXPECT_THAT((Words{found.pairs[0].one->name, found.pairs[0].other->name}),
              testing::UnorderedElementsAre("ann", "bo"));
  EXPECT_GT(found.pairs[0].share, 0.9);
}

TEST(Likeness, TheStartersCodeCountsForNothing) {
  const std::vector<Specimen> all{{"ann", {{"a.c", science() + sum_function}}, "1"},
                                  {"bo", {{"b.c", science() + sort_function}}, "2"},
                                  {"cy", {{"c.c", science()}}, "3"},
                                  {"dee", {{"c.c", science()}}, "3"}};
  EXPECT_THAT(likenesses_among(all, {}).pairs, Not(IsEmpty()));
  EXPECT_THAT(likenesses_among(all, std::vector<FileTexts>{{{"entry.c", science()}}}).pairs,
              IsEmpty());
}

using SimilarityReport = CourseTest;

TEST_F(SimilarityReport, ShowsCodeAsTextAndTheSameBinaryAndIsForTheTeacherOnly) {
  write_all("class", {{"ann.c", science("", sum_function + sort_function)},
                      {"<b>bo.c", science("", "// <script>\n" + disguised)}});
  for (const char* name : {"class/cy.so", "class/dee.so"})
    scratch.copy(builtin("wonders-recursion"), name);
  const Judged run = check(
      scratch.path("class"),
      {"--report", "similarity=" + scratch.path("alike.html"), "--feedback", scratch.path("back")});
  EXPECT_THAT(run.err, HasSubstr("identical files: cy, dee"));
  const std::string page = read(scratch.path("alike.html"));
  for (const char* wanted : {"&lt;b&gt;bo", "&lt;script&gt;", "sum_odd", "dee"})
    EXPECT_THAT(page, HasSubstr(wanted));
  EXPECT_THAT(page, Not(HasSubstr("<script>")));
  EXPECT_THAT(read(scratch.path("back/cy.txt")), Not(HasSubstr("dee")));
}

}  // namespace
}  // namespace pb::test
