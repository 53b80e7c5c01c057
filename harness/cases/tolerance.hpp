#pragma once

#include "harness/cases/element.hpp"

namespace bench {

// A value passes if it is within any of these of the expected one.
struct Tolerance {
  double ulp = 0;
  double abs = 0;
  double rel = 0;

  bool admits(const ElementFacts& facts, long double found, long double expected) const;
  bool operator==(const Tolerance&) const = default;
};

// The step between neighbouring values of a type, at a finite `value`.
long double ulp_at(const ElementFacts& facts, long double value);

}  // namespace bench
