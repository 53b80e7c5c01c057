#include "kernels/nmo/weights.hpp"

#include <cmath>
#include <functional>

#include <boost/math/special_functions/sinc.hpp>
// In Boost 1.74, uBLAS's checks for debugging do not compile as C++20.
#define BOOST_UBLAS_NDEBUG
#include <boost/numeric/ublas/lu.hpp>
#include <boost/numeric/ublas/matrix.hpp>

namespace bench::nmo {
namespace {

namespace ublas = boost::numeric::ublas;
// uBLAS's own storage does not compile as C++20 before Boost 1.75.
using Vector = ublas::vector<double, std::vector<double>>;

Vector solve(int order, const std::function<double(int, int)>& coefficient,
             const std::function<double(int)>& right_side) {
  ublas::matrix<double, ublas::row_major, std::vector<double>> matrix(order, order);
  Vector solution(order);
  for (int row = 0; row < order; ++row) {
    for (int column = 0; column < order; ++column) matrix(row, column) = coefficient(row, column);
    solution(row) = right_side(row);
  }
  ublas::permutation_matrix<std::size_t, std::vector<std::size_t>> pivots(order);
  lu_factorize(matrix, pivots);
  lu_substitute(matrix, pivots, solution);
  return solution;
}

// Least squares over the band that eight points can carry.
Vector weights_at(double fraction) {
  const auto sinc = [](double z) {
    return boost::math::sinc_pi(M_PI * (0.066 + 0.265 * std::log(taps)) * z);
  };
  return solve(
      taps, [&](int l, int j) { return sinc(l - j); },
      [&](int l) { return sinc(3 - l + fraction); });
}

}  // namespace

const std::vector<float>& weight_table() {
  static const auto table = [] {
    std::vector<float> rows((fractions + 1) * taps);
    for (int row = 1; row < fractions; ++row)
      std::ranges::copy(weights_at(static_cast<double>(row) / fractions), &rows[row * taps]);
    rows[3] = rows[fractions * taps + 4] = 1;
    return rows;
  }();
  return table;
}

Polynomials weight_polynomials() {
  Polynomials polynomials{};
  constexpr int terms = std::tuple_size_v<Polynomials::value_type>;
  // Chebyshev's nodes, spread so that the two ends, where the form is exact, are the outermost.
  const auto node = [](int i) {
    const auto root = [](int k) { return std::cos(M_PI * (k + 0.5) / (terms + 2)); };
    return root(i + 1) / root(0) / 2;
  };
  for (int tap = 0; tap < taps / 2; ++tap) {
    const auto remainder = [&](int i) {
      const double s = node(i);
      return (weights_at(s + 0.5)(tap) - (tap == 3 ? 0.5 - s : 0)) / (0.25 - s * s);
    };
    std::ranges::copy(
        solve(
            terms, [&](int i, int power) { return std::pow(node(i), power); }, remainder),
        polynomials.at(tap).begin());
  }
  return polynomials;
}

}  // namespace bench::nmo
