// The method in solver.hpp, compiled for AVX2.
#include "solver.hpp"

std::int64_t jv::assign_with_avx2(std::uint32_t workers, const std::uint32_t* pay,
                                  std::uint32_t* job_of_worker) {
  return assign(workers, pay, job_of_worker);
}
