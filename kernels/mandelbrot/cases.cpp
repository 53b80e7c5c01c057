#include <cmath>

#include <fmt/core.h>

#include "harness/cases/case.hpp"
#include "harness/support/arithmetic.hpp"
#include "kernels/mandelbrot/reference.hpp"

namespace bench::mandelbrot {
namespace {

template <class Real>
constexpr bool is_double = sizeof(Real) == sizeof(double);

// All that the variants share. Each work-item takes `tile` columns and rows of pixels, and the
// launch is rounded up to a multiple of `multiple` work-items.
template <class Real>
Job make_job(const Setup& setup, std::string_view file, const Shape& tile, const Shape& multiple,
             const Shape& local) {
  const auto size = [&](const char* key) { return static_cast<std::uint32_t>(setup.size(key)); };
  const View<Real> view{size("width"), size("height"), size("iterations")};
  const std::string_view real = is_double<Real> ? "double" : "float";
  Job job;
  job.program.add_files({"common/macros.cl", "mandelbrot/recurrence.cl", file});
  job.program.define("REAL", real);
  job.program.define("WITH_DOUBLE", is_double<Real> ? 1 : 0);
  const auto launch = [&](const std::string& name, const View<Real>& part) {
    const auto key =
        fmt::format("mandelbrot {} {} {}x{} {}", name, real, part.width, part.height, part.limit);
    const auto counts = job.output(
        name,
        reference<std::uint32_t>(key, {part.height, part.width},
                                 std::bind_front(compute_counts<Real>, part, Cycles::skipped)));
    return Launch{
        "mandelbrot",
        {counts, part.width, part.height, part.limit, part.left, part.bottom, part.dx, part.dy},
        {round_up(ceil_div(part.width, tile[0]), multiple[0]),
         round_up(ceil_div(part.height, tile[1]), multiple[1])},
        local};
  };
  job.steps = {launch("counts", view)};
  job.before_check = {launch("witnesses", witnesses<Real>(view.limit))};
  job.buffers.front().is_picture = true;
  job.work_in_reference = total_steps;
  return job;
}

template <class Real>
Job plain(Setup& setup) {
  return make_job<Real>(setup, "mandelbrot/plain.cl", {1, 1}, {16, 16}, {});
}

// How many columns a tile of `pixels` takes. The nearer it is to a square of the plane, the more
// alike are their counts, and the fewer steps are spent on pixels that have left.
std::size_t tile_columns(Setup& setup, std::size_t pixels, std::size_t divides) {
  std::vector<std::size_t> choices;
  for (std::size_t columns = 1; columns <= divides; ++columns) {
    if (divides % columns == 0) choices.push_back(columns);
  }
  const double square = std::sqrt(static_cast<double>(pixels * setup.size("width")) /
                                  static_cast<double>(setup.size("height")));
  const auto skew = [&](std::size_t columns) {
    return std::abs(std::log(static_cast<double>(columns) / square));
  };
  return setup.tune("columns", std::ranges::min(choices, {}, skew), choices);
}

template <class Real>
Job tuned_for_gpu(Setup& setup) {
  const auto items = setup.tune("group", setup.group_within_limit(128), doublings(1, 1024));

  // Doubles are slow enough to hide their own latency, and a small picture needs all its items.
  const bool large = setup.size("width") * setup.size("height") >= 1 << 23;
  const auto pixels =
      setup.tune("pixels", large && !is_double<Real> ? 4 : 1, {1, 2, 3, 4, 5, 6, 8});
  const auto in_lockstep = std::min<std::size_t>(items, 32);
  const auto columns = tile_columns(setup, in_lockstep * pixels, in_lockstep);
  const Shape group{columns, items / columns};
  auto job = make_job<Real>(setup, "mandelbrot/gpu.cl", {1, pixels}, group, group);
  job.program.define("PIXELS", pixels);
  job.program.define("LEAD_IN", setup.tune("lead-in", 32, doublings(16, 128)));
  job.program.define("SHORT_BLOCK", setup.tune("short-block", 8, doublings(4, 16)));
  job.program.define("LONG_BLOCK", setup.tune("long-block", 128, doublings(32, 512)));
  return job;
}

template <class Real>
Job tuned_for_cpu(Setup& setup) {
  const auto lanes =
      setup.tune("lanes", setup.device().vector_bytes() / sizeof(Real), doublings(2, 16));
  // AVX-512 has twice the registers.
  const auto chains = setup.tune("chains", setup.device().vector_bytes() >= 64 ? 6 : 5,
                                 {2, 3, 4, 5, 6, 7, 8, 10, 12});
  const auto columns = tile_columns(setup, lanes * chains, lanes * chains);
  auto job = make_job<Real>(setup, "mandelbrot/cpu.cl", {columns, lanes * chains / columns}, {1, 1},
                            {1, 1});
  job.program.define("COLUMNS", columns);
  job.program.define("LANES", lanes);
  job.program.define("CHAINS", chains);
  job.program.define("BLOCK", setup.tune("block", 64, doublings(8, 128)));
  return job;
}

template <class Real>
Job tuned(Setup& setup) {
  return setup.device().likes_few_items() ? tuned_for_cpu<Real>(setup) : tuned_for_gpu<Real>(setup);
}

template <class Real>
Case picture(const char* name, const char* summary, Resource units,
             std::array<std::size_t, tier_count> side) {
  constexpr std::size_t exact_in_float = 1 << 24;
  return {.name = name,
          .summary = summary,
          .unit = "Giter/s",
          .bound = {units, 8},  // four instructions a step, each in the place of two operations
          .flops = units == Resource::fp32 ? 7.0 : 0,
          .yardstick = units == Resource::fp32 ? "host/mandelbrot" : "",
          .parameters = {
              {"width", side, exact_in_float},
              {"height", side, exact_in_float},
              {"iterations", {4096, 4096, 4096, 4096}, most_iterations<Real>, fewest_iterations}}};
}

const Workload workload([]() -> std::vector<Case> {
  const auto f32 =
      picture<float>("mandelbrot/f32", "Escape counts of the Mandelbrot set in single precision.",
                     Resource::fp32, {256, 512, 2048, 8192});
  // Smaller, because most GPUs run doubles 32 or 64 times slower, under a desktop's watchdog.
  auto f64 = picture<double>("mandelbrot/f64", "The same in double precision.", Resource::fp64,
                             {256, 512, 1024, 4096});
  f64.unsupported = without_fp64;
  const auto tuned_f32 = f32.as("tuned", tuned<float>);
  return {
      f32.as("plain", plain<float>), tuned_f32, f64.as("plain", plain<double>),
      f64.as("tuned", tuned<double>),
      build_case("mandelbrot", tuned_f32, {{"width", 16}, {"height", 16}, {"iterations", 256}})};
});

}  // namespace
}  // namespace bench::mandelbrot
