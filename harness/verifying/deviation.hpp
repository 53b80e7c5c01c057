#pragma once

#include <string>

#include "harness/cases/array.hpp"
#include "harness/cases/tolerance.hpp"

namespace bench {

// How far values that miss their tolerance lie from the expected ones, in a tolerance's terms.
struct Deviation {
  std::size_t count = 0;
  Tolerance largest;
  // Only reals differ, and by less than half the digits of their array's largest value: fused or
  // reordered arithmetic could do that. Only deviation_between() can tell.
  bool may_be_rounding = true;

  void add(const ElementFacts& facts, long double found, long double expected);
  void add(const Deviation& other);
  // Whether answers that differ among themselves by `spread` cannot account for it.
  bool is_far_beyond(double spread) const;
  // "abs 0.25, rel 1.2e-07, ulp 2", each rounded up, so that it would do as a tolerance.
  std::string text() const;
};

// The arrays are of one type and size.
Deviation deviation_between(const Array& found, const Array& expected, const Tolerance& tolerance);

// Of every value.
std::string digest_of(const Array& array);

}  // namespace bench
