#include "harness/cases/element.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <limits>

#include <Imath/half.h>
#include <boost/mp11/algorithm.hpp>
#include <fmt/format.h>

namespace bench {
namespace {

template <class T>
constexpr ElementFacts describe(std::string_view name, std::string_view numpy,
                                std::string_view code) {
  using Limits = std::numeric_limits<T>;
  return {name,
          numpy,
          code,
          sizeof(T),
          Limits::lowest(),
          Limits::max(),
          Limits::is_integer ? 0 : Limits::digits};
}

constexpr std::array<ElementFacts, std::variant_size_v<Element>> facts{
    describe<std::int8_t>("char", "int8", "|i1"),
    describe<std::uint8_t>("uchar", "uint8", "|u1"),
    describe<std::int16_t>("short", "int16", "<i2"),
    describe<std::uint16_t>("ushort", "uint16", "<u2"),
    describe<std::int32_t>("int", "int32", "<i4"),
    describe<std::uint32_t>("uint", "uint32", "<u4"),
    describe<std::int64_t>("long", "int64", "<i8"),
    describe<std::uint64_t>("ulong", "uint64", "<u8"),
    ElementFacts{"half", "float16", "<f2", sizeof(Half), -65504, 65504, 11},
    describe<float>("float", "float32", "<f4"),
    describe<double>("double", "float64", "<f8")};

// Rounds before it narrows to a float, since rounding twice can give the wrong neighbour.
Half nearest_half(long double value) {
  constexpr int least_exponent = -14;
  constexpr int fraction_bits = 10;
  if (std::isnormal(value)) {
    const int last_place = std::max(std::ilogb(value), least_exponent) - fraction_bits;
    value = std::ldexp(std::nearbyint(std::ldexp(value, -last_place)), last_place);
  }
  return {imath_float_to_half(static_cast<float>(value))};
}

template <class Visitor>
auto visit_value(const Element& element, std::span<const std::byte> bytes, Visitor visit) {
  return std::visit(
      [&]<class T>(T value) {
        std::memcpy(&value, bytes.data(), sizeof value);
        if constexpr (std::is_same_v<T, Half>) {
          return visit(imath_half_to_float(value.bits));
        } else {
          return visit(value);
        }
      },
      element);
}

}  // namespace

const ElementFacts& facts_of(const Element& element) {
  return facts.at(element.index());
}

std::optional<Element> element_named(std::string_view name) {
  const std::size_t index = std::ranges::find(facts, name, &ElementFacts::name) - facts.begin();
  if (index == facts.size()) return std::nullopt;
  return boost::mp11::mp_with_index<facts.size()>(
      index, [](auto which) { return Element(std::in_place_index<which>); });
}

long double value_of(const Element& element, std::span<const std::byte> bytes) {
  return visit_value(element, bytes, [](auto value) { return static_cast<long double>(value); });
}

std::string text_of(const Element& element, std::span<const std::byte> bytes) {
  return visit_value(element, bytes, [](auto value) { return fmt::format("{}", value); });
}

void store(const Element& element, long double value, std::span<std::byte> bytes) {
  std::visit(
      [&]<class T>(T stored) {
        if constexpr (std::is_same_v<T, Half>) {
          stored = nearest_half(value);
        } else {
          stored = static_cast<T>(value);
        }
        std::memcpy(bytes.data(), &stored, sizeof stored);
      },
      element);
}

}  // namespace bench
