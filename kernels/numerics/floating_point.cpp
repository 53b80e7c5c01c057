#include <cfloat>
#include <cmath>

#include "kernels/numerics/double_literals.cl"
#include "kernels/numerics/fingerprint.cl"
#include "kernels/numerics/functions.cl"
#include "kernels/numerics/rounding.cl"
#include "kernels/numerics/screen.hpp"
#include "kernels/numerics/special_values.cl"
#include "kernels/numerics/subnormals.cl"
#include "kernels/numerics/unsafe_math.cl"

namespace bench::numerics {
namespace {

// OpenCL's functions, as the lists name them.
using std::atan2, std::cos, std::exp, std::exp2, std::fabs, std::fma, std::fmax, std::fmin,
    std::isinf, std::isnan, std::log, std::log2, std::pow, std::sin, std::sqrt, std::tan, std::tanh;
constexpr auto rsqrt = [](long double x) { return 1 / sqrt(x); };
constexpr auto mad = [](long double x, long double y, long double z) { return x * y + z; };
constexpr auto native_divide = std::divides<long double>();
constexpr auto native_rsqrt = rsqrt;
constexpr auto native_sqrt = sqrtl;
constexpr auto native_exp = expl;
constexpr auto native_log = logl;
constexpr auto native_sin = sinl;

// The exponents of a, b and c.
using Ranges = std::array<std::pair<int, int>, 3>;

template <class Real>
Operands<Real> random_operands(const Ranges& ranges) {
  Operands<Real> operands(2048);
  for (std::size_t i = 0; i < operands.size(); ++i) {
    for (std::uint32_t k = 0; k < 3; ++k)
      operands[i][k] = random_real<Real>(20 + k, i, ranges[k].first, ranges[k].second);
  }
  return operands;
}

template <class Real>
Operands<Real> rounding_operands() {
  auto operands = random_operands<Real>({{{-8, 8}, {-8, 8}, {-8, 8}}});
  for (std::size_t i = 0; i < operands.size(); ++i) {
    auto& [a, b, c] = operands[i];
    if (i % 4 == 1) c = -(a * b);  // only a fused operation leaves anything
    if (i % 4 == 2)
      b = std::ldexp(Real{1}, std::ilogb(a) - std::numeric_limits<Real>::digits);  // a tie
  }
  return operands;
}

template <class Real>
Operands<Real> function_operands() {
  auto operands = random_operands<Real>({{{-6, 6}, {-6, 3}, {-4, 12}}});
  for (auto& triple : operands) triple[0] = fabs(triple[0]);
  return operands;
}

template <class Real>
Operands<Real> subnormal_operands() {
  constexpr int normal = std::numeric_limits<Real>::min_exponent - 1;
  return random_operands<Real>({{{normal - 20, normal - 2}, {normal, normal + 1}, {60, 70}}});
}

// Both precisions of one file, the second where the device has it.
Job both_precisions(Setup& setup, std::string_view file, const Screen<float, float>& floats,
                    const Screen<double, double>& doubles) {
  auto job = screen_job(setup, file);
  floats.add_to(job);
  if (setup.device().has_fp64()) doubles.add_to(job);
  return job;
}

template <class Real>
Job one_screen(Setup& setup, std::string_view file, const Screen<Real, Real>& screen) {
  auto job = screen_job(setup, file);
  screen.add_to(job);
  return job;
}

Job rounding(Setup& setup) {
  return both_precisions(setup, "numerics/rounding.cl",
                         {"floats", rounding_operands<float>(), {ROUNDING(SCREEN_ROW)}},
                         {"doubles", rounding_operands<double>(), {DOUBLE_ROUNDING(SCREEN_ROW)}});
}

Job functions(Setup& setup) {
  return both_precisions(setup, "numerics/functions.cl",
                         {"floats", function_operands<float>(), {FLOAT_FUNCTIONS(SCREEN_ROW)}},
                         {"doubles", function_operands<double>(), {EITHER_PRECISION(SCREEN_ROW)}});
}

Job subnormals(Setup& setup) {
  const bool promised = std::ranges::count(setup.device().fp32, "subnormals") > 0;
  return both_precisions(
      setup, "numerics/subnormals.cl",
      {"floats", subnormal_operands<float>(), {SUBNORMALS(SCREEN_ROW)}, !promised},
      {"doubles", subnormal_operands<double>(), {SUBNORMALS(SCREEN_ROW)}});
}

Job unsafe_math(Setup& setup) {
  auto operands = random_operands<float>({{{10, 26}, {-4, 4}, {0, 0}}});
  for (auto& triple : operands) triple[2] = std::copysign(0.0F, triple[2]);
  return one_screen<float>(setup, "numerics/unsafe_math.cl",
                           {"floats", operands, {ALGEBRA(SCREEN_ROW)}});
}

Job special_values(Setup& setup) {
  const auto operands = all_pairs<float>({NAN, INFINITY, -INFINITY, 0.0F, -0.0F, 1, -1, 4});
  // NOLINTNEXTLINE(misc-redundant-expression): a == a and a - a are the point
  return one_screen<float>(setup, "numerics/special_values.cl",
                           {"floats", operands, {SPECIAL_VALUES(SCREEN_ROW)}});
}

Job double_literals(Setup& setup) {
  return one_screen<double>(
      setup, "numerics/double_literals.cl",
      {"doubles", random_operands<double>({{{-8, 8}}}), {DOUBLE_LITERAL_USES(SCREEN_ROW)}});
}

void note_habits(std::span<const std::byte> bytes, Observations& observed) {
  const auto results = view_as<const float>(bytes);
  auto& habits = observed.fingerprint;
  habits["a * b + c"] = results[0] != 0 ? "fused" : "not fused";
  habits["mad"] = results[1] != 0 ? "fused" : "not fused";
  habits["subnormal operands"] = results[2] != 0 ? "kept" : "flushed";
  habits["subnormal results"] = results[3] != 0 ? "kept" : "flushed";
}

Job fingerprint(Setup& setup) {
  auto job =
      one_screen<float>(setup, "numerics/fingerprint.cl",
                        {"natives", function_operands<float>(), {NATIVE_FUNCTIONS(SCREEN_ROW)}});
  constexpr float a = 1 + 0x1p-20F;
  const auto habits =
      Screen<float, float>{"habits", {{a, -(a * a), FLT_MIN / 4}}, {HABITS(SCREEN_ROW)}}.add_to(
          job);
  job.buffers[habits.index].observe = note_habits;
  return job;
}

const Workload workload([]() -> std::vector<Case> {
  auto literals = numerics_case("double-literals",
                                "Literals without a suffix keep double precision in arithmetic.",
                                double_literals);
  literals.unsupported = without_fp64;
  literals.cannot_judge = nullptr;  // no profile may narrow a literal
  return {
      numerics_case("rounding", "Add, multiply and fma are correctly rounded, ties included.",
                    rounding),
      numerics_case("functions",
                    "Division, sqrt and common functions keep the specification's ULP limits.",
                    functions),
      numerics_case("unsafe-math",
                    "The compiler does not regroup sums or drop signed zeros unasked.",
                    unsafe_math),
      numerics_case("subnormals", "Subnormals are kept wherever the device promises them.",
                    subnormals),
      numerics_case("special-values", "NaN, infinities and signed zeros behave as IEEE 754 says.",
                    special_values),
      literals,
      numerics_case("fingerprint",
                    "Records contraction, subnormals and native functions' error; judges nothing.",
                    fingerprint)};
});

}  // namespace
}  // namespace bench::numerics
