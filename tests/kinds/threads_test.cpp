#include <thread>

#include "harness/examples.hpp"

namespace pb::test {
namespace {

class Distances : public ExampleTest {
 protected:
  Distances() : ExampleTest("distances") {}

  void SetUp() override {
    if (std::thread::hardware_concurrency() < 2) GTEST_SKIP() << "this needs two cores";
  }

  void make_small() const {
    edit("challenge.toml", "n = 500, dim = 60", "n = 30, dim = 6");
    edit("challenge.toml", "n = 150, dim = 700", "n = 10, dim = 70");
  }

  // `body` is that of the function. It may call `row(i)`, which writes one row.
  [[nodiscard]] std::string entry(const std::string& name, const std::string& body) const {
    return scratch.write(name + ".cpp", R"(#include <math.h>
#include <omp.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>
#include <thread>
void distances(int n, int dim, const float* p, float* out) {
  auto row = [=](int i) {
    for (int j = 0; j < n; ++j) {
      double sum = 0;
      for (int k = 0; k < dim; ++k) sum += pow(p[i * dim + k] - p[j * dim + k], 2);
      out[i * n + j] = sqrt(sum);
    }
  };
  auto all = [=] { for (int i = 0; i < n; ++i) row(i); };
)" + body + "\n}\n");
  }
};

TEST_F(Distances, IsSound) { expect_sound(); }

TEST_F(Distances, EveryKindOfThreadRunsAndIsRankedOnWallTime) {
  make_small();
  const std::string rust = scratch.write("rust.rs", R"(#[no_mangle]
pub unsafe extern "C" fn distances(n: i32, dim: i32, p: *const f32, out: *mut f32) {
    let (n, dim) = (n as usize, dim as usize);
    assert_eq!(std::thread::available_parallelism().unwrap().get(), 2);
    let p = std::slice::from_raw_parts(p, n * dim);
    let out = std::slice::from_raw_parts_mut(out, n * n);
    std::thread::scope(|s| {
        std::thread::Builder::new().name("worker".into()).spawn_scoped(s, || {
            for (at, d) in out.iter_mut().enumerate() {
                *d = (0..dim).map(|k| (p[at / n * dim + k] - p[at % n * dim + k]).powi(2)).sum::<f32>().sqrt();
            }
        }).unwrap();
    });
})");
  const Judged run = judge(
      folder,
      {"--rounds", "1", "--report", scratch.path("r.csv"), rust,
       entry("standard", "if (std::thread::hardware_concurrency() == 2) std::thread(all).join();"),
       entry("many",
             "std::thread t[30]; for (int i = 0; i < 30; ++i) t[i] = std::thread([=] { for (int r "
             "= i; r < n; r += 30) row(r); }); for (auto& each : t) each.join();"),
       entry("open",
             "if (omp_get_max_threads() != 2) return;\n#pragma omp parallel for\nfor (int i = 0; i "
             "< n; ++i) row(i);")});
  EXPECT_EQ(run.status, 0) << run.out;
  EXPECT_EQ(run.board()["clock"], "wall");
  EXPECT_EQ(run.board()["threads"], 2);
  EXPECT_THAT(run.out, testing::AllOf(HasSubstr("CPU time"), HasSubstr("with 2 threads")));
  EXPECT_THAT(read(scratch.path("r.csv")), HasSubstr(",threads"));
}

TEST_F(Distances, OneThreadCanBeAskedFor) {
  make_small();
  const Judged run = judge(folder, {"--check", "--threads", "1", file("entries/pass/openmp.cpp"),
                                    entry("standard", "std::thread(all).join();")});
  EXPECT_EQ(run.entry("openmp")["verdict"], "pass");
  EXPECT_EQ(run.entry("standard")["verdict"], "forbidden-call");
  EXPECT_THAT(run.entry("standard")["failure"]["reproduce"], HasSubstr("--threads 1"));
  EXPECT_THAT(bench({"--challenge", folder, "--threads", "256"}).err, HasSubstr("needs 256 cores"));
}

// A thread that ran between its entry's turns would show as CPU time beyond what two cores can give
// in the wall time. The slow rival leaves it long enough.
TEST_F(Distances, NoThreadRunsOutsideItsSlice) {
  make_small();
  const std::string spin =
      "static int once = (std::thread([] { for (volatile int i = 0;;) i = i + 1; }).detach(), 0); "
      "all();";
  const Judged run = judge(folder, {"--rounds", "2", "--no-builtins", entry("spins", spin),
                                    entry("slow", "if (n == 30) usleep(20000); all();")});
  for (const Json& sample : run.entry("spins")["samples"])
    EXPECT_LE(sample["all_in_ns"].get<double>(), 2.01 * sample["ns"].get<double>());
  EXPECT_EQ(run.entry("spins")["samples"].size(), 2);
}

TEST_F(Distances, ThreadsOpenNoOtherDoor) {
  make_small();
  const Judged run =
      judge(folder,
            {"--check", "--time-limit", "1.5", "--memory-limit", "20000",
             entry("forks", "fork(); all();"),
             entry("signals", "std::thread([] { kill(getppid(), 0); }).join(); all();"),
             entry("reads", "std::thread([=] { if (fopen(\"" + file("reference.cpp") +
                                "\", \"r\")) all(); }).join();"),
             entry("swarms", "for (int i = 0; i < 1100; ++i) std::thread(pause).detach(); all();"),
             entry("wakes-itself",
                   "all(); sigset_t s; sigfillset(&s); sigprocmask(SIG_BLOCK, &s, 0); for (;;) "
                   "kill(getpid(), SIGCONT);")});
  EXPECT_EQ(run.entry("forks")["verdict"], "forbidden-call");
  EXPECT_EQ(run.entry("signals")["verdict"], "forbidden-call");
  EXPECT_EQ(run.entry("reads")["verdict"], "wrong-answer");
  EXPECT_EQ(run.entry("swarms")["detail"], "had over 1,024 threads at once");
  EXPECT_EQ(run.entry("wakes-itself")["verdict"], "timeout");
}

TEST_F(Distances, BoardsWithOtherThreadsAreNotMerged) {
  make_small();
  Words shards{"merge"};
  for (const std::string number : {"1", "2"}) {
    shards.push_back(scratch.path(number + ".json"));
    bench({"--challenge", folder, "--seed", "1", "--rounds", "2", "--shard", number + "/2",
           "--threads", number, "--report", shards.back()});
  }
  EXPECT_THAT(bench(shards).err, HasSubstr("--threads"));
}

TEST_F(Distances, ADllIsToldThatItCannotHaveThreads) {
  if (!has_dlls()) GTEST_SKIP();
  make_small();
  EXPECT_THAT(detail_for_dll("void distances(void) {}"),
              HasSubstr("cannot run on a board with threads"));
}

}  // namespace
}  // namespace pb::test
