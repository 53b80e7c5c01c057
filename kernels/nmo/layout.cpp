#include "kernels/nmo/layout.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "kernels/nmo/stanzas.hpp"

namespace bench::nmo {
namespace {

constexpr int feet_code = 2;

// 0 where the file ends before that header does.
std::size_t samples_at(const InputFile& file, std::size_t position, ByteOrder order) {
  if (position > file.size() || file.size() - position < trace_header::size) return 0;
  return Header(file, position, trace_header::size, order)[trace_header::samples];
}

bool has_whole_traces(const InputFile& file, const Layout& su) {
  return su.samples > 0 && file.size() % su.trace_bytes() == 0;
}

bool has_second_header(const InputFile& file, const Layout& su) {
  return su.samples > 0 && samples_at(file, su.trace_bytes(), su.order) == su.samples;
}

// SU has no file header. The right order makes whole traces and, failing that, smaller numbers.
Layout su_layout(const InputFile& file) {
  const auto in_order = [&](ByteOrder order) {
    return Layout{.order = order, .is_su = true, .samples = samples_at(file, 0, order)};
  };
  const std::array layouts{in_order(ByteOrder::big), in_order(ByteOrder::little)};
  return std::ranges::min(layouts, {}, [&](const Layout& layout) {
    using namespace trace_header;
    const Header first(file, 0, size, layout.order);
    double magnitude = 0;
    for (const double value :
         std::array<int, 5>{first[sequence], first[cdp], first[offset], first[id], first[interval]})
      magnitude += std::log1p(std::abs(value));
    return std::tuple(!has_second_header(file, layout), !has_whole_traces(file, layout), magnitude);
  });
}

// A file that was copied from tape may keep its label.
std::size_t label_size(const InputFile& file) {
  const auto bytes = read_bytes(file, 0, 15);
  const std::string label(bytes.begin(), bytes.end());
  return label.substr(4, 2) == "SY" && label.ends_with("RECORD") ? 128 : 0;
}

// Major and minor. Some writers take the two bytes for one number, and so exchange them. In
// revision 0 they were free for anything.
std::pair<int, int> revision_of(const Header& header) {
  const int major = header[file_header::major_revision];
  const int minor = header[file_header::minor_revision];
  if (major == 2 || (major == 1 && minor == 0)) return {major, minor};
  if (minor <= 2 && major < minor) return {minor, major};
  return {0, 0};
}

// Only one byte order makes a small number of the format code. Empty if this is not SEG-Y.
std::optional<ByteOrder> byte_order_of(const InputFile& file, std::size_t start) {
  if (file.size() < start + file_header::size) return std::nullopt;
  const Header header(file, start, file_header::size, ByteOrder::big);
  const auto code = header[file_header::format];
  if (code == 0) return std::nullopt;
  if (code <= UINT8_MAX) return ByteOrder::big;
  if (code % 256 != 0) return std::nullopt;
  const bool pairs =
      revision_of(header).first == 2 && header[file_header::byte_order] == 0x02010403;
  return pairs ? ByteOrder::swapped_pairs : ByteOrder::little;
}

const SampleFormat* format_of(const Header& header, ByteOrder order) {
  const auto code = header[file_header::format];
  const auto* const format = sample_format(code);
  if (format == nullptr) throw Refusal(fmt::format("its sample format {} is not supported", code));
  if (format->size == 3 && order == ByteOrder::swapped_pairs)
    throw Refusal("its bytes are swapped in pairs, which has no meaning for samples of 3 bytes");
  return format;
}

void read_revision_2(const Header& header, Layout& layout) {
  using namespace file_header;
  if (header[extended_samples] != 0) layout.samples = header[extended_samples];
  layout.extended_interval = header[extended_interval];
  if (header[fixed_length] == 1) layout.lengths = Lengths::fixed;
  // Revision 2.1 halved this field, and segyio writes the short one under either number.
  const bool wide = revision_of(header).second == 0 && header[additional_headers_2_0] <= UINT16_MAX;
  layout.additional_headers = wide ? header[additional_headers_2_0] : header[additional_headers];
  layout.traces = header[traces];
  layout.first_trace = header[first_trace];
  layout.trailer_bytes = header[trailer_records] * text_record_size;
  if (header[trailer_records] < 0) layout.trailer_bytes.reset();
}

std::optional<std::size_t> after_text(const InputFile& file, const Header& header,
                                      std::size_t text) {
  const auto records = header[file_header::text_records];
  return records < 0 ? end_of_text(file, text) : text + records * text_record_size;
}

std::vector<Layout> segy_layouts(const InputFile& file, std::size_t start, ByteOrder order) {
  const Header header(file, start, file_header::size, order);
  Layout layout{.order = order,
                .format = format_of(header, order),
                .revision = revision_of(header).first,
                .samples = header[file_header::samples],
                .interval = static_cast<double>(header[file_header::interval]),
                .in_feet = header[file_header::measurement_system] == feet_code};
  if (layout.revision == 2) read_revision_2(header, layout);

  const auto text = start + file_header::size;
  std::vector<std::size_t> first_traces;
  if (layout.revision == 0) first_traces.push_back(text);
  if (const auto first =
          layout.first_trace != 0 ? layout.first_trace : after_text(file, header, text))
    first_traces.push_back(*first);
  if (first_traces.empty())
    throw Refusal("no ((SEG: EndText)) stanza ends its extended textual headers");
  if (first_traces.front() < text)
    throw Refusal("its binary header puts the first trace among the file headers");
  first_traces.erase(std::unique(first_traces.begin(), first_traces.end()), first_traces.end());

  std::vector<Layout> layouts;
  for (const auto first : first_traces) {
    layouts.push_back(layout);
    layouts.back().first_trace = first;
    layouts.back().describes_trace_headers = describes_trace_headers(file, text, first);
  }
  return layouts;
}

std::vector<Layout> claimed_layouts(const InputFile& file, bool named_su) {
  const std::string cut_short = "it is cut short, before the end of its file headers";
  if (file.size() < trace_header::size) throw Refusal(cut_short);
  const auto su = su_layout(file);
  const bool whole = has_whole_traces(file, su);
  const bool repeats = has_second_header(file, su);
  // Samples can look like a format code, but hardly like a whole file of SU traces as well.
  if (whole && (named_su || repeats)) return {su};
  const auto start = label_size(file);
  if (const auto order = byte_order_of(file, start)) return segy_layouts(file, start, *order);
  if (named_su || whole || (repeats && file.size() >= file_header::size)) return {su};
  throw Refusal(file.size() < file_header::size
                    ? cut_short
                    : "it is neither SEG-Y, with a known sample format, nor SU");
}

}  // namespace

std::vector<Layout> possible_layouts(const InputFile& file, bool named_su) {
  const auto claimed = claimed_layouts(file, named_su);
  std::vector<Layout> layouts;
  std::ranges::copy_if(claimed, std::back_inserter(layouts),
                       [](const Layout& layout) { return layout.samples > 0; });
  for (auto layout : claimed) {
    const auto own = samples_at(file, layout.first_trace, layout.order);
    if (own > 0 && own != layout.samples) {
      layout.lengths = Lengths::agreed;
      layout.samples = own;
      layouts.push_back(layout);
    }
    layout.lengths = Lengths::own;
    layouts.push_back(layout);
  }
  return layouts;
}

}  // namespace bench::nmo
