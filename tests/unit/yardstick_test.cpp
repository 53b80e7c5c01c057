#include <gmock/gmock.h>

#include "harness/cases/case.hpp"
#include "harness/supervision/host_timer.hpp"
#include "harness/support/errors.hpp"

namespace bench {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

std::vector<Result> two_rounds_of(const Yardstick& yardstick) {
  std::vector<Result> results;
  HostTimer timer({&yardstick});
  timer.measure_round(results);
  timer.measure_round(results);
  return results;
}

// With `damage` done to the output after each call.
Yardstick spoilt(Yardstick yardstick, void (*damage)(std::span<std::byte>)) {
  yardstick.prepare = [prepare = yardstick.prepare, damage] {
    auto job = prepare();
    job.compute = [compute = job.compute, damage](std::span<std::byte> output) {
      compute(output);
      damage(output);
    };
    return job;
  };
  return yardstick;
}

TEST(Yardsticks, GiveNoRateWithoutARightAnswer) {
  ASSERT_FALSE(all_yardsticks().empty());
  for (const auto& yardstick : all_yardsticks()) {
    const auto results = two_rounds_of(yardstick);
    ASSERT_EQ(results.size(), 1U);
    if (results.front().status == Status::skipped) continue;  // on a machine with little memory
    EXPECT_EQ(results.front().metrics.at(0).rounds.size(), 2U);
    const auto wrong =
        spoilt(yardstick, [](std::span<std::byte> output) { output.back() ^= std::byte{0x40}; });
    EXPECT_THAT([&] { two_rounds_of(wrong); },
                ThrowsMessage<UsageError>(HasSubstr(yardstick.name)));
  }
}

TEST(Yardsticks, ThatCasesNameExistAndHaveTheirUnit) {
  for (const auto& entry : all_cases()) {
    if (entry.yardstick.empty()) continue;
    const auto found = std::ranges::find(all_yardsticks(), entry.yardstick, &Yardstick::name);
    ASSERT_NE(found, all_yardsticks().end()) << entry.name;
    EXPECT_EQ(found->unit, entry.unit) << entry.name;
  }
}

}  // namespace
}  // namespace bench
