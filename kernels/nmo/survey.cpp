#include "kernels/nmo/survey.hpp"

#include <charconv>
#include <cmath>

#include <fmt/format.h>

#include "harness/cases/random.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/parallel.hpp"
#include "harness/support/text.hpp"

namespace bench::nmo {
namespace {

constexpr double synthetic_interval = 0.004;

double number_in(const std::string& text) {
  const auto digits = trimmed(text);
  const char* const end = digits.data() + digits.size();
  double value = NAN;
  return std::from_chars(digits.data(), end, value).ptr == end ? value : NAN;
}

BENCH_VECTORISED void fill_noise(std::size_t first, std::span<float> samples) {
  for (std::size_t i = 0; i < samples.size(); ++i) samples[i] = 0.25F * random_float(90, first + i);
}

// Ricker wavelets of 15 Hz from gently folded layers.
void add_reflections(const std::vector<Pick>& picks, double across, double offset,
                     std::span<float> samples) {
  constexpr int layers = 9;
  constexpr int reach = 20;
  const double length = synthetic_interval * static_cast<double>(samples.size());
  for (int layer = 1; layer <= layers; ++layer) {
    const double vertical =
        length * (layer + 0.3 * std::sin(7 * across + 0.4 * layer)) / (layers + 1);
    const double arrival =
        std::hypot(vertical, offset / velocity_at(picks, vertical)) / synthetic_interval;
    const auto middle = static_cast<std::ptrdiff_t>(arrival);
    for (auto n = std::max<std::ptrdiff_t>(0, middle - reach);
         n < std::min(std::ssize(samples), middle + reach); ++n) {
      const auto phase =
          static_cast<float>(M_PI * 15 * synthetic_interval * (static_cast<double>(n) - arrival));
      samples[n] +=
          (layer % 2 == 0 ? -1.0F : 1.0F) * (1 - 2 * phase * phase) * std::exp(-phase * phase);
    }
  }
}

}  // namespace

std::vector<Pick> parse_picks(const std::string& text) {
  std::vector<Pick> picks;
  for (const auto& words : split(text, ",")) {
    const auto refuse = [&](std::string_view cause) {
      throw UsageError(fmt::format("--velocity: in `{}`, {}", trimmed(words), cause));
    };
    const auto colon = words.find(':');
    const Pick pick{number_in(words.substr(0, colon)), number_in(words.substr(colon + 1))};
    if (colon == std::string::npos || std::isnan(pick.seconds) || std::isnan(pick.velocity)) {
      refuse("give seconds and m/s with decimal points, as in 0:1500,1.2:2100");
    }
    if (std::abs(pick.seconds) > 100) refuse("the time must be in seconds, up to 100");
    if (pick.velocity < 50 || pick.velocity > 1e6)
      refuse("the velocity must be in m/s, from 50 to 1e6");
    if (!picks.empty() && pick.seconds <= picks.back().seconds) refuse("the times must rise");
    picks.push_back(pick);
  }
  if (picks.empty()) throw UsageError("--velocity: give at least one pick, as in 0:1500");
  return picks;
}

double velocity_at(const std::vector<Pick>& picks, double seconds) {
  const auto next = std::ranges::upper_bound(picks, seconds, {}, &Pick::seconds);
  if (next == picks.begin()) return next->velocity;
  const auto& before = *(next - 1);
  if (next == picks.end()) return before.velocity;
  return std::lerp(before.velocity, next->velocity,
                   (seconds - before.seconds) / (next->seconds - before.seconds));
}

Survey synthetic_survey(std::size_t cdps, std::size_t fold, std::size_t samples) {
  constexpr std::size_t spread = 2400;
  Survey survey{.samples = samples,
                .interval = synthetic_interval,
                .picks = {{0, 1600}, {1, 1900}, {3, 2600}, {6, 3400}}};
  for (std::uint32_t number = 0; number < cdps * fold; ++number) {
    const auto offset = 100 + (number % fold * spread + random_word(91, number) % spread) / fold;
    survey.traces.push_back(
        {static_cast<std::int64_t>(number / fold), static_cast<double>(offset), number});
  }
  survey.read = [picks = survey.picks, cdps](const Trace& trace, std::span<float> out) {
    fill_noise(trace.number * out.size(), out);
    add_reflections(picks, static_cast<double>(trace.cdp) / static_cast<double>(cdps), trace.offset,
                    out);
  };
  return survey;
}

}  // namespace bench::nmo
