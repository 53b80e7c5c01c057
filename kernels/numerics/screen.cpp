#include "kernels/numerics/screen.hpp"

#include <cmath>
#include <memory>

#include <fmt/format.h>

#include "harness/cases/random.hpp"

namespace bench::numerics {
namespace {

template <class Operand, class Result>
struct Judge : Screen<Operand, Result> {
  using Screen<Operand, Result>::operands;
  using Screen<Operand, Result>::rows;

  const Row<Operand>& row(std::size_t index) const { return rows[index / operands.size()]; }

  long double exact(std::size_t index) const {
    const auto& [a, b, c] = operands[index % operands.size()];
    return row(index).evaluate(a, b, c);
  }

  double error(std::size_t index, Result found) const {
    if (this->may_flush && found == 0) return 0;
    return ulp_error(found, exact(index));
  }

  std::string explain(const Mismatch& mismatch) const {
    const auto& expression = row(mismatch.index).expression;
    std::string words = fmt::format("{} gave {}, not {}, for", expression, mismatch.found_text,
                                    mismatch.expected_text);
    const auto& [a, b, c] = operands[mismatch.index % operands.size()];
    const auto spaced = " " + expression + " ";
    for (const auto& [name, value] : {std::pair{'a', a}, {'b', b}, {'c', c}}) {
      for (auto at = spaced.find(name); at != std::string::npos; at = spaced.find(name, at + 1)) {
        if (std::isalnum(spaced[at - 1]) != 0 || std::isalnum(spaced[at + 1]) != 0) continue;
        words += fmt::format(" {}={}", name, value);
        break;
      }
    }
    if constexpr (std::is_floating_point_v<Result>) {
      const double ulps = error(mismatch.index, static_cast<Result>(mismatch.found));
      const double limit = row(mismatch.index).tolerance;
      if (limit != EXACT && std::isfinite(ulps))
        words += fmt::format(", {:.3g} ULP off where {} are allowed", ulps, limit);
    }
    return words;
  }

  void observe(std::span<const std::byte> bytes, Observations& observed) const {
    const auto found = view_as<const Result>(bytes);
    for (std::size_t first = 0; first < found.size(); first += operands.size()) {
      const double limit = row(first).tolerance;
      if (limit == EXACT) continue;
      constexpr double beyond_measure = 1e30;  // JSON has no infinity
      double worst = 0;
      for (auto i = first; i < first + operands.size(); ++i)
        worst = std::max(worst, error(i, found[i]));
      observed.accuracy.push_back(
          {fmt::format("{} {}", sizeof(Result) == 4 ? "f32" : "f64", row(first).expression),
           std::min(worst, beyond_measure), limit == FREE ? std::nullopt : std::optional(limit)});
    }
  }
};

}  // namespace

template <class Real>
double ulp_error(Real found, long double exact) {
  using Limits = std::numeric_limits<Real>;
  if (std::isnan(exact) || std::isnan(found))
    return std::isnan(exact) && std::isnan(found) ? 0 : FREE;
  if (std::isinf(exact) || exact == 0) {
    return found == exact && std::signbit(found) == std::signbit(exact) ? 0 : FREE;
  }
  const int exponent = std::max(std::ilogb(exact), Limits::min_exponent - 1);
  return static_cast<double>(std::ldexp(std::abs(found - exact), Limits::digits - 1 - exponent));
}

template <class Operand, class Result>
BufferId Screen<Operand, Result>::add_to(Job& job) const {
  const auto judge = std::make_shared<const Judge<Operand, Result>>(Judge<Operand, Result>{*this});
  const auto input =
      job.input("operands", by_index<Operand>({operands.size(), 3}, [judge](std::size_t i) {
                  return judge->operands[i / 3][i % 3];
                }));
  const auto output =
      job.output(kernel, by_index<Result>({rows.size(), operands.size()},
                                          [judge](std::size_t i) { return judge->exact(i); }));
  auto& buffer = job.buffers[output.index];
  buffer.explain = [judge](const Mismatch& mismatch) { return judge->explain(mismatch); };
  if constexpr (std::is_floating_point_v<Result>) {
    buffer.accepts = [judge](std::size_t index, long double found, long double /*expected*/) {
      return judge->error(index, static_cast<Result>(found)) <= judge->row(index).tolerance;
    };
    buffer.observe = [judge](auto bytes, Observations& observed) {
      judge->observe(bytes, observed);
    };
  }
  job.steps.emplace_back(Launch{
      kernel, {input, output, static_cast<std::uint32_t>(operands.size())}, {operands.size()}});
  return output;
}

Job screen_job(const Setup& setup, std::string_view file) {
  Job job;
  job.program.add_files({"numerics/screen.cl", file});
  job.program.define("WITH_DOUBLE", setup.device().has_fp64() ? 1 : 0);
  return job;
}

Case numerics_case(const std::string& name, std::string summary,
                   std::function<Job(Setup&)> describe) {
  return {.name = "numerics/" + name,
          .summary = std::move(summary),
          .section = Section::numerics,
          .method = Method::check,
          .cannot_judge =
              [](const DeviceInfo& device) {
                return device.full_profile ? "" : "the embedded profile promises less";
              },
          .describe = std::move(describe)};
}

std::uint64_t random_long(std::uint32_t seed, std::size_t index) {
  return std::uint64_t{random_word(seed, 2 * index)} << 32 | random_word(seed, 2 * index + 1);
}

template <class Real>
Real random_real(std::uint32_t seed, std::size_t index, int lowest, int highest) {
  constexpr int digits = std::numeric_limits<Real>::digits;
  const auto mantissa = static_cast<Real>((random_long(seed, index) | 1ULL << 63) >> (64 - digits));
  const auto choice = random_word(~seed, index);
  const int exponent = lowest + static_cast<int>(choice / 2 % (highest - lowest + 1));
  return std::ldexp(choice % 2 == 0 ? mantissa : -mantissa, exponent + 1 - digits);
}

template struct Screen<float, float>;
template struct Screen<double, double>;
template struct Screen<float, std::int32_t>;
template struct Screen<std::uint64_t, float>;
template struct Screen<std::uint64_t, std::uint64_t>;
template float random_real(std::uint32_t, std::size_t, int, int);
template double random_real(std::uint32_t, std::size_t, int, int);
template double ulp_error(float, long double);
template double ulp_error(double, long double);

}  // namespace bench::numerics
