#include "harness/comparing/noise.hpp"

#include <cmath>
#include <random>

#include "harness/comparing/crowd.hpp"
#include "harness/comparing/verdict.hpp"
#include "tests/unit/properties.hpp"

namespace bench {
namespace {

using Rounds = std::vector<std::vector<double>>;

Figure figure_on(const std::string& type, std::string_view paced_by, const Rounds& rounds,
                 const std::string& unit = "GB/s") {
  return figure_of({.type = type}, {.clock = "event", .paced_by = std::string(paced_by)},
                   {"time", unit, rounds});
}

Figure gpu_figure(const Rounds& rounds) {
  return figure_on("gpu", pace::device, rounds);
}

// A CPU's, with one sample in each round.
Figure figure(const std::vector<double>& medians, const std::string& unit = "GB/s") {
  Rounds rounds;
  for (const double value : medians) rounds.push_back({value});
  return figure_on("cpu", pace::host, rounds, unit);
}

bool fails(const Figure& base, const Figure& now) {
  return Criteria{}.is_slower(gap_between(base, now), 50) || scatter_has_grown(base, now, 1.05);
}

// Made-up comparisons of a hundred cases on a CPU.
struct Trials {
  std::size_t rounds = 1;
  double noise = 0.06;  // of each round of each case
  double drift = 0.05;  // of all the cases of a run together
  double first_speed = 1;
  double every_speed = 1;
  bool alternated = false;

  // The share in which any case, or all together, is called slower.
  double alarm_rate() const {
    constexpr int comparisons = 200;
    constexpr std::size_t cases = 100;
    std::mt19937 random(5);
    std::normal_distribution<double> normal;
    const auto measure = [&](double speed) {
      std::vector<double> values(rounds);
      for (auto& value : values) value = speed * std::exp(noise * normal(random));
      return figure(values);
    };
    int alarms = 0;
    for (int i = 0; i < comparisons; ++i) {
      const double machine = alternated ? 1 : std::exp(std::sqrt(2.0) * drift * normal(random));
      std::vector<Gap> gaps;
      for (std::size_t j = 0; j < cases; ++j) {
        const auto base = measure(1);
        const double speed = machine * every_speed * (j == 0 ? first_speed : 1);
        gaps.push_back(gap_between(base, measure(speed), alternated));
      }
      const auto is_slower = [](const Gap& gap) { return Criteria{}.is_slower(gap, cases); };
      const auto pool = pooled(gaps);
      const bool alarm =
          std::ranges::any_of(gaps, is_slower) || (pool && Criteria{}.is_slower(*pool, 4));
      alarms += alarm ? 1 : 0;
    }
    return static_cast<double>(alarms) / comparisons;
  }
};

TEST(Noise, AHundredCasesRaiseNoMoreFalseAlarmsThanOne) {
  for (const std::size_t rounds : {1, 3, 10})
    EXPECT_LE(Trials{.rounds = rounds}.alarm_rate(), 0.05) << rounds;
  for (const std::size_t rounds : {2, 4, 10})
    EXPECT_LE((Trials{.rounds = rounds, .noise = 0.08, .alternated = true}.alarm_rate()), 0.05);
}

TEST(Noise, RoundsThatAreNoisierThanUsualAreBelieved) {
  EXPECT_LE((Trials{.rounds = 10, .noise = 0.2}.alarm_rate()), 0.05);
}

TEST(Noise, MoreRoundsRevealSmallerSlowdowns) {
  EXPECT_GE(Trials{.first_speed = 0.5}.alarm_rate(), 0.9);
  EXPECT_LE((Trials{.first_speed = 0.8}.alarm_rate()), 0.1);
  EXPECT_GE((Trials{.rounds = 15, .first_speed = 0.8, .alternated = true}.alarm_rate()), 0.9);
}

TEST(Noise, CasesTogetherRevealWhatNoneDoesAlone) {
  EXPECT_LE(Trials{.first_speed = 1 / 1.35}.alarm_rate(), 0.2);
  EXPECT_GE(Trials{.every_speed = 1 / 1.35}.alarm_rate(), 0.9);
}

TEST(Noise, SteadyRoundsProveTheSameSpeedOnlyIfTheyAlternate) {
  const auto steady = figure(std::vector<double>(15, 1));
  EXPECT_EQ(verdict_on(speed_of(gap_between(steady, steady, /*alternated=*/true), 25), 1.05),
            Verdict::same);
  EXPECT_EQ(verdict_on(speed_of(gap_between(steady, steady), 25), 1.05), Verdict::within_noise);
}

TEST(Noise, OneSpoiltRoundMovesNothing) {
  EXPECT_NEAR(figure({10, 10, 1, 10, 10}).value, 10, 1e-9);
}

std::vector<double> any_samples(std::size_t low, std::size_t high) {
  std::vector<double> samples(any_size(1, 9));
  for (auto& sample : samples) sample = static_cast<double>(any_size(low, high));
  return samples;
}

Rounds any_rounds(std::size_t low, std::size_t high) {
  Rounds rounds(any_size(1, 6));
  for (auto& round : rounds) round = any_samples(low, high);
  return rounds;
}

TEST(Noise, SwappingTheRunsOrTakingTimesInvertsTheRatio) {
  for_all([] {
    const auto a = static_cast<double>(any_size(1, 9999));
    const auto b = static_cast<double>(any_size(1, 9999));
    const auto forth = speed_of(gap_between(figure({a}), figure({b})), 7);
    const auto back = speed_of(gap_between(figure({b}), figure({a})), 7);
    const auto times = speed_of(gap_between(figure({a}, "ms"), figure({b}, "ms")), 7);
    RC_ASSERT(std::abs(forth.interval.low * back.interval.high - 1) < 1e-9);
    RC_ASSERT(std::abs(forth.ratio * times.ratio - 1) < 1e-9);
  });
}

TEST(Noise, TheIntervalHoldsTheRatioAndAFigureNeverFailsAgainstItself) {
  for_all([] {
    const auto base = gpu_figure(any_rounds(1, 9999));
    const auto speed =
        speed_of(gap_between(base, gpu_figure(any_rounds(1, 9999))), any_size(1, 999));
    RC_ASSERT(speed.interval.low < speed.ratio && speed.ratio < speed.interval.high);
    RC_ASSERT(!fails(base, base));
  });
}

TEST(Noise, NoScatterExcusesSamplesThatAreAllSlow) {
  for_all([] {
    const Rounds steady{{1000, 1000, 1000}};
    const auto all_below = [&](const char* type, std::string_view paced_by, std::size_t most) {
      return fails(figure_on(type, paced_by, steady),
                   figure_on(type, paced_by, any_rounds(1, most)));
    };
    RC_ASSERT(all_below("gpu", pace::device, 940));
    RC_ASSERT(all_below("gpu", pace::link, 850));
    RC_ASSERT(all_below("cpu", pace::host, 600));
  });
}

TEST(Noise, FastSamplesDoNotExcuseAGpusSlowMedian) {
  for_all([] {
    const auto now = gpu_figure({any_samples(500, 1100)});
    RC_PRE(now.value < 940);
    RC_ASSERT(fails(gpu_figure({{1000}}), now));
  });
}

TEST(Noise, APoolFollowsMostOfItsCasesAndNotAFew) {
  for_all([] {
    const auto gap_of = [](double speed) { return gap_between(figure({1}), figure({speed})); };
    std::vector gaps(any_size(2, 30), gap_of(0.7));
    gaps.resize(gaps.size() + any_size(1, gaps.size() - 1),
                gap_of(static_cast<double>(any_size(1, 999)) / 100));
    RC_ASSERT(std::abs(std::exp(pooled(gaps).value().middle) - 0.7) < 1e-9);
  });
}

TEST(Crowd, TheHealthyAreTypicalHoweverManyAreSlow) {
  for_all([] {
    std::vector<Figure> figures;
    const auto slow = any_size(0, 15);
    for (std::size_t i = 0; i < 16; ++i) {
      const auto speed = i < slow ? any_size(100, 800) : any_size(995, 1005);
      figures.push_back(gpu_figure({{static_cast<double>(speed)}}));
    }
    const Crowd crowd(figures);
    for (std::size_t i = 0; i < 16; ++i)
      RC_ASSERT(Criteria{}.is_slower(crowd.gap_of(figures[i]), 800) == (i < slow));
  });
}

}  // namespace
}  // namespace bench
