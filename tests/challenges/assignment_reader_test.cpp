// Tables of pay as people type and save them, and their answers.

#include <algorithm>
#include <numeric>
#include <optional>

#include "challenges/assignment/referee/problem.hpp"
#include "harness/challenges.hpp"
#include "harness/property.hpp"

namespace pb::test {
namespace assignment_reader_test {

using Pairs = std::vector<std::pair<std::string, std::string>>;

std::string answer(const std::string& table) {
  const Finished run = bench({"solve", "--challenge", "assignment", "-"}, table);
  return run.status == 2 ? run.err : run.out;
}

void expect_forms(const std::string& clean, const Words& forms) {
  for (const std::string& form : forms) {
    EXPECT_EQ(refusal_of("assignment", form), "read as " + clean) << form;
  }
}

void expect_totals(const Pairs& tables) {
  for (const auto& [table, total] : tables) {
    EXPECT_THAT(answer(table), testing::StartsWith(total + "\n")) << table;
  }
}

TEST(AssignmentReader, TakesEveryForm) {
  expect_forms("1000 1250 / 120000 500",
               {"10 12.50\n1200 5",
                "10 12,50\n1200 5",
                "10,12.50\n\n\"1,200\",5\n,\n",
                ",Job #1,\"Weld, cut\"\nSam,$10,$12.50\nJoe 2,\"$1,200\",$5 # cheap\n",
                "Pay in May;;\n;;\nName;A;B\nSam;10 €;12,50 €\nJoe;1.200 €;5 €\n",
                "\tA\tB\nSam\t10\t12,50\nJoe\t1\u00a0200\t5\n",
                "A B\nSam 10 12.50\nJoe 1,200 5",
                ",1,2\n1,10,12.50\n2,1200,5",
                "Worker,1,2\nSam,10,12.50\nJoe,1200,5",
                "A,B\n10,12.50\n1200,5",
                "Worker,A,B\n205,10,12.50\n101,1200,5",
                "A B\n1 10 12.50\n2 1200 5",
                "#,A,B\n7,10,12.50\n9,1200,5",
                "#1 10 12.50\n#-- a comment\n#2 1200 5",
                "Name,A,B,Notes\nSam,10,12.50,new\nJoe,1200,5,",
                "Name,A,B\nS &amp; M,10,12.50\nJoe,1200,5",
                "A,B,Name\n10,12.50,Sam\n1200,5,Joe",
                "A,B,Name\n10,12.50,Sam\n1200,5,Joe\n1210,17.50,Total",
                "10,Sam,12.50\n1200,Joe,5",
                "ID,Name,A,B\n7,Sam,10,12.50\n9,Joe,1200,5",
                ",,A,B,\n,Sam,10,12.50,\n,Joe,1200,5,",
                ",A,B,Total\nSam,10,12.50,22.50\nJoe,1200,5,1205\nTotal,1210,17.50,1227.50",
                "[[10, 12.50],\n [1200, 5]]",
                "[[  10.   12.50]\n [1200.    5. ]]",
                "1e1 +12.50 / 1.2E+3 5"});
  expect_forms("125 3 / 40 50",
               {"1.250E+01,3.000E-01\n4.000E+00,5.000E+00", "1,250E+01;3,000E-01\n4;5",
                "1.250000000000000000e+01 2.999999999999999889e-01\n4.000000000000000000e+00 5"});
  expect_forms("1 2 3 / 0 0 0 / 0 0 0\n4 5 6 / 0 0 0 / 0 0 0", {"1 2 3\n---\n4 5 6"});
  expect_forms("1 2 / 3 4", {"---\n1 2\n---\n3 4\n---", "A B\n---\n1 2\n---\n3 4"});
  expect_forms("1200 3 / 4 5", {"1,200\t3\n4\t5", "1,200;3\n4;5"});
  expect_forms("1 2 / 3 4\n5 6 / 7 8\n9",
               {"1 2\n3 4\n\n5 6\n7 8\n---\n9", "1 2 / 3 4\n5 6 / 7 8\n9",
                "1 2\n\n3 4\n\n\n5 6\n\n7 8\n\n\n9", "1,2\n3,4\n,\n5,6\n7,8\n,\n9,"});
}

TEST(AssignmentReader, RefusesWithTheLineAndTheCause) {
  const Pairs cases{
      {"nan 1\n2 3", "f:1: 'nan' is not an amount"},
      {"nan,1\n2,3", "f:1: 'nan' is not an amount"},
      {"nan,nan\n2,3", "f:1: 'nan' is not an amount"},
      {"nan,1\nnan,3", "f:1: 'nan' is not an amount"},
      {"#DIV/0!,1\n2,3\n4,5", "f:1: '#DIV/0!' is not an amount"},
      {",A,B\nSam,x,y\nJoe,1,2", "f:2: 'x' is not an amount"},
      {"Name,A,B\nSam,x,2\nJoe,-,2", "f:2: 'x' is not an amount"},
      {"Find the maximum\n1 5\n4 2", "f:1: this title may ask for the greatest total"},
      {"x 1\n2 3", "f:1: 'x' is not an amount"},
      {"x,1,2\nx,3,4", "f:1: 'x' is not an amount"},
      {"5 km,1\n6 km,2", "f:1: '5 km' is not an amount"},
      {"1;2;3\n4;n/a;6\n7;8;9", "f:2: 'n/a' is not an amount"},
      {"1,2,3\na,b,c\n7,8,9", "f:2: 'a' is not an amount"},
      {"a,b,c,1\n1,2,3,4\n5,6,7,8",
       "f:1: this row seems to name the jobs, but '1' looks like an amount of pay"},
      {",A,B\nSam,1,200,3\nJoe,4,5", "f:3: this row has 3 cells"},
      {",A,B\n,USD,USD\nSam,1,2\nJoe,3,4", "f:2: this row seems to name the jobs"},
      {",A,B\nSam,1,2\nJoe,3,4\n,4,6", "f:4: this row has no worker's name"},
      {"worker,job,pay\nSam,A,1\nSam,B,2\nJoe,A,3", "f:1: this looks like a list of pairs"},
      {"Sam,1,2\nJoe,3,4\nAl,5,6", "f:1: this row could be pay, or the numbers of the jobs"},
      {"0,1\n5,6\n7,8", "f:1: this row could be pay, or the numbers of the jobs"},
      {"Kraft,A,B\n1,5,6\n2,7,8", "f:1: the column 'Kraft' could be pay"},
      {",205,101\n9,5,6\n7,7,8", "f:1: the first cell could be a forbidden pair"},
      {"1 2 3\n4 5 6\n\n7 8 9\n1 2 3", "f:4: this row could start another table"},
      {"-inf 1\n2 3", "f:1: '-inf' would be better than any pay"},
      {"maximise\ninf 1\n2 3", "f:2: 'inf' would be better than any pay"},
      {"1 2\n3 4\nmaximise",
       "f:3: a line that says maximise or minimise must come before its table"},
      {"$1;2\n3;€4", "f:2: '€4' has a different unit"},
      {"1.5;2\n3;4,5", "f:2: '4,5' has a different decimal mark"},
      {"1 x / 2 3", "f:1: 'x' is not an amount"},
      {"1.200;2\n3;4", "f:1: '1.200' is ambiguous"},
      {"0.5;2\n3;1e308", "f:2: '1e308' takes the table past the limit of 30 digits"}};
  for (const auto& [text, message] : cases) {
    EXPECT_THAT(refusal_of("assignment", text), testing::StartsWith(message)) << text;
  }
}

TEST(AssignmentReader, RefusesTablesPastItsLimits) {
  std::string column;
  for (int i = 0; i < 3000; ++i) column += "7\n";
  EXPECT_THAT(refusal_of("assignment", column + "7"), HasSubstr("past the limit of 3000 workers"));
  std::string columns;
  for (int i = 0; i < 5; ++i) columns += column + "---\n";
  EXPECT_THAT(refusal_of("assignment", columns), HasSubstr("past the limit of 40,000,000 cells"));
}

TEST(Assignment, SolveAnswersInTheUsersNamesAndUnit) {
  const std::string table = ",Welding,Carpentry\nSam,$10,$15\nJoe,$12,$5.50\n";
  EXPECT_EQ(answer(table), "total $15.50\n  Sam: Welding, $10.00\n  Joe: Carpentry, $5.50\n");
  EXPECT_EQ(solved_one("assignment", table), Json::parse(R"({"status": "solved", "total": 15.5,
      "jobs": [0, 1], "names": [["Sam", "Welding"], ["Joe", "Carpentry"]], "line": 1})"));
  EXPECT_EQ(solved_one("assignment", ";A;B\nSam;1;2\nJoe;-0,50 €;3")["reason"],
            "the pay of Joe for A is -0,50 €");
}

TEST(Assignment, AForbiddenPairIsNeverChosen) {
  expect_totals({{"inf,2\n3,1", "total 5"},
                 {",2\n3,1", "total 5"},
                 {"\t2\n3\t", "total 5"},
                 {"Inf 2 / 3 1", "total 5"},
                 {"1,2\n3,", "total 5"},
                 {",2,3\n4,,6\n7,8,", "total 15"},
                 {",A,B\nSam,∞,2\nJoe,3,1", "total 5"},
                 {",A,B\nAl,,\nSam,,2\nJoe,3,1", "total 5"},
                 {"0,2000000000\n2000000000,inf", "total 4000000000"}});
  const std::string reason =
      "too many pairs are forbidden: only 1 of the 2 pairs needed can be made";
  for (const char* table : {"inf 1\ninf 2", ",A,B\nSam,1,\nJoe,2,", ",A,B\nSam,1,2\nJoe,,"}) {
    EXPECT_EQ(solved_one("assignment", table),
              Json({{"status", "unsolvable"}, {"reason", reason}, {"line", 1}}));
  }
}

TEST(Assignment, TheSpareWorkersOrJobsAreLeftOver) {
  const std::string tall = "A,B,Name\n4,2,Sam\n9,9,Joe\n1,3,Al\n";
  EXPECT_EQ(answer(tall), "total 3\n  Sam: B, 2\n  Joe: no job\n  Al: A, 1\n");
  EXPECT_EQ(solved_one("assignment", tall)["jobs"], Json({1, nullptr, 0}));
  EXPECT_EQ(answer(",A,B,C\nSam,4,2,3\nJoe,9,1,9\n"),
            "total 4\n  Sam: C, 3\n  Joe: B, 1\n  no worker: A\n");
  expect_totals({{"1 2 3\n4 5 6", "total 6"}, {"1 2\n3 4\n5 6", "total 5"}, {"7,3,5", "total 3"}});
}

TEST(Assignment, AWordAboveTheTableAsksForTheGreatestTotal) {
  expect_totals({{"maximise\n1 5\n4 2", "greatest total 9"},
                 {"Max\n1,5\n4,2", "greatest total 9"},
                 {"Maximize profit\n1 5\n4 2", "greatest total 9"},
                 {"maximize,A,B\nSam,1,5\nJoe,4,2", "greatest total 9"},
                 {"maximise\n-1 -inf\n4 -2", "greatest total -3"},
                 {"Max's team\n,A,B\nMax,1,5\nJoe,4,2", "total 3"}});
  const std::vector<Json> three =
      solved("assignment", "maximise\n1 5\n4 2\n---\n1 5\n4 2\n\nminimise\n1 5\n4 2");
  EXPECT_EQ(Json({three.at(0)["total"], three.at(1)["total"], three.at(2)["total"]}),
            Json({9, 9, 3}));
}

TEST(Assignment, TheTotalIsExactPastThirtyTwoBits) {
  expect_totals({{"0.3166,1000000\n1000000,2", "total 2.3166"},
                 {"0.3167,0.3166,1e9\n0.3166,0.3167,1e9\n1e9,1e9,1", "total 1.6332"},
                 {"0.3166,0.3167,1e9\n0.3167,0.3166,1e9\n1e9,1e9,1", "total 1.6332"},
                 {"1e20 1e20\n1 2", "total 100000000000000000001"}});
}

TEST(AssignmentProperty, AnyProblemGetsTheTotalThatTryingEveryOrderGives) {
  using namespace assignment;
  check_property([](std::uint64_t seed) {
    Random random({seed});
    Problem problem{1 + random.below(5), 1 + random.below(5), {}, random.below(2) == 0};
    const Wide large = random.below(2) == 0 ? 10 : Wide{1} << 70;
    for (std::size_t i = 0; i < problem.workers * problem.jobs; ++i) {
      problem.pay.push_back(random.below(4) == 0 ? forbidden
                                                 : large * random.below(2) + random.below(10));
    }
    std::vector<std::size_t> order(std::max(problem.workers, problem.jobs));
    std::iota(order.begin(), order.end(), 0U);
    std::optional<Wide> best;
    do {
      Wide total = 0;
      for (std::size_t worker = 0; worker < problem.workers; ++worker) {
        if (order[worker] < problem.jobs) total += problem.at(worker, order[worker]);
      }
      if (total < forbidden && (!best || (problem.maximise ? total > *best : total < *best))) {
        best = total;
      }
    } while (std::next_permutation(order.begin(), order.end()));

    const PayTable table = problem.for_entry();
    const std::vector<Wide> pay(table.pay.begin(), table.pay.end());
    const Solution solution =
        problem.described(problem.exact_jobs(cheapest_jobs(table.workers, pay)));
    RC_ASSERT(solution.exists == best.has_value());
    if (best) RC_ASSERT(solution.json.starts_with("{\"total\":" + problem.unit.json(*best) + ","));
  });
}

}  // namespace assignment_reader_test
}  // namespace pb::test
