#include "harness/cases/yardstick.hpp"

namespace bench {
namespace {

std::vector<Yardstick (*)()>& declarations() {
  static std::vector<Yardstick (*)()> registered;
  return registered;
}

}  // namespace

HostWorkload::HostWorkload(Yardstick (*declare)()) {
  declarations().push_back(declare);
}

const std::vector<Yardstick>& all_yardsticks() {
  static const auto yardsticks = [] {
    std::vector<Yardstick> declared;
    for (const auto declare : declarations()) declared.push_back(declare());
    std::ranges::sort(declared, {}, &Yardstick::name);
    return declared;
  }();
  return yardsticks;
}

}  // namespace bench
