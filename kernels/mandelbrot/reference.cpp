#include "kernels/mandelbrot/reference.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "harness/cases/array.hpp"
#include "harness/support/arithmetic.hpp"
#include "harness/support/parallel.hpp"
#include "kernels/mandelbrot/recurrence.cl"

namespace bench::mandelbrot {
namespace {

using std::fma;

constexpr std::uint32_t lanes = 32;
constexpr std::uint32_t steps_between_looks = 12;  // a multiple of the commonest periods

// Tests every step, unlike the tuned kernels. An orbit that returns to an earlier point, bit for
// bit, repeats for ever, so its count is known without running it (Brent's cycle search).
template <class Real>
void count_strip(const View<Real>& view, Cycles cycles, std::uint32_t row,
                 std::uint32_t first_column, std::uint32_t* counts) {
  using Lanes = std::array<Real, lanes>;
  // As wide as Real, which lets the compiler keep one vector layout.
  using Word = std::conditional_t<sizeof(Real) == 4, std::int32_t, std::int64_t>;
  const Real cy = fma(static_cast<Real>(row), view.dy, view.bottom);
  Lanes cx;
  for (std::uint32_t i = 0; i < lanes; ++i) {
    cx[i] = fma(static_cast<Real>(std::min(first_column + i, view.width - 1)), view.dx, view.left);
  }
  Lanes x{};
  Lanes y{};
  Lanes earlier_x{};
  Lanes earlier_y{};
  std::array<Word, lanes> count{};
  std::array<Word, lanes> live;
  live.fill(1);
  const Word skips = cycles == Cycles::skipped ? 1 : 0;

  for (std::uint32_t done = 0, looks = 1; done < view.limit; ++looks) {
    const auto steps = std::min(steps_between_looks, view.limit - done);
    for (std::uint32_t step = 0; step < steps; ++step) {
#pragma omp simd
      for (std::uint32_t i = 0; i < lanes; ++i) {
        live[i] &= static_cast<Word>(INSIDE(x[i], y[i]));
        count[i] += live[i];
        STEP(Real, x[i], y[i], cx[i], cy)
      }
    }
    done += steps;
    Word any_live = 0;
#pragma omp simd reduction(| : any_live)
    for (std::uint32_t i = 0; i < lanes; ++i) {
      const Word repeats = live[i] & skips & static_cast<Word>(x[i] == earlier_x[i]) &
                           static_cast<Word>(y[i] == earlier_y[i]);
      count[i] = repeats != 0 ? static_cast<Word>(view.limit) : count[i];
      live[i] ^= repeats;
      any_live |= live[i];
    }
    if (any_live == 0) break;
    if (std::has_single_bit(looks)) {
      earlier_x = x;
      earlier_y = y;
    }
  }
  std::copy_n(count.begin(), std::min(lanes, view.width - first_column), counts);
}

template <class Real>
BENCH_VECTORISED void count_strips(const View<Real>& view, Cycles cycles, std::size_t begin,
                                   std::size_t end, std::span<std::uint32_t> counts) {
  const auto strips_in_row = ceil_div(view.width, lanes);
  for (auto strip = begin; strip < end; ++strip) {
    const auto row = strip / strips_in_row;
    const auto column = strip % strips_in_row * lanes;
    count_strip(view, cycles, row, column, &counts[row * view.width + column]);
  }
}

}  // namespace

template <class Real>
void compute_counts(const View<Real>& view, Cycles cycles, std::span<std::uint32_t> counts) {
  const std::size_t steps_in_a_grain = cycles == Cycles::skipped ? 1 << 22 : 1 << 15;
  const auto grain = std::clamp<std::size_t>(steps_in_a_grain / view.limit, 1, 1024);
  parallel_for(
      view.height * ceil_div(view.width, lanes), grain,
      [&](std::size_t begin, std::size_t end) { count_strips(view, cycles, begin, end, counts); });
}

double total_steps(std::span<const std::byte> counts) {
  const auto words = view_as<const std::uint32_t>(counts);
  return static_cast<double>(
      std::reduce(words.begin(), words.end(), std::uint64_t{0}, std::plus<std::uint64_t>()));
}

template void compute_counts(const View<float>&, Cycles, std::span<std::uint32_t>);
template void compute_counts(const View<double>&, Cycles, std::span<std::uint32_t>);

}  // namespace bench::mandelbrot
