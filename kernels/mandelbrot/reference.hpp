#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

namespace bench::mandelbrot {

// The pixel centres of -2.1..0.6 by -1.35..1.35, row by row from the bottom left.
template <class Real>
struct View {
  std::uint32_t width;
  std::uint32_t height;
  std::uint32_t limit;
  Real dx = static_cast<Real>(2.7 / width);
  Real dy = static_cast<Real>(2.7 / height);
  Real left = static_cast<Real>(-2.1 + 1.35 / width);
  Real bottom = static_cast<Real>(-1.35 + 1.35 / height);
};

// Points that leave late, the first of them just before `limit`. A pixel that stays inside has the
// same count whether its steps were taken or not, and a small picture may have few others.
// The point -3/4 + i e leaves after about pi / e steps.
template <class Real>
View<Real> witnesses(std::uint32_t limit) {
  // Several of a tuned kernel's blocks, since steps that are missing in the last one show nowhere.
  limit = std::max(limit, 2048U);
  return {.width = 1,
          .height = 32,
          .limit = limit,
          .dx = 0,
          .dy = static_cast<Real>(0.1 / limit),
          .left = -0.75,
          .bottom = static_cast<Real>(3.15 / limit)};
}

// In fewer steps, an orbit from zero does not feel every operation.
constexpr std::uint32_t fewest_iterations = 4;

// In floats, rounding holds slower orbits for ever, so that no witness would leave.
template <class Real>
constexpr std::uint32_t most_iterations = sizeof(Real) == sizeof(float) ? 1 << 15 : 1 << 24;

// Whether an orbit that repeats itself is still run to the limit, as every kernel runs it.
enum class Cycles { skipped, followed };

// The exact count of every pixel.
template <class Real>
void compute_counts(const View<Real>& view, Cycles cycles, std::span<std::uint32_t> counts);

double total_steps(std::span<const std::byte> counts);

}  // namespace bench::mandelbrot
