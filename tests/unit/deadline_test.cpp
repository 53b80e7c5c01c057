#include "harness/supervision/deadline.hpp"

#include "tests/unit/properties.hpp"

namespace bench {
namespace {

TEST(Deadline, CountsOnlyTheTurnsInWhichAWorkerCouldAnswer) {
  for_all([] {
    constexpr double turn = 1.0 / 16;
    const auto turns = any_size(1, 100);
    Deadline deadline(turn * static_cast<double>(turns));
    for (std::size_t counted = 0; counted <= turns; ++counted) {
      RC_ASSERT(!deadline.count(static_cast<double>(any_size(1, 100000)), false));
      RC_ASSERT(!deadline.count(turn, true));
      RC_ASSERT(!deadline.has_passed() && !deadline.is_abandoned());
      RC_ASSERT(deadline.count(turn, false));
    }
    RC_ASSERT(deadline.has_passed());
  });
}

TEST(Deadline, AWorkerThatAloneStaysStoppedIsGivenUp) {
  Deadline deadline(1);
  for (int turn = 0; turn < 1000; ++turn) deadline.count(0.05, true);
  EXPECT_TRUE(deadline.is_abandoned());
}

}  // namespace
}  // namespace bench
