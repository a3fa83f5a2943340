#include "judge/launching/control_group.hpp"

#include "harness/bench.hpp"

namespace pb::test {
namespace {

TEST(ControlGroups, TheTightestOfAGroupAndItsParentsCounts) {
  const Scratch root;
  EXPECT_EQ(memory_left_in_groups(root.path()), std::nullopt);
  root.write("proc/self/cgroup", "0::/slurm/job_7/step\n");
  root.write("proc/self/mountinfo",
             "22 1 8:1 / / rw - ext4 /dev/sda1 rw\n"
             "30 22 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw,nsdelegate\n");
  root.write("sys/fs/cgroup/slurm/job_7/step/memory.max", "max\n");
  root.write("sys/fs/cgroup/slurm/job_8/memory.max", "1\n");
  EXPECT_EQ(memory_left_in_groups(root.path()), std::nullopt);

  root.write("sys/fs/cgroup/slurm/job_7/memory.max", "9000\n");
  EXPECT_EQ(memory_left_in_groups(root.path()), 9000);
  root.write("sys/fs/cgroup/slurm/job_7/step/memory.high", "8000\n");
  EXPECT_EQ(memory_left_in_groups(root.path()), 8000);
  root.write("sys/fs/cgroup/slurm/memory.max", "20000\n");
  root.write("sys/fs/cgroup/slurm/memory.stat", "anon 15000\nfile 5000\nanon_thp 0\n");
  EXPECT_EQ(memory_left_in_groups(root.path()), 5000);
}

TEST(ControlGroups, TheFirstVersionIsReadWhereAContainerMountsIt) {
  const Scratch root;
  root.write("proc/self/cgroup", "5:cpu:/other\n4:hugetlb,memory:/docker/ab/job\n0::/\n");
  root.write("proc/self/mountinfo",
             "37 36 0:33 / /cg/cpu rw - cgroup cgroup rw,cpu\n"
             "40 36 0:36 /docker/ab /cg/my\\040memory rw - cgroup cgroup rw,hugetlb,memory\n");
  root.write("cg/cpu/memory.limit_in_bytes", "1\n");
  root.write("cg/my memory/memory.limit_in_bytes", "7000\n");
  EXPECT_EQ(memory_left_in_groups(root.path()), 7000);
  root.write("cg/my memory/job/memory.limit_in_bytes", "4000\n");
  root.write("cg/my memory/job/memory.stat", "rss 1\ntotal_rss 500\n");
  EXPECT_EQ(memory_left_in_groups(root.path()), 3500);
}

}  // namespace
}  // namespace pb::test
