#include <algorithm>
#include <cmath>
#include <numeric>

#include "kernels/mandelbrot/reference.hpp"
#include "tests/unit/properties.hpp"

namespace bench::mandelbrot {
namespace {

// Written out again, with no shortcut, as a second opinion on the reference.
template <class Real>
std::uint32_t count_naively(const View<Real>& view, std::uint32_t column, std::uint32_t row) {
  const Real cx = std::fma(static_cast<Real>(column), view.dx, view.left);
  const Real cy = std::fma(static_cast<Real>(row), view.dy, view.bottom);
  std::uint32_t count = 0;
  for (Real x = 0, y = 0; count < view.limit && std::fma(x, x, y * y) <= 4; ++count) {
    const Real old_x = std::exchange(x, std::fma(x, x, std::fma(-y, y, cx)));
    y = 2 * (old_x * y) + cy;
  }
  return count;
}

template <class Real>
void agrees_with_naive_loop() {
  const auto any = [](std::size_t most) { return static_cast<std::uint32_t>(any_size(1, most)); };
  const View<Real> view{any(70), any(20), any(1500)};
  std::vector<std::uint32_t> counts(view.width * view.height);
  compute_counts(view, Cycles::skipped, std::span(counts));
  for (std::uint32_t i = 0; i < counts.size(); ++i) {
    RC_ASSERT(counts[i] == count_naively(view, i % view.width, i / view.width));
  }
}

TEST(Mandelbrot, ReferenceAgreesWithANaiveLoop) {
  for_all(&agrees_with_naive_loop<float>);
  for_all(&agrees_with_naive_loop<double>);
}

template <class Real>
void has_a_late_witness() {
  const auto view = witnesses<Real>(
      static_cast<std::uint32_t>(any_size(fewest_iterations, most_iterations<float>)));
  std::vector<std::uint32_t> counts(view.height);
  compute_counts(view, Cycles::skipped, std::span(counts));
  RC_ASSERT(std::ranges::any_of(
      counts, [&](std::uint32_t count) { return count < view.limit && count > view.limit / 2; }));
}

TEST(Mandelbrot, SomeWitnessLeavesInTheSecondHalfOfItsSteps) {
  for_all(&has_a_late_witness<float>);
  for_all(&has_a_late_witness<double>);
}

TEST(Mandelbrot, ThePictureHasTheKnownArea) {
  const View<float> view{1024, 1024, 4096};
  std::vector<std::uint32_t> counts(1 << 20);
  compute_counts(view, Cycles::skipped, std::span(counts));
  const auto inside = static_cast<double>(std::count(counts.begin(), counts.end(), 4096));
  EXPECT_NEAR(inside * view.dx * view.dy, 1.5066, 0.005);
}

}  // namespace
}  // namespace bench::mandelbrot
