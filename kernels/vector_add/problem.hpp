#pragma once

#include "harness/cases/array.hpp"

namespace bench::vector_add {

struct Problem {
  explicit Problem(std::size_t n);

  Array a;
  Array b;
  Array sums;
};

}  // namespace bench::vector_add
