#include "harness/cases/tolerance.hpp"

#include <algorithm>
#include <cmath>

namespace bench {

bool Tolerance::admits(const ElementFacts& facts, long double found, long double expected) const {
  if (found == expected || (std::isnan(found) && std::isnan(expected))) return true;
  if (!std::isfinite(found) || !std::isfinite(expected)) return false;
  return std::abs(found - expected) <=
         std::max<long double>({abs, rel * std::abs(expected), ulp * ulp_at(facts, expected)});
}

long double ulp_at(const ElementFacts& facts, long double value) {
  if (!facts.is_real()) return 1;
  const int smallest_exponent = 1 - std::ilogb(facts.highest);
  return std::ldexp(1.0L, std::max(std::ilogb(value), smallest_exponent) + 1 - facts.digits);
}

}  // namespace bench
