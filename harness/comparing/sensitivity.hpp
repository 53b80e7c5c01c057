#pragma once

#include "harness/comparing/run_comparison.hpp"

// How small a slowdown a comparison could have seen, in percent of the base's time.
namespace bench {

struct Sensitivity {
  Pace pace;
  std::size_t figures;
  double alone;                    // in the median one of them
  std::optional<double> together;  // in all at once, where that shows more
};

std::vector<Sensitivity> sensitivities(const RunComparison& comparison);

// "5% in a typical case, and of 23% in all CPU kernels together". Empty without figures.
std::string sensitivity_in_brief(const RunComparison& comparison);

std::string percent_text(double percent);

}  // namespace bench
