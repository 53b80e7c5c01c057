#include "harness/cases/case.hpp"
#include "kernels/moveout_stack/jobs.hpp"

namespace bench::moveout {
namespace {

auto describe(Problem (*make_problem)(const Dimensions&), Job (*make_job)(const Problem&, Setup&)) {
  return [=](Setup& setup) {
    return make_job(
        make_problem({setup.size("samples"), setup.size("traces-in"), setup.size("traces-out")}),
        setup);
  };
}

Case stack(std::string name, std::string summary) {
  return {.name = std::move(name),
          .summary = std::move(summary),
          .unit = "Gadd/s",
          .bound = {Resource::local_memory, sizeof(float)},  // one on-chip load an add
          .flops = 1,
          .yardstick = "host/moveout-stack",
          .parameters = {{"samples", {4000, 8000, 8000, 8000}, 1 << 24},
                         {"traces-in", {128, 256, 500, 2000}, 1 << 20},
                         {"traces-out", {256, 256, 4000, 8000}, 1 << 20}}};
}

const Workload workload([]() -> std::vector<Case> {
  const auto random =
      stack("moveout-stack/random", "Sums seismic traces, each shifted at random for each output.");
  auto grid = stack("moveout-stack/grid", "The same with the travel times from a grid of sources.");
  grid.bound.cost /= 2;  // two neighbouring outputs can share a load
  const auto tuned_random = random.as("tuned", describe(random_problem, tuned_job));
  // Narrow and shallow, but with outputs enough that a GPU gets the kernel of a large job.
  const Values build_sizes{{"samples", 1280}, {"traces-in", 4}, {"traces-out", 6000}};
  return {random.as("plain", describe(random_problem, plain_job)), tuned_random,
          grid.as("plain", describe(grid_problem, plain_job)),
          grid.as("tuned", describe(grid_problem, tuned_job)),
          build_case("moveout-stack", tuned_random, build_sizes)};
});

}  // namespace
}  // namespace bench::moveout
