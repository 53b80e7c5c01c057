#include "harness/cases/case.hpp"

namespace bench {
namespace {

Job empty(Setup& /*setup*/) {
  Job job;
  job.program.add_files({"empty/empty.cl"});
  job.steps = {Launch{"empty", {job.output("ran", array_of<std::uint32_t>({1}))}, {1}, {1}}};
  return job;
}

Job round_trip(Setup& setup) {
  auto job = empty(setup);
  job.waits_for_each = true;
  job.work = 1;
  return job;
}

const Workload workload([]() -> std::vector<Case> {
  auto build = build_case("empty", {.describe = empty}, {});
  build.summary = "Build times of an empty kernel: the compiler's fixed cost.";
  build.preset = Preset::quick;
  build.is_control = true;
  return {build,
          {.name = "latency/launch",
           .summary = "The time from enqueueing an empty kernel to knowing that it has run.",
           .section = Section::latency,
           .method = Method::latency,
           .preset = Preset::standard,
           .unit = "us",
           .describe = round_trip}};
});

}  // namespace
}  // namespace bench
