#include <cmath>
#include <memory>
#include <mutex>

#include "harness/cases/case.hpp"
#include "harness/cases/random.hpp"
#include "harness/support/arithmetic.hpp"
#include "harness/support/parallel.hpp"
#include "kernels/compute/stirs.cl"

namespace bench {
namespace {

// Starting values repeat with this prime period, so the reference follows only that many chains and
// still covers every output.
constexpr std::size_t period = 1021;

// Short integers come back to where they began after 2^bits steps, so they are stirred after each
// lap of fewer. An odd lap keeps its steps from cancelling.
constexpr std::size_t lap_of(std::size_t bytes) {
  if (bytes == 1) return 255;
  return bytes == 2 ? 4095 : 0;
}

// Integers wrap round, and floats creep towards a fixed point too slowly to arrive: either way,
// every step shows in the result.
template <class T>
struct Recurrence {
  using Stored = T;
  static constexpr bool is_float = std::is_floating_point_v<T>;
  static constexpr T factor =
      is_float ? static_cast<T>(-0.99997) : static_cast<T>(0x5851f42d4c957f2dULL);
  static constexpr T odd_factor = factor;
  static constexpr T addend =
      is_float ? static_cast<T>(0.37) : static_cast<T>(0x14057b7ef767814fULL);
  static constexpr std::size_t lap = lap_of(sizeof(T));

  static T start(std::size_t i) {
    if constexpr (is_float) return random_float(50, i);
    return static_cast<T>(random_word(50, i) * 0x100000001ULL);
  }
  static T step(T x, T by) {
    if constexpr (is_float) {
      return std::fma(x, by, addend);
    } else {
      return static_cast<T>(std::uint64_t{x} * by + addend);
    }
  }
  static T stirred(T x) {
    if constexpr (lap > 0) x = static_cast<T>(STIR_INTEGER(x));
    return x;
  }
  static Stored stored(T x) { return x; }
};

// Halves may round towards zero, fuse or not, and flush. So they keep to whole numbers, which are
// exact from -2048 to 2048 in every case. Two steps add 1, and need all four operations for that.
// The stir takes back all but 1 of a lap's gain.
struct HalfRecurrence {
  using Stored = std::uint16_t;
  static constexpr bool is_float = false;
  static constexpr float factor = -2;
  static constexpr float odd_factor = -0.5F;
  static constexpr float addend = 2;
  static constexpr std::size_t lap = 1024;

  static float start(std::size_t i) { return static_cast<float>(random_word(50, i) % 1400) - 1000; }
  static float step(float x, float by) { return x * by + addend; }
  // NOLINTNEXTLINE(bugprone-integer-division): it rounds as the kernel's does
  static float stirred(float x) { return STIR_HALF(x, float, lap); }
  static Stored stored(float x) {
    Stored bits = 0;
    store(Half{}, x, std::as_writable_bytes(std::span(&bits, 1)));
    return bits;
  }
};

template <class Rule>
BENCH_VECTORISED std::vector<typename Rule::Stored> after_steps(std::size_t steps) {
  std::array<decltype(Rule::start(0)), period> values;
  for (std::size_t i = 0; i < period; ++i) values[i] = Rule::start(i);
  for (std::size_t step = 0; step < steps; ++step) {
    const auto factor = step % 2 == 0 ? Rule::factor : Rule::odd_factor;
    for (auto& value : values) value = Rule::step(value, factor);
    if constexpr (Rule::lap > 0) {
      if ((step + 1) % Rule::lap == 0)
        std::ranges::transform(values, values.begin(), Rule::stirred);
    }
  }
  std::vector<typename Rule::Stored> stored(period);
  for (std::size_t i = 0; i < period; ++i) stored[i] = Rule::stored(values[i]);
  return stored;
}

template <class Rule>
Array chains_after(std::size_t steps, std::size_t n) {
  using Stored = typename Rule::Stored;
  struct Lazy {
    std::once_flag once;
    std::vector<Stored> values;
  };
  return generated<Stored>(
      {n}, [steps, cycle = std::make_shared<Lazy>()](std::size_t first, std::span<Stored> out) {
        std::call_once(cycle->once, [&] { cycle->values = after_steps<Rule>(steps); });
        for (auto at = first % period; !out.empty(); at = 0) {
          const auto count = std::min(out.size(), period - at);
          std::copy_n(&cycle->values[at], count, out.begin());
          out = out.subspan(count);
        }
      });
}

template <class Rule>
Job multiply_add(const std::string& type, Setup& setup) {
  constexpr std::size_t bytes = sizeof(typename Rule::Stored);
  const bool cpu = setup.device().likes_few_items();
  const auto register_lanes = std::min<std::size_t>(16, setup.device().vector_bytes() / bytes);
  const auto group =
      setup.tune("group", cpu ? 1 : setup.group_within_limit(128), doublings(1, 1024));
  // A GPU computes short integers in whole registers, and packing them only costs instructions.
  const bool unpacked = bytes < 4 && type != "half";
  const std::size_t gpu_width = unpacked ? 1 : 2;
  const auto width = setup.tune("width", cpu ? register_lanes : gpu_width, doublings(1, 16));
  const std::size_t gpu_chains = type == "half" ? 8 : 2 * gpu_width;  // for two units at once
  const auto chains = setup.tune("chains", cpu ? 12 : gpu_chains, {1, 2, 4, 6, 8, 10, 12, 14});
  const auto steps = setup.size("steps");
  const auto n = setup.settle("values", round_up(setup.size("values"), group * chains * width));

  Job job;
  job.program.add_files({"common/macros.cl", "compute/stirs.cl", "compute/chains.cl"});
  job.program.define("VALUE", type);
  job.program.define("FACTOR", type == "half" ? "float" : type);
  job.program.define("WITH_HALF", type == "half" ? 1 : 0);
  job.program.define("WITH_DOUBLE", type == "double" ? 1 : 0);
  job.program.define("WITH_FMA", Rule::is_float);
  job.program.define("BYTES", bytes);
  job.program.define("GROUP", group);
  job.program.define("WIDTH", width);
  job.program.define("CHAINS", chains);
  job.program.define("STEPS", steps);
  job.program.define("LAP", Rule::lap);
  job.program.define(
      "UNROLL", setup.tune("unroll", cpu ? 2 : 256 / (gpu_width * gpu_width), doublings(1, 256)));
  // Some drivers compile halves without listing the extension. NVIDIA's cards have them from
  // compute capability 5.3 on.
  if (type == "half" && !setup.device().has_extension("cl_khr_fp16"))
    job.unclaimed = {"half precision", setup.device().compute_capability >= 53};
  const auto in = job.input("start", chains_after<Rule>(0, n));
  const auto out = job.output("values", chains_after<Rule>(steps, n));
  job.steps = {Launch{"multiply_add",
                      {in, out, Rule::factor, Rule::odd_factor, Rule::addend},
                      {n / chains / width},
                      {group}}};
  job.work = 2 * static_cast<double>(n) * static_cast<double>(steps);
  return job;
}

template <class Rule>
Case peak(const std::string& name, const std::string& type, Resource resource) {
  // The large count divides evenly among the compute units of many GPUs.
  const Parameter values{"values", {24 << 10, 96 << 10, 1155 << 10, 9240 << 10}, 1ULL << 32};
  return {.name = "compute/" + name,
          .variant = "tuned",
          .summary = "The peak rate of multiply-adds on " + type + ", counted as two operations.",
          .section = Section::peaks,
          .preset = Preset::standard,
          .unit = name.starts_with('f') ? "GFLOP/s" : "GOP/s",
          .bound = {resource, 1, true},
          .parameters = {values, {"steps", {8192, 8192, 8192, 8192}, 1 << 16}},
          .describe = std::bind_front(multiply_add<Rule>, type)};
}

// Each float is read and written once, so `steps` multiply-adds make steps / 4 operations a byte.
Case roofline() {
  auto curve = peak<Recurrence<float>>("f32", "float", Resource::fp32);
  curve.name = "curve/roofline";
  curve.variant.clear();
  curve.summary = "Float rate against multiply-adds for each value streamed through memory.";
  curve.section = Section::curve;
  curve.preset = Preset::full;
  curve.bound = {};
  curve.flops = 1;
  curve.parameters = {{"values", {1 << 24, 1 << 25, 1 << 26, 1 << 27}, 1ULL << 32},
                      {"steps", {256, 256, 1024, 1024}, 1 << 16}};
  curve.sweep = {"steps", 1};
  return curve;
}

const Workload workload([]() -> std::vector<Case> {
  auto f64 = peak<Recurrence<double>>("f64", "double", Resource::fp64);
  f64.unsupported = without_fp64;
  return {peak<HalfRecurrence>("f16", "half", Resource::fp16),
          peak<Recurrence<float>>("f32", "float", Resource::fp32),
          f64,
          peak<Recurrence<std::uint8_t>>("i8", "uchar", Resource::none),
          peak<Recurrence<std::uint16_t>>("i16", "ushort", Resource::none),
          peak<Recurrence<std::uint32_t>>("i32", "uint", Resource::int32),
          peak<Recurrence<std::uint64_t>>("i64", "ulong", Resource::none),
          roofline()};
});

}  // namespace
}  // namespace bench
