#include "kernels/nmo/stanzas.hpp"

#include <algorithm>
#include <array>

#include "harness/support/text.hpp"
#include "kernels/nmo/headers.hpp"

namespace bench::nmo {
namespace {

// A file with more must give its first trace's position.
constexpr std::size_t most_records = INT16_MAX;

// Only the characters that tell names apart.
char from_ebcdic(unsigned char code) {
  constexpr std::array<std::pair<std::size_t, std::string_view>, 10> runs{{{0x40, " "},
                                                                           {0x4d, "("},
                                                                           {0x5d, ")"},
                                                                           {0x7a, ":"},
                                                                           {0x81, "abcdefghi"},
                                                                           {0x91, "jklmnopqr"},
                                                                           {0xa2, "stuvwxyz"},
                                                                           {0xc1, "ABCDEFGHI"},
                                                                           {0xd1, "JKLMNOPQR"},
                                                                           {0xe2, "STUVWXYZ"}}};
  for (const auto& [first, letters] : runs) {
    if (code >= first && code < first + letters.size()) return letters[code - first];
  }
  return code < 0x40 ? '\0' : '?';
}

// In lower case and without spaces, which mean nothing in it. Empty if no stanza starts here.
std::string stanza_name(const InputFile& file, std::size_t position) {
  const auto bytes = read_bytes(file, position, trace_header::size);
  std::string text(bytes.begin(), bytes.end());
  if (from_ebcdic(bytes.front()) == '(') std::ranges::transform(bytes, text.begin(), from_ebcdic);
  std::erase(text, ' ');
  const auto end = text.find("))");
  // A trace header can begin with the bytes of two brackets, but goes on with zeros.
  if (!text.starts_with("((") || end >= text.find('\0')) return {};
  return lower_case(text.substr(2, end - 2));
}

// The position of the first record whose name is `wanted`.
std::optional<std::size_t> find_stanza(const InputFile& file, std::size_t position, std::size_t end,
                                       bool (*wanted)(const std::string&)) {
  end = std::min({end, file.size(), position + most_records * text_record_size});
  for (; position + text_record_size <= end; position += text_record_size) {
    if (wanted(stanza_name(file, position))) return position;
  }
  return std::nullopt;
}

}  // namespace

bool starts_stanza(const InputFile& file, std::size_t position) {
  return position + text_record_size <= file.size() && !stanza_name(file, position).empty();
}

std::optional<std::size_t> end_of_text(const InputFile& file, std::size_t position) {
  const auto last = find_stanza(file, position, file.size(), [](const std::string& name) {
    return name == "seg:endtext" || name == "endtext";
  });
  return last ? std::optional(*last + text_record_size) : std::nullopt;
}

bool describes_trace_headers(const InputFile& file, std::size_t position, std::size_t end) {
  const auto is_layout = [](const std::string& name) {
    return name.starts_with("seg:layout") || name.starts_with("seg:traceheadermapping");
  };
  return find_stanza(file, position, end, is_layout).has_value();
}

}  // namespace bench::nmo
