#pragma once

#include "harness/results/run.hpp"

// What differs between two runs, other than their figures.
namespace bench {

struct Difference {
  std::string what;
  std::string base;
  std::string now;

  std::string text() const;  // "WHAT: BASE -> NOW"
  auto operator<=>(const Difference&) const = default;
};

std::vector<Difference> environment_differences(const Run& base, const Run& now);

// Each of these gives one phrase for each difference between two results of a case.

// Of CLBlast or Boost, where both runs record its version.
std::vector<std::string> other_library(const Result& base, const Result& now);
// Sizes, kernel, library, tuning and build options, without which two figures are not of the same
// work.
std::vector<std::string> obstacles_to_comparing(const Result& base, const Result& now);
// What might explain a change of speed.
std::vector<std::string> likely_causes(const Result& base, const Result& now);
// The numerical fingerprint.
std::vector<std::string> changed_habits(const Result& base, const Result& now);

}  // namespace bench
