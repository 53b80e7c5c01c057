#include "kernels/blas/gemm_problem.hpp"

#include <cmath>
#include <limits>
#include <memory>
#include <mutex>

#include "harness/cases/random.hpp"

namespace bench::blas {
namespace {

// Each vector goes twice round, so that a rotated index needs no remainder.
struct Factors {
  std::vector<double> a, b, c;
  std::vector<double> row_scale, inner_scale, column_scale;
  std::once_flag product_known;
};

std::vector<double> cycle_twice(std::size_t n, const std::function<double(std::size_t)>& value) {
  std::vector<double> values(2 * n);
  for (std::size_t i = 0; i < n; ++i) values[i] = values[n + i] = value(i);
  return values;
}

std::vector<double> scales(std::size_t n, std::uint32_t seed) {
  return cycle_twice(n, [seed](std::size_t i) {
    const auto word = random_word(seed, i);
    return std::ldexp(word % 2 == 0 ? 1.0 : -1.0, static_cast<int>(word >> 28) - 8);
  });
}

std::vector<double> whole_numbers(std::size_t n, std::uint32_t seed, std::uint32_t largest) {
  return cycle_twice(n, [=](std::size_t i) {
    return static_cast<double>(random_word(seed, i) % (2 * largest + 1)) - largest;
  });
}

void multiply_cycles(Factors& factors, std::size_t n) {
  std::vector<double> product(n);
  for (std::size_t k = 0; k < n; ++k) {
    for (std::size_t i = 0; i < n; ++i) product[i] += factors.a[n + i - k] * factors.b[k];
  }
  factors.c = cycle_twice(n, [&](std::size_t i) { return product[i]; });
}

// element(row, column), filled column by column.
template <class Real, class Element>
Array matrix(std::size_t n, const Element& element, const std::function<void()>& prepare = [] {}) {
  return generated<Real>({n, n}, [=](std::size_t first, std::span<Real> out) {
    prepare();
    auto row = first % n;
    auto column = first / n;
    for (auto& value : out) {
      value = static_cast<Real>(element(row, column));
      if (++row == n) {
        row = 0;
        ++column;
      }
    }
  });
}

}  // namespace

template <class Real>
GemmProblem gemm_problem(std::size_t order) {
  const auto n = order;
  // n products of such numbers cannot outgrow the mantissa.
  const auto largest = static_cast<std::uint32_t>(
      std::sqrt(std::ldexp(1, std::numeric_limits<Real>::digits) / static_cast<double>(n)));
  const auto f = std::make_shared<Factors>();
  f->a = whole_numbers(n, 70, largest);
  f->b = whole_numbers(n, 71, largest);
  f->row_scale = scales(n, 72);
  f->inner_scale = scales(n, 73);
  f->column_scale = scales(n, 74);
  // Adding zero makes a sum that cancels +0, as it is on the device.
  return {
      matrix<Real>(
          n, [=](auto i, auto k) { return f->row_scale[i] * f->a[n + i - k] * f->inner_scale[k]; }),
      matrix<Real>(
          n,
          [=](auto k, auto j) { return f->b[n + k - j] / f->inner_scale[k] * f->column_scale[j]; }),
      matrix<Real>(
          n,
          [=](auto i, auto j) {
            return f->row_scale[i] * f->c[n + i - j] * f->column_scale[j] + 0.0;
          },
          [=] { std::call_once(f->product_known, multiply_cycles, std::ref(*f), n); })};
}

template GemmProblem gemm_problem<float>(std::size_t);
template GemmProblem gemm_problem<double>(std::size_t);

}  // namespace bench::blas
