#include "kernels/nmo/trace_walk.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "kernels/nmo/stanzas.hpp"
#include "kernels/nmo/survey.hpp"

namespace bench::nmo {
namespace {

// Each revision has given meanings to codes that were free before it. SU has those of revision 1.
TraceKind kind_of(int id, const Layout& layout) {
  constexpr int interpolated = 16384;
  const int revision = layout.is_su ? 1 : layout.revision;
  if (revision == 2 && id >= interpolated) id -= interpolated;
  const auto among = [&](int first, int last) { return id >= first && id <= last; };
  if (id == 2) return TraceKind::dead;
  if (id == 3) return TraceKind::dummy;
  const bool timing = among(4, 8);  // time break, uphole, sweep, timing and water break
  const bool of_source = revision >= 1 && (among(9, 10) || among(18, 21));  // guns and vibrators
  const bool table = revision >= 1 && id == 22;                             // of velocities
  const bool not_seismic_in_time = revision == 2 && among(23, 41);
  return timing || of_source || table || not_seismic_in_time ? TraceKind::auxiliary
                                                             : TraceKind::live;
}

double start_of(const Header& header, const Layout& layout) {
  const double scalar = layout.revision >= 1 ? header[trace_header::time_scalar] : 0;
  const double seconds = 1e-3 * header[trace_header::delay];
  if (scalar == 0) return seconds;
  return scalar > 0 ? seconds * scalar : seconds / -scalar;
}

void override_with(const Header& extension, TraceRecord& trace) {
  const auto take = [&](auto field, auto& value) {
    if (extension[field] != 0) value = extension[field];
  };
  take(trace_extension::cdp, trace.cdp);
  take(trace_extension::offset, trace.offset);
  take(trace_extension::samples, trace.samples);
  take(trace_extension::interval, trace.extended_interval);
}

std::string cut_short(std::size_t number, std::size_t present, std::size_t needed) {
  return fmt::format(
      "it is cut short, or its traces differ in length: trace {} has only {} of its {} bytes",
      number + 1, present, needed);
}

std::string too_many_traces() {
  return fmt::format("it has more than {} traces", trace_limit);
}

}  // namespace

TraceWalk::TraceWalk(const InputFile& file, const Layout& layout)
    : file_(file),
      layout_(layout),
      position_(layout.first_trace),
      end_(file.size() - std::min(file.size(), layout.trailer_bytes.value_or(0))) {
  if (position_ >= end_) throw Misfit("it is cut short, before trace 1");
  if (layout.traces > trace_limit) throw Refusal(too_many_traces());
  if (layout.lengths == Lengths::own || layout.traces > 0 || !layout.trailer_bytes) return;
  // The size alone can spare a long walk.
  const auto whole_traces = (end_ - position_) / layout.trace_bytes();
  const auto rest = (end_ - position_) % layout.trace_bytes();
  if (rest != 0 && layout.additional_headers == 0)
    throw Misfit(cut_short(whole_traces, rest, layout.trace_bytes()));
  if (whole_traces > trace_limit) throw Misfit(too_many_traces());
}

std::optional<TraceRecord> TraceWalk::next() {
  if (at_end()) return std::nullopt;
  if (position_ == end_) {
    throw Misfit(fmt::format("it is cut short: its binary header promises {} traces, but it has {}",
                             layout_.traces, count_));
  }
  if (count_ == trace_limit) throw Refusal(too_many_traces());
  require_bytes(trace_header::size * (layout_.additional_headers > 0 ? 2 : 1));
  const Header header(file_, position_, trace_header::size, layout_.order);
  TraceRecord trace{.number = count_,
                    .kind = kind_of(header[trace_header::id], layout_),
                    .cdp = header[trace_header::cdp],
                    .offset = static_cast<double>(header[trace_header::offset]),
                    .interval = static_cast<double>(header[trace_header::interval]),
                    .start = start_of(header, layout_),
                    .weighting = layout_.format->is_integer ? header[trace_header::weighting] : 0,
                    .samples = header[trace_header::samples]};
  auto additional = layout_.additional_headers;
  if (const auto extension = read_extension()) {
    constexpr int last_in_file = 4;
    override_with(*extension, trace);
    const std::size_t own = (*extension)[trace_extension::additional_headers];
    if (own != 0) additional = std::min(own, additional);
    saw_last_ = ((*extension)[trace_extension::last_trace] & last_in_file) != 0;
  }
  trace.samples = checked_length(trace);
  trace.position = position_ + (1 + additional) * trace_header::size;
  const auto end = trace.position + trace.samples * layout_.format->size;
  require_bytes(end - position_);
  position_ = end;
  ++count_;
  return trace;
}

std::size_t TraceWalk::bytes_left_over() const {
  const auto left = end_ - position_;
  return !layout_.trailer_bytes && left % text_record_size == 0 ? 0 : left;
}

bool TraceWalk::at_end() const {
  if (layout_.traces > 0) return count_ == layout_.traces;
  if (saw_last_ || position_ == end_) return true;
  return !layout_.trailer_bytes && bytes_left_over() == 0 && starts_stanza(file_, position_);
}

void TraceWalk::require_bytes(std::size_t count) const {
  if (count > end_ - position_)
    throw Misfit(cut_short(count_, end_ - position_, std::max(count, layout_.trace_bytes())));
}

// Empty if there is none, or if a company's own header stands in its place.
std::optional<Header> TraceWalk::read_extension() const {
  if (layout_.additional_headers == 0) return std::nullopt;
  // No name at all, and SEG00001 in ASCII and in EBCDIC. Text is the same in every byte order.
  constexpr std::array<std::uint64_t, 3> names{0, 0x5345473030303031, 0xe2c5c7f0f0f0f0f1};
  const auto read = [&](ByteOrder order) {
    return Header(file_, position_ + trace_header::size, trace_header::size, order);
  };
  if (std::ranges::count(names, read(ByteOrder::big)[trace_extension::name]) == 0)
    return std::nullopt;
  return read(layout_.order);
}

std::size_t TraceWalk::checked_length(const TraceRecord& trace) {
  const auto length = layout_.lengths == Lengths::own ? trace.samples : layout_.samples;
  if (trace.kind != TraceKind::live || layout_.lengths == Lengths::fixed) return length;
  if (length == 0) throw Misfit("its headers give no number of samples");
  if (!live_samples_) live_samples_ = trace.samples;
  if (trace.samples != *live_samples_)
    throw Misfit(
        fmt::format("trace {} differs from the first in its number of samples", count_ + 1));
  return length;
}

}  // namespace bench::nmo
