#include "harness/comparing/crowd.hpp"

#include <cmath>

#include "harness/comparing/verdict.hpp"

namespace bench {
namespace {

// Healthy H200 runs made hours apart differ by up to 2.4%. A fleet that scatters more than this
// deviation, and more than so many times the usual noise, is sick and gets no wider interval.
constexpr double most_scatter_of_healthy_cards = 0.015;
constexpr double most_scatter_in_usual_deviations = 2;

// No fault makes a machine faster, so a minority of this share is the healthy part if it leads by
// a factor beyond what factory overclocking gives or, where the host takes part, a better host.
constexpr std::size_t devices_for_each_healthy_one = 16;
constexpr double lead_on_the_device = 1.15;
constexpr double lead_with_the_host = 1.5;

constexpr double deviations_in_a_median_distance = 1.4826;  // of a normal distribution

// Of two middle figures the faster is typical.
const Figure& middle_of(const std::vector<Figure>& sorted) {
  return sorted.at(sorted.size() / 2);
}

void keep_the_healthy(std::vector<Figure>& sorted) {
  const auto all = sorted.size();
  for (;;) {
    const auto leaders = std::ranges::find_if(sorted, [&](const Figure& figure) {
      const auto speed = speed_of(gap_between(middle_of(sorted), figure), all);
      const double lead = figure.pace == Pace::device ? lead_on_the_device : lead_with_the_host;
      return verdict_on(speed, lead) == Verdict::faster;
    });
    if (static_cast<std::size_t>(sorted.end() - leaders) * devices_for_each_healthy_one < all)
      return;
    sorted.erase(sorted.begin(), leaders);
  }
}

}  // namespace

Crowd::Crowd(std::vector<Figure> figures) {
  std::ranges::sort(figures, {}, &Figure::log_speed);
  keep_the_healthy(figures);
  typical_ = middle_of(figures);
  std::vector<double> distances;
  std::vector<double> scatters;
  for (const auto& figure : figures) {
    distances.push_back(std::abs(figure.log_speed - typical_.log_speed));
    scatters.push_back(figure.scatter);
  }
  const auto lower_median = [](std::vector<double>& values) {
    std::ranges::sort(values);
    return values[(values.size() - 1) / 2];
  };
  typical_.scatter = lower_median(scatters);
  const double usual = std::hypot(typical_.usual.total(), typical_.power_cap_noise);
  const double noise =
      std::clamp(deviations_in_a_median_distance * lower_median(distances), usual,
                 std::max(most_scatter_of_healthy_cards, most_scatter_in_usual_deviations * usual));
  // The middle of many is surer than one run is.
  const double others = std::max(1.0, static_cast<double>(figures.size()) - 1);
  widening_ = std::pow(noise / usual, 2) * (1 + 1 / others) / 2;
}

Gap Crowd::gap_of(const Figure& figure) const {
  auto gap = gap_between(typical_, figure);
  gap.own_variance *= widening_;
  gap.shared_variance *= widening_;
  if (gap.ceiling) gap.ceiling->variance *= widening_;
  return gap;
}

}  // namespace bench
