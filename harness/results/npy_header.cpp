#include "harness/results/npy_header.hpp"

#include <charconv>
#include <set>

#include <boost/endian/conversion.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "harness/support/arithmetic.hpp"
#include "harness/support/errors.hpp"

namespace bench {
namespace {

constexpr std::string_view magic = "\x93NUMPY";
constexpr std::size_t length_at = 8;  // after two bytes of version

// Reads as much of Python's syntax for literals as a plain array's header can hold.
class Literals {
 public:
  explicit Literals(std::string_view text) : rest_(text) {}

  static void require(bool sound) {
    if (!sound)
      throw UsageError("its header is damaged, or is not that of a plain array of numbers");
  }

  bool take(std::string_view token) {
    skip_blanks();
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  // Calls read_item for each item between the brackets. A comma may follow the last.
  void list(std::string_view open, std::string_view close, const std::function<void()>& read_item) {
    require(take(open));
    while (!take(close)) {
      read_item();
      if (take(",")) continue;
      require(take(close));
      break;
    }
  }

  std::string string() {
    take("u");  // Python 2's mark of Unicode
    const std::string_view quote = take("'") ? "'" : "\"";
    require(quote == "'" || take(quote));
    std::string text(rest_.substr(0, rest_.find(quote)));
    rest_.remove_prefix(text.size());
    require(take(quote));
    return text;
  }

  bool boolean() {
    if (take("True")) return true;
    require(take("False"));
    return false;
  }

  std::size_t number() {
    skip_blanks();
    std::size_t value = 0;
    const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
    require(error == std::errc{});
    rest_.remove_prefix(end - rest_.data());
    take("L");  // Python 2's mark of a long integer
    return value;
  }

  bool at_end() {
    skip_blanks();
    return rest_.empty();
  }

 private:
  void skip_to(std::size_t position) { rest_.remove_prefix(std::min(position, rest_.size())); }

  void skip_blanks() {
    while (true) {
      skip_to(rest_.find_first_not_of(" \t\r\n\f"));
      if (!rest_.starts_with('#')) return;
      skip_to(rest_.find('\n'));
    }
  }

  std::string_view rest_;
};

NpyHeader parse_dictionary(std::string_view text) {
  NpyHeader header;
  Literals literals(text);
  std::set<std::string> keys;
  literals.list("{", "}", [&] {
    const auto key = literals.string();
    Literals::require(literals.take(":"));
    keys.insert(key);
    if (key == "descr") {
      header.type = literals.string();
    } else if (key == "fortran_order") {
      header.fortran_order = literals.boolean();
    } else {
      Literals::require(key == "shape");
      header.shape.clear();
      literals.list("(", ")", [&] { header.shape.push_back(literals.number()); });
    }
  });
  Literals::require(keys.size() == 3 && literals.at_end());
  return header;
}

}  // namespace

NpyHeader parse_npy_header(std::string_view start) {
  if (start.size() < length_at + 4 || !start.starts_with(magic))
    throw UsageError("it is not a .npy file; save the array with numpy.save");
  const auto* const bytes = reinterpret_cast<const unsigned char*>(start.data());
  const int version = bytes[magic.size()];
  if (version < 1 || version > 3)
    throw UsageError(fmt::format("it is of version {} of the format; we read 1 to 3", version));
  const std::size_t text_at = length_at + (version == 1 ? 2 : 4);
  const std::size_t length = version == 1 ? boost::endian::load_little_u16(bytes + length_at)
                                          : boost::endian::load_little_u32(bytes + length_at);
  if (text_at + length > npy_header_limit)
    throw UsageError("its header is longer than the limit of 10000 bytes");
  if (text_at + length > start.size()) throw UsageError("it is cut short, within its header");
  auto header = parse_dictionary(start.substr(text_at, length));
  header.size = text_at + length;
  return header;
}

std::string npy_header(std::string_view type, const Shape& shape) {
  constexpr std::size_t text_at = length_at + 2;
  constexpr std::size_t alignment = 64;
  const auto text = fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({}{}), }}",
                                type, fmt::join(shape, ", "), shape.size() == 1 ? "," : "");
  const auto length = round_up(text_at + text.size() + 1, alignment) - text_at;
  auto header = std::string(magic) + std::string{1, 0, 0, 0};
  boost::endian::store_little_u16(reinterpret_cast<unsigned char*>(&header[length_at]), length);
  return header + fmt::format("{:<{}}\n", text, length - 1);
}

}  // namespace bench
