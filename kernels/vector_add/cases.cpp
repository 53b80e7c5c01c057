#include "harness/support/arithmetic.hpp"
#include "kernels/streaming/streaming.hpp"
#include "kernels/vector_add/problem.hpp"

namespace bench {
namespace {

std::vector<BufferId> add_buffers(Job& job, std::size_t n) {
  streaming::count_traffic(job, n, 3);
  const vector_add::Problem problem(n);
  return {job.input("a", problem.a), job.input("b", problem.b), job.output("c", problem.sums)};
}

Job plain(Setup& setup) {
  const std::uint64_t n = setup.size("n");
  Job job;
  const auto buffers = add_buffers(job, n);
  job.program.add_files({"vector_add/plain.cl"});
  job.steps = {Launch{"vector_add", {buffers[0], buffers[1], buffers[2], n}, {round_up(n, 256)}}};
  return job;
}

Job tuned(Setup& setup) {
  // What a GPU starts all at once costs only its launch, and the shortest kernel is then the
  // fastest.
  const auto& device = setup.device();
  if (!device.likes_few_items() && setup.size("n") <= device.items_at_once()) return plain(setup);
  Job job;
  const auto buffers = add_buffers(job, setup.size("n"));
  streaming::Layout(setup).launch(job, "vector_add/tuned.cl", "vector_add",
                                  {buffers.begin(), buffers.end()});
  return job;
}

Job boost_compute(Setup& setup) {
  Job job;
  job.steps = {Call{"transform", add_buffers(job, setup.size("n"))}};
  return job;
}

const Workload workload([]() -> std::vector<Case> {
  auto add = streaming::memory_case("vector-add/f32", "Adds two arrays of n floats.");
  add.flops = 1.0 / (3 * sizeof(float));
  add.yardstick = "host/vector-add";
  const auto tuned_add = add.as("tuned", tuned);
  auto library_add = add.as("boost-compute", boost_compute);
  library_add.preset = Preset::standard;
  auto build = build_case("vector-add", tuned_add, {{"n", 100000}});
  build.is_control = true;
  return {add.as("plain", plain), tuned_add, library_add, build};
});

}  // namespace
}  // namespace bench
