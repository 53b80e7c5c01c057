#pragma once

#include "harness/comparing/differences.hpp"
#include "harness/comparing/noise.hpp"

namespace bench {

// How the host's own speed differed between two runs, by the yardsticks that both have.
class HostChange {
 public:
  HostChange(const Run& base, const Run& now);

  // Widens the gap by as much as the host may explain. One figure of a CPU may have met the host at
  // its worst; a pool has met it throughout.
  void allow_for(Gap& gap, bool is_pool) const;

  // Whether other work took much of the host in the new run. A thread that waits for a core loses a
  // whole time slice, so such figures may then lose any amount.
  bool was_busy(Pace pace) const;

  // One for each part of the host that was plainly busier in either run.
  std::vector<Difference> differences() const;

 private:
  // Logarithms of the new run's speed over the base's.
  struct Shift {
    double typical;
    double worst;  // of its slowest round
  };
  std::map<std::string_view, Shift> shifts_;  // by the yardsticks' `paced_by`
};

}  // namespace bench
