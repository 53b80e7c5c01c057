#pragma once

#include <optional>

#include "harness/cases/yardstick.hpp"
#include "harness/results/result.hpp"
#include "harness/support/stopwatch.hpp"

namespace bench {

// Times yardsticks in bench itself, out of any driver's reach.
class HostTimer {
 public:
  explicit HostTimer(const std::vector<const Yardstick*>& yardsticks);

  // Adds a round to `results`, which has one for each yardstick, or none yet. A wrong answer is a
  // UsageError, since such a host cannot judge a device either.
  void measure_round(std::vector<Result>& results);

  // Whether the host may have changed its pace since the last round.
  bool is_due() const;

 private:
  struct Entry {
    const Yardstick* yardstick;
    std::optional<HostJob> job;
    std::optional<Mapping> output;
  };
  static Result measure(Entry& entry);

  std::vector<Entry> entries_;
  std::optional<Stopwatch> since_round_;
};

}  // namespace bench
