#pragma once

#include "harness/results/run.hpp"

namespace bench {

// One case on one device in two runs. Either result may be null.
struct ResultPair {
  const Result* base;
  const Result* now;
  bool is_point;  // the case has several results, at different sizes
};

// Either device may be null. Both are for the failures outside any device.
struct DeviceResults {
  const Device* base;
  const Device* now;
  std::vector<ResultPair> pairs;
};

// A device that only the new run has is held against the base's device of its model, if any.
std::vector<DeviceResults> pair_results(const Run& base, const Run& now);

}  // namespace bench
