#include "kernels/nmo/sample_formats.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cfloat>
#include <cmath>
#include <cstdint>

#include <boost/endian/conversion.hpp>

namespace bench::nmo {
namespace {

constexpr int ibm_float_code = 1;
constexpr int double_code = 6;

float narrowed(double value) {
  return std::abs(value) <= FLT_MAX ? static_cast<float>(value) : INFINITY;
}

// A sign, a power of 16 with a bias of 64, and a fraction of 24 bits, normalised or not.
float from_ibm(std::uint32_t word) {
  const auto scale =
      std::bit_cast<double>(std::uint64_t{1023 - 24 - 256 + 4 * (word >> 24 & 0x7f)} << 52);
  return narrowed((word >> 31 == 0 ? scale : -scale) * (word & 0xffffff));
}

template <int Code, class Word>
float value_of(Word word) {
  if constexpr (Code == ibm_float_code) return from_ibm(word);
  if constexpr (Code == ieee_float_code) return std::bit_cast<float>(word);
  if constexpr (Code == double_code) return narrowed(std::bit_cast<double>(word));
  return static_cast<float>(word);
}

template <int Code, class Word, std::size_t Size = sizeof(Word)>
constexpr SampleFormat format() {
  return {Code, Size, Code != ibm_float_code && Code != ieee_float_code && Code != double_code,
          [](const unsigned char* bytes, bool little_endian, std::span<float> samples) {
            using boost::endian::endian_load;
            using boost::endian::order;
            for (auto& sample : samples) {
              sample = value_of<Code>(little_endian ? endian_load<Word, Size, order::little>(bytes)
                                                    : endian_load<Word, Size, order::big>(bytes));
              bytes += Size;
            }
          }};
}

constexpr std::array formats{format<ibm_float_code, std::uint32_t>(),
                             format<2, std::int32_t>(),
                             format<3, std::int16_t>(),
                             format<ieee_float_code, std::uint32_t>(),
                             format<double_code, std::uint64_t>(),
                             format<7, std::int32_t, 3>(),
                             format<8, std::int8_t>(),
                             format<9, std::int64_t>(),
                             format<10, std::uint32_t>(),
                             format<11, std::uint16_t>(),
                             format<12, std::uint64_t>(),
                             format<15, std::uint32_t, 3>(),
                             format<16, std::uint8_t>()};

}  // namespace

const SampleFormat* sample_format(int code) {
  const auto* const found = std::ranges::find(formats, code, &SampleFormat::code);
  return found != formats.end() ? found : nullptr;
}

}  // namespace bench::nmo
