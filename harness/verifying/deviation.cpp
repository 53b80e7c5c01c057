#include "harness/verifying/deviation.hpp"

#include <charconv>
#include <cmath>
#include <limits>

#include <boost/crc.hpp>
#include <fmt/format.h>

namespace bench {
namespace {

std::string rounded_up(double value) {
  constexpr double half_a_third_digit = 1.005;
  const auto text = fmt::format("{:.3g}", value);
  double shown = value;
  std::from_chars(text.data(), text.data() + text.size(), shown);
  return shown >= value ? text : fmt::format("{:.3g}", value * half_a_third_digit);
}

}  // namespace

void Deviation::add(const ElementFacts& facts, long double found, long double expected) {
  constexpr auto infinity = std::numeric_limits<double>::infinity();
  Tolerance needed{infinity, infinity, infinity};
  if (const auto error = std::abs(found - expected); std::isfinite(error)) {
    needed = {static_cast<double>(error / ulp_at(facts, expected)), static_cast<double>(error),
              expected != 0 ? static_cast<double>(error / std::abs(expected)) : infinity};
  }
  add({1, needed});
}

void Deviation::add(const Deviation& other) {
  count += other.count;
  largest = {std::max(largest.ulp, other.largest.ulp), std::max(largest.abs, other.largest.abs),
             std::max(largest.rel, other.largest.rel)};
  may_be_rounding &= other.may_be_rounding;
}

bool Deviation::is_far_beyond(double spread) const {
  constexpr double margin = 16;  // a few runs show only part of the spread
  return !may_be_rounding && largest.abs > margin * spread;
}

std::string Deviation::text() const {
  return fmt::format("abs {}, rel {}, ulp {}", rounded_up(largest.abs), rounded_up(largest.rel),
                     rounded_up(largest.ulp));
}

Deviation deviation_between(const Array& found, const Array& expected, const Tolerance& tolerance) {
  const auto& facts = facts_of(expected.element);
  Deviation deviation;
  long double scale = 0;
  std::vector<std::byte> others;
  for_each_piece(expected, [&](std::size_t first, std::span<const std::byte> piece) {
    others.resize(piece.size());
    found.fill(first, others);
    if (std::ranges::equal(piece, others)) return;
    for (std::size_t at = 0; at < piece.size(); at += facts.size) {
      const auto right = value_of(expected.element, piece.subspan(at));
      const auto value = value_of(expected.element, std::span(others).subspan(at));
      if (std::isfinite(right)) scale = std::max(scale, std::abs(right));
      if (!tolerance.admits(facts, value, right)) deviation.add(facts, value, right);
    }
  });
  deviation.may_be_rounding =
      deviation.count == 0 ||
      (facts.is_real() && deviation.largest.abs <= std::ldexp(scale, -facts.digits / 2));
  return deviation;
}

std::string digest_of(const Array& array) {
  constexpr std::uint64_t ecma_polynomial = 0x42f0e1eba9ea3693;
  boost::crc_optimal<64, ecma_polynomial, ~0ULL, ~0ULL, true, true> crc;
  for_each_piece(array, [&](std::size_t, std::span<const std::byte> piece) {
    crc.process_bytes(piece.data(), piece.size());
  });
  return fmt::format("{:016x}", crc.checksum());
}

}  // namespace bench
