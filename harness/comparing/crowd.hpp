#pragma once

#include "harness/comparing/noise.hpp"

namespace bench {

// The like figures of one device or many, and what a healthy device's figure is among them.
class Crowd {
 public:
  explicit Crowd(std::vector<Figure> figures);

  const Figure& typical() const { return typical_; }
  Gap gap_of(const Figure& figure) const;

 private:
  Figure typical_;
  double widening_;  // of the variance between two runs of one device
};

}  // namespace bench
