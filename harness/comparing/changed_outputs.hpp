#pragma once

#include "harness/comparing/verdict.hpp"
#include "harness/results/run.hpp"

namespace bench {

// Holds the outputs of a user's kernel against the base's. Gives a verdict and its words unless
// they are the same within their tolerance, or either run has none of the same work.
std::optional<std::pair<Verdict, std::string>> verdict_on_outputs(const Run& base_run,
                                                                  const Result& base,
                                                                  const Run& new_run,
                                                                  const Result& now);

}  // namespace bench
