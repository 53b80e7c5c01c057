#pragma once

#include "harness/comparing/noise.hpp"

namespace bench {

// The related figures of one device, which together show a change too small to see in any one.
class Pools {
 public:
  struct Pool {
    std::string label;  // "18 CPU kernels together"
    Gap gap;
  };

  void add(const std::string& metric_name, const Gap& gap);
  std::vector<Pool> all() const;

 private:
  std::map<std::pair<Pace, std::string>, std::vector<Gap>> gaps_;
};

}  // namespace bench
