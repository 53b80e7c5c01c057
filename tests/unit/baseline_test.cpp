#include "harness/comparing/baseline.hpp"

#include <gmock/gmock.h>

namespace bench {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::Field;

Run run_of(const std::vector<double>& rates) {
  Run run{.state = "complete"};
  for (const double rate : rates) {
    const auto index = run.devices.size();
    run.devices.push_back(
        {.index = index,
         .info = {.name = "GPU", .type = "gpu", .pci_address = "slot" + std::to_string(index)}});
    run.results.push_back({.device = index,
                           .name = "a/b",
                           .clock = "event",
                           .paced_by = std::string(pace::device),
                           .metrics = {{"throughput", "GB/s", {{rate}}}}});
  }
  return run;
}

auto is(Trouble trouble, const char* pci_address) {
  return AllOf(Field(&DeviceFinding::trouble, trouble),
               Field(&DeviceFinding::pci_address, pci_address));
}

TEST(Baseline, HoldsEveryDeviceAgainstItsModel) {
  EXPECT_THAT(hold_against_baseline(run_of({100, 90, 120}), run_of({100})),
              ElementsAre(is(Trouble::slow, "slot1")));
}

TEST(Baseline, ARunThatItCannotJudgeDoesNotPass) {
  auto run = run_of({100});
  run.results.front().name = "other/case";
  EXPECT_THAT(hold_against_baseline(run, run_of({100})),
              ElementsAre(is(Trouble::not_compared, "slot0"), is(Trouble::no_peer, "slot0")));
  EXPECT_THAT(hold_against_baseline(run_of({}), run_of({100})),
              ElementsAre(is(Trouble::not_compared, "")));
}

TEST(Baseline, OfGpusNeedNotCoverTheCpu) {
  auto run = run_of({100, 1});
  run.devices.back().info.type = "cpu";
  EXPECT_THAT(hold_against_baseline(run, run_of({100})),
              ElementsAre(is(Trouble::no_peer, "slot1")));
}

}  // namespace
}  // namespace bench
