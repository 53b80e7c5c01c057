#include "harness/comparing/noise.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include <boost/math/distributions/students_t.hpp>

namespace bench {
namespace {

// Chances that noise alone takes any speed of a family below its interval, or makes it suspect.
// The usual noise errs on the high side, so the true chances are lower.
constexpr double chance_of_false_alarm = 0.025;
constexpr double chance_of_false_suspicion = 0.15;

// Against measured rounds, the usual noise counts for so many rounds.
constexpr double weight_of_usual_noise = 10;
// Degrees of freedom: machines' noise has heavier tails than a normal distribution.
constexpr double freedom_of_usual_noise = 20;

// Fast samples excuse a slow median by at most so many usual deviations. With the interval, that
// covers the worst seen on two shared cores: a median at 55% whose fastest sample had not moved.
constexpr double most_excused_deviations = 5;

// Scatter has grown if it is so many times the base's, and so many usual deviations. Healthy GPU
// kernels, and pinned transfers on a busy host, have stayed under 4 deviations.
constexpr double grown_scatter_factor = 4;
constexpr double grown_scatter_deviations = 20;

constexpr std::size_t fewest_to_pool = 3;
constexpr std::size_t rounds_for_each_trimmed = 5;

double square(double value) {
  return value * value;
}

double between_quartiles(const std::vector<double>& sorted) {
  const auto quarter = sorted.size() / 4;
  return sorted[sorted.size() - 1 - quarter] - sorted[quarter];
}

struct Trimmed {
  double mean;
  double kept;
  double squares;
};

// Yuen's trimmed mean: a round that a neighbour has spoilt moves neither it nor its scatter.
Trimmed trimmed_mean(const std::vector<double>& sorted) {
  const auto cut = static_cast<std::ptrdiff_t>(sorted.size() / rounds_for_each_trimmed);
  const auto kept = static_cast<double>(std::ssize(sorted) - 2 * cut);
  const double mean = std::accumulate(sorted.begin() + cut, sorted.end() - cut, 0.0) / kept;
  double squares = 0;
  for (const double value : sorted)
    squares += square(std::clamp(value, sorted.begin()[cut], sorted.rbegin()[cut]) - mean);
  return {mean, kept, squares};
}

double critical_value(double freedom, double chance) {
  // A fleet asks for the same few values a million times.
  static thread_local std::map<std::pair<double, double>, double> known;
  const auto [entry, is_new] = known.try_emplace({freedom, chance});
  if (is_new) entry->second = quantile(complement(boost::math::students_t(freedom), chance));
  return entry->second;
}

// The base says what is usual, or a device that has slowed would widen its own interval.
std::pair<Pace, Noise> usual_between(const Figure& base, const Figure& now) {
  const auto& model = now.pace != base.pace && now.usual.total() > base.usual.total() ? now : base;
  const double power_cap = std::max(base.power_cap_noise, now.power_cap_noise);
  return {model.pace, {model.usual.own, std::hypot(model.usual.shared, power_cap)}};
}

// Steady rounds lower the usual variance step by step. Unsteady ones are believed at once.
double blended(double usual, double weight, double squares, double freedom) {
  const double blend = (weight * usual + squares) / (weight + freedom);
  return freedom > 0 ? std::max(blend, squares / freedom) : blend;
}

}  // namespace

Figure figure_of(const DeviceInfo& device, const Result& result, const Metric& metric) {
  const double sign = metric.is_time() ? -1 : 1;
  std::vector<double> medians;
  std::vector<double> fastest;
  std::vector<double> scatters;
  for (auto speeds : metric.rounds) {
    medians.push_back(sign * std::log(median(speeds)));
    for (auto& speed : speeds) speed = sign * std::log(speed);
    std::ranges::sort(speeds);
    fastest.push_back(speeds.back());
    scatters.push_back(between_quartiles(speeds));
  }
  std::ranges::sort(medians);
  std::ranges::sort(fastest);
  const auto [middle, kept, squares] = trimmed_mean(medians);
  const double value = std::exp(sign * middle);
  const auto pace = pace_of(device, result, metric);
  return {.value = value,
          .log_speed = middle,
          .log_fastest = trimmed_mean(fastest).mean,
          .log_peak = fastest.back(),
          .log_slowest = medians.front(),
          .rounds = kept,
          .squares = squares,
          .scatter = std::max(median(scatters), between_quartiles(medians)),
          .pace = pace,
          .usual = usual_noise(pace, result, value),
          .power_cap_noise = power_cap_noise(device, result)};
}

Gap gap_between(const Figure& base, const Figure& now, bool alternated) {
  const auto [pace, usual] = usual_between(base, now);
  const double rounds = std::min(base.rounds, now.rounds);
  // Only rounds that alternate have felt the drift between the two sides, and can speak for it.
  const double weight = weight_of_usual_noise / (alternated ? rounds : 1);
  const double of_a_round = square(alternated ? usual.total() : usual.own);
  const double drift = alternated ? 0 : 2 * square(usual.shared);
  const double measured = base.rounds + now.rounds - 2;
  const double variance = blended(of_a_round, weight, base.squares + now.squares, measured) *
                          (1 / base.rounds + 1 / now.rounds);
  // Even so, the cases of one round drift together.
  const double shared = alternated ? variance * square(usual.shared / usual.total()) : 0;
  const double middle = now.log_speed - base.log_speed;
  const double excuse = most_excused_deviations * usual.total();
  const double of_the_base = blended(of_a_round, weight, base.squares, base.rounds - 1);
  return {
      .pace = pace,
      .middle = middle,
      .fastest = std::clamp(now.log_fastest - base.log_fastest, middle - excuse, middle + excuse),
      .own_variance = variance - shared,
      .shared_variance = drift + shared,
      // Satterthwaite's, for a blend of two variances.
      .freedom = square(weight + measured) / (square(weight) / freedom_of_usual_noise + measured),
      .looks = alternated ? rounds : 1,
      .ceiling = {{now.log_peak - base.log_speed, of_the_base * (1 / base.rounds + 1) + drift}}};
}

std::optional<Gap> pooled(const std::vector<Gap>& gaps) {
  if (gaps.size() < fewest_to_pool) return std::nullopt;
  const auto typical = [&](double Gap::* field) {
    std::vector<double> values;
    for (const auto& gap : gaps) values.push_back(gap.*field);
    return median(values);
  };
  constexpr double median_against_mean = std::numbers::pi / 2;  // in variance
  return Gap{.pace = gaps.front().pace,
             .middle = typical(&Gap::middle),
             .fastest = typical(&Gap::fastest),
             .own_variance = median_against_mean * typical(&Gap::own_variance) /
                             static_cast<double>(gaps.size()),
             .shared_variance = typical(&Gap::shared_variance),
             .freedom = typical(&Gap::freedom),
             .host_loss = typical(&Gap::host_loss),
             .host_gain = typical(&Gap::host_gain),
             .looks = std::ranges::max(gaps, {}, &Gap::looks).looks};
}

Speed speed_of(const Gap& gap, std::size_t family) {
  const double chances = static_cast<double>(family) * gap.looks;
  const double critical = critical_value(gap.freedom, chance_of_false_alarm / chances);
  const double error = std::sqrt(gap.own_variance + gap.shared_variance);
  const double reach = critical * error;
  double high = std::max(gap.middle, gap.fastest) + reach;
  if (const auto& ceiling = gap.ceiling)
    high = std::min(high, ceiling->gap + critical * std::sqrt(ceiling->variance));
  const double suspicion = critical_value(gap.freedom, chance_of_false_suspicion / chances) * error;
  return {std::exp(gap.middle),
          {std::exp(std::min(gap.middle, gap.fastest) - reach - gap.host_gain),
           std::exp(high + gap.host_loss)},
          std::exp(reach + std::max(gap.host_loss, gap.host_gain)),
          gap.middle + gap.host_loss + suspicion < 0};
}

bool scatter_has_grown(const Figure& base, const Figure& now, double threshold) {
  return now.scatter >
         std::max({grown_scatter_factor * base.scatter, std::log(threshold),
                   grown_scatter_deviations * usual_between(base, now).second.total()});
}

}  // namespace bench
