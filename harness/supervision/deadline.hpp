#pragma once

namespace bench {

// Counts only the time in which a worker could have answered. A job that is suspended, or frozen
// with its control group, has not hung.
class Deadline {
 public:
  explicit Deadline(double seconds) : seconds_(seconds) {}

  // Takes in one short turn of waiting. False if it does not count.
  bool count(double turn_seconds, bool worker_is_stopped) {
    if (turn_seconds > longest_turn_seconds) return false;  // we were stopped ourselves
    (worker_is_stopped ? stopped_ : waited_) += turn_seconds;
    return !worker_is_stopped;
  }

  bool has_passed() const { return waited_ > seconds_; }

  // A driver could stop its own process, so even that cannot be waited out for ever.
  bool is_abandoned() const { return stopped_ > deadlines_while_stopped * seconds_; }

 private:
  static constexpr double longest_turn_seconds = 0.5;
  static constexpr double deadlines_while_stopped = 20;

  double seconds_;
  double waited_ = 0;
  double stopped_ = 0;
};

}  // namespace bench
