#include "harness/measuring/sampling.hpp"

#include <algorithm>
#include <cmath>

namespace bench {
namespace {

// The host's interval encloses the events', so they can never be longer.
bool is_possible(const Timing& sample) {
  return sample.event > 0 && sample.event <= sample.host * 1.01 + 10e-6;
}

}  // namespace

Budget time_budget(bool quick, bool cpu) {
  if (cpu) return quick ? Budget{0.02, 0.15} : Budget{0.05, 0.4};
  return quick ? Budget{0.005, 0.02} : Budget{0.01, 0.04};
}

std::size_t next_batch(std::size_t launches, double seconds) {
  constexpr double shortest_sample = 0.004;
  constexpr double largest_batch = 4096;
  if (seconds >= shortest_sample) return launches;
  const double wanted = std::ceil(static_cast<double>(launches) * 1.25 * shortest_sample / seconds);
  return static_cast<std::size_t>(std::min(wanted, largest_batch));
}

std::size_t sample_count(double sample_seconds, double budget_seconds) {
  constexpr double slow_sample = 0.2;
  constexpr double most = 30;
  // Six are the fewest that bound a median without assuming a distribution.
  const double fewest = sample_seconds > slow_sample ? 3 : 6;
  return static_cast<std::size_t>(std::clamp(budget_seconds / sample_seconds, fewest, most));
}

bool events_agree_with_host(std::span<const Timing> samples) {
  // They may be shorter while the host is slow to wake, but not in every sample.
  const auto covers = [](double share) {
    return [share](const Timing& sample) { return sample.event >= sample.host * share - 50e-6; };
  };
  return std::ranges::all_of(samples, is_possible) && std::ranges::any_of(samples, covers(0.97)) &&
         2 * std::ranges::count_if(samples, covers(0.8)) > std::ssize(samples);
}

bool waiting_explains_events(std::span<const Timing> samples, double waited_seconds) {
  double unseen = 0;
  for (const auto& sample : samples) unseen += 0.97 * sample.host - sample.event;
  return std::ranges::all_of(samples, is_possible) && unseen <= waited_seconds;
}

}  // namespace bench
