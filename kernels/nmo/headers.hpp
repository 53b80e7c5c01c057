#pragma once

#include <cstdint>
#include <stdexcept>
#include <vector>

#include <boost/endian/conversion.hpp>

#include "harness/support/files.hpp"

// The binary headers of SEG-Y, whose trace header SU shares.
namespace bench::nmo {

// Why a file cannot be stacked, in words that follow its name.
struct Refusal : std::runtime_error {
  using std::runtime_error::runtime_error;
};

enum class ByteOrder { big, little, swapped_pairs };

// Swapped pairs are put back, which leaves the bytes big-endian.
std::vector<unsigned char> read_bytes(const InputFile& file, std::size_t position, std::size_t size,
                                      ByteOrder order = ByteOrder::big);

template <class T>
struct Field {
  std::size_t byte;  // counted from 1, as the standard does
};

class Header {
 public:
  Header(const InputFile& file, std::size_t position, std::size_t size, ByteOrder order)
      : bytes_(read_bytes(file, position, size, order)), order_(order) {}

  template <class T>
  T operator[](Field<T> field) const {
    using boost::endian::endian_load;
    using boost::endian::order;
    const auto* const bytes = &bytes_.at(field.byte - 1);
    return order_ == ByteOrder::little ? endian_load<T, sizeof(T), order::little>(bytes)
                                       : endian_load<T, sizeof(T), order::big>(bytes);
  }

 private:
  std::vector<unsigned char> bytes_;
  ByteOrder order_;
};

// The textual header, and the binary one after it.
namespace file_header {
constexpr std::size_t size = 3600;
constexpr Field<std::uint16_t> interval{3217};
constexpr Field<std::uint16_t> samples{3221};
constexpr Field<std::uint16_t> format{3225};
constexpr Field<std::int16_t> measurement_system{3255};
// From revision 1 on:
constexpr Field<std::uint8_t> major_revision{3501};
constexpr Field<std::uint8_t> minor_revision{3502};
constexpr Field<std::int16_t> fixed_length{3503};
constexpr Field<std::int16_t> text_records{3505};
// From revision 2 on:
constexpr Field<std::uint32_t> extended_samples{3269};
constexpr Field<double> extended_interval{3273};
constexpr Field<std::uint32_t> byte_order{3297};
constexpr Field<std::uint32_t> additional_headers_2_0{3507};
constexpr Field<std::uint16_t> additional_headers{3507};
constexpr Field<std::uint64_t> traces{3513};
constexpr Field<std::uint64_t> first_trace{3521};
constexpr Field<std::int32_t> trailer_records{3529};
}  // namespace file_header

namespace trace_header {
constexpr std::size_t size = 240;
constexpr Field<std::int32_t> sequence{1};
constexpr Field<std::int32_t> cdp{21};
constexpr Field<std::int16_t> id{29};
constexpr Field<std::int32_t> offset{37};
constexpr Field<std::int16_t> delay{109};
constexpr Field<std::uint16_t> samples{115};
constexpr Field<std::uint16_t> interval{117};
constexpr Field<std::int16_t> weighting{169};
// From revision 1 on:
constexpr Field<std::int16_t> time_scalar{215};
}  // namespace trace_header

// Revision 2's first additional trace header. A value that is not zero overrides its namesake.
namespace trace_extension {
constexpr Field<std::int64_t> cdp{25};
constexpr Field<double> offset{129};
constexpr Field<std::uint32_t> samples{137};
constexpr Field<double> interval{145};
constexpr Field<std::uint16_t> additional_headers{157};
constexpr Field<std::uint16_t> last_trace{159};
constexpr Field<std::uint64_t> name{233};
}  // namespace trace_extension

}  // namespace bench::nmo
