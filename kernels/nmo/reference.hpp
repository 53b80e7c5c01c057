#pragma once

#include "kernels/nmo/gathers.hpp"

namespace bench::nmo {

// The stack, gathers by samples, and for each sample the range of what a conforming device may
// give.
//
// OpenCL lets a square root be 3 ULP off. That can pick another row of weights, changes the stretch
// factor, and can decide whether a term counts as zero. The range follows each of these through,
// and adds the rounding of the sums in any order.
struct Stack {
  explicit Stack(const Gathers& gathers);

  bool allows(std::size_t i, long double value) const {
    return value >= lowest[i] && value <= highest[i];
  }

  std::vector<float> values;
  std::vector<float> lowest;
  std::vector<float> highest;
};

}  // namespace bench::nmo
