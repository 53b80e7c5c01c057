#include "harness/measuring/sampling.hpp"

#include "tests/unit/properties.hpp"

namespace bench {
namespace {

std::vector<Timing> timer_off_by(double factor) {
  return std::vector<Timing>(10, {.host = 0.005, .event = 0.005 * factor});
}

TEST(Sampling, AnHonestTimerIsBelieved) {
  auto samples = timer_off_by(0.995);
  EXPECT_TRUE(events_agree_with_host(samples));
  samples[3].host *= 4;  // the host was slow to wake once
  EXPECT_TRUE(events_agree_with_host(samples));
}

TEST(Sampling, AFalseTimerIsNot) {
  for (const double factor : {0.0, 1 / 42.0, 0.5, 0.9, 1.05, 42.0}) {
    EXPECT_FALSE(events_agree_with_host(timer_off_by(factor))) << factor;
  }
  auto samples = timer_off_by(1);
  samples[5].event = 0;
  EXPECT_FALSE(events_agree_with_host(samples));
}

TEST(Sampling, BatchesSettleAtALongEnoughSample) {
  for_all([] {
    const double launch = static_cast<double>(any_size(1, 100000)) * 1e-7;
    std::size_t batch = 1;
    for (int i = 0; i < 3; ++i) batch = next_batch(batch, static_cast<double>(batch) * launch);
    const double sample = static_cast<double>(batch) * launch;
    RC_ASSERT(next_batch(batch, sample) == batch);
    RC_ASSERT(sample >= 0.004 || batch == 4096);
  });
}

TEST(Sampling, SlowLaunchesGetFewerSamples) {
  EXPECT_EQ(sample_count(0.005, 1), 30U);
  EXPECT_EQ(sample_count(0.1, 0.1), 6U);
  EXPECT_EQ(sample_count(5, 0.1), 3U);
}

TEST(Sampling, ABusyHostIsNotTakenForAFalseTimer) {
  const std::vector<Timing> late(6, {.host = 0.008, .event = 0.005});
  EXPECT_FALSE(events_agree_with_host(late));
  EXPECT_TRUE(waiting_explains_events(late, 6 * 0.003));
  EXPECT_FALSE(waiting_explains_events(late, 0.003));
  EXPECT_FALSE(waiting_explains_events(std::vector<Timing>(6, {.host = 0.008, .event = 0.3}), 1));
}

}  // namespace
}  // namespace bench
