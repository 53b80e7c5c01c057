#include "harness/cases/element.hpp"

#include <cmath>

#include <gtest/gtest.h>

namespace bench {
namespace {

long double half_value(std::uint16_t bits) {
  return value_of(Half{}, std::as_bytes(std::span(&bits, 1)));
}

std::uint16_t half_bits(long double value) {
  std::uint16_t bits = 0;
  store(Half{}, value, std::as_writable_bytes(std::span(&bits, 1)));
  return bits;
}

TEST(Half, HasItsKnownValues) {
  EXPECT_EQ(half_value(0x0001), 0x1p-24L);
  EXPECT_EQ(half_value(0xc100), -2.5L);
  EXPECT_EQ(half_value(0x7bff), 65504);
  EXPECT_EQ(half_bits(-0.0L), 0x8000);
  EXPECT_EQ(half_bits(INFINITY), 0x7c00);
  EXPECT_TRUE(std::isnan(half_value(half_bits(NAN))));
}

TEST(Half, RoundsToTheNearestAndTiesToEven) {
  for (std::uint16_t bits = 0; bits < 0x7bff; ++bits) {
    const auto middle = (half_value(bits) + half_value(bits + 1)) / 2;
    ASSERT_EQ(half_bits(half_value(bits)), bits);
    ASSERT_EQ(half_bits(std::nextafter(middle, 0.0L)), bits);
    ASSERT_EQ(half_bits(middle), bits + bits % 2);
    ASSERT_EQ(half_bits(std::nextafter(middle, 1e9L)), bits + 1);
  }
}

}  // namespace
}  // namespace bench
