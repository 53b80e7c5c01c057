#include "kernels/nmo/seismic_file.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "harness/support/errors.hpp"
#include "harness/support/interrupt.hpp"
#include "harness/support/text.hpp"
#include "kernels/nmo/trace_walk.hpp"

namespace bench::nmo {
namespace {

constexpr double metres_per_foot = 0.3048;
constexpr float amplitude_limit = 1e28F;  // any fold of these can be summed in a float
// Within these, the square of an offset over the interval fits a float.
constexpr double offset_limit = 1U << 31;
constexpr double shortest_interval = 1e-3;  // microseconds
constexpr double longest_interval = 1e9;
// Further from time zero, a float can no longer tell where between two samples a time lies.
constexpr double time_limit = 1 << 17;  // samples

struct StoredTrace {
  std::size_t position;
  int weighting;
};

// Reads the samples of a file's traces.
struct SampleReader {
  void read(const Trace& trace, std::span<float> samples) const {
    const auto [position, weighting] = traces[trace.number];
    const auto size = layout.format->size;
    const auto bytes = read_bytes(*file, position, samples.size() * size,
                                  size == 1 ? ByteOrder::big : layout.order);
    layout.format->decode(bytes.data(), layout.order == ByteOrder::little, samples);
    if (weighting != 0) {
      for (auto& sample : samples) sample = std::ldexp(sample, -weighting);
    }
    const auto wild = std::ranges::find_if_not(
        samples, [](float sample) { return std::abs(sample) <= amplitude_limit; });
    if (wild == samples.end()) return;
    throw UsageError(fmt::format(
        "{}: sample {} of trace {} is {}, which cannot be stacked; is its sample format right?",
        path.string(), wild - samples.begin() + 1, trace.number + 1, *wild));
  }

  std::filesystem::path path;
  std::shared_ptr<const InputFile> file;
  Layout layout;
  std::vector<StoredTrace> traces;  // by their number
};

// The traces that are not stacked.
class LeftOut {
 public:
  void add(const TraceRecord& trace) {
    ++counts_[trace.kind];
    if (trace.kind == TraceKind::dead) cdps_.insert(trace.cdp);
  }

  // "3 dead traces and 1 dummy trace".
  std::string counts() const {
    static const std::map<TraceKind, std::string_view> nouns{
        {TraceKind::dead, "dead trace"},
        {TraceKind::dummy, "dummy trace"},
        {TraceKind::auxiliary, "auxiliary trace"}};
    std::vector<std::string> parts;
    for (const auto& [kind, count] : counts_) parts.push_back(counted(count, nouns.at(kind)));
    return fmt::format("{}", fmt::join(parts, " and "));
  }

  void add_notes(Survey& survey) const {
    if (!counts_.empty()) survey.notes.push_back(counts() + " left out");
    auto lost = cdps_;
    for (const auto& trace : survey.traces) lost.erase(trace.cdp);
    if (lost.empty()) return;
    survey.notes.push_back(fmt::format("no stack for {} with no live trace, {}CDP {}",
                                       counted(lost.size(), "gather"),
                                       lost.size() > 1 ? "first " : "", *lost.begin()));
  }

 private:
  std::map<TraceKind, std::size_t> counts_;
  std::set<std::int64_t> cdps_;
};

void check_trace(const TraceRecord& trace, const TraceRecord& first, const Layout& layout) {
  const auto differs = [&](std::string_view what) {
    throw Refusal(fmt::format("trace {} differs from the first in its {}", trace.number + 1, what));
  };
  const auto interval = [](const TraceRecord& one) {
    return one.extended_interval != 0 ? one.extended_interval : one.interval;
  };
  // The first trace's own interval may be NaN, which interval_of() names.
  if (layout.lengths != Lengths::fixed && trace.number != first.number &&
      interval(trace) != interval(first))
    differs("sample interval");
  if (trace.start != first.start) differs("delay");
  if (std::isnan(trace.offset) || std::abs(trace.offset) > offset_limit)
    throw Refusal(fmt::format("trace {} has an offset of {}", trace.number + 1, trace.offset));
}

// In seconds. The short fields hold no fraction, so they give way to an extended one.
double interval_of(const TraceRecord& first, const Layout& layout) {
  const bool extended = layout.extended_interval != 0 || first.extended_interval != 0;
  const auto of_file = extended ? layout.extended_interval : layout.interval;
  const auto own = extended ? first.extended_interval : first.interval;
  const auto interval = of_file != 0 ? of_file : own;
  if (interval == 0) throw Refusal("its headers give no sample interval");
  if (std::isnan(interval) || interval < shortest_interval || interval > longest_interval) {
    throw Refusal(fmt::format("its sample interval of {} us is not between {} and {} us", interval,
                              shortest_interval, longest_interval));
  }
  if (own != 0 && own != interval && layout.lengths != Lengths::fixed) {
    throw Refusal(
        fmt::format("the sample interval is {} us in its binary header, but {} us in its traces",
                    of_file, own));
  }
  return 1e-6 * interval;
}

void set_times(Survey& survey, const TraceRecord& first, const Layout& layout) {
  survey.samples = first.samples;
  survey.interval = interval_of(first, layout);
  survey.start = first.start;
  if (std::abs(survey.start / survey.interval) + static_cast<double>(survey.samples) > time_limit) {
    throw Refusal(fmt::format("its {} and its delay of {} s exceed the limit of {} samples",
                              counted(survey.samples, "sample"), survey.start, time_limit));
  }
}

Survey read_survey(SampleReader reader) {
  const auto& layout = reader.layout;
  Survey survey;
  LeftOut left_out;
  std::optional<TraceRecord> first;
  bool weighted = false;
  TraceWalk walk(*reader.file, layout);
  while (const auto trace = walk.next()) {
    throw_if_interrupted();
    reader.traces.push_back({trace->position, trace->weighting});
    if (trace->kind != TraceKind::live) {
      left_out.add(*trace);
      continue;
    }
    if (!first) first = trace;
    check_trace(*trace, *first, layout);
    weighted = weighted || trace->weighting != 0;
    survey.traces.push_back(
        {trace->cdp, trace->offset * (layout.in_feet ? metres_per_foot : 1), trace->number});
  }
  if (reader.traces.empty()) throw Misfit("it has no traces");
  if (!first) throw Misfit(fmt::format("it has no live trace, only {}", left_out.counts()));
  set_times(survey, *first, layout);

  if (layout.in_feet) survey.notes.emplace_back("offsets converted from feet to metres");
  left_out.add_notes(survey);
  if (weighted) survey.notes.emplace_back("samples scaled by their traces' weighting factors");
  if (const auto bytes = walk.bytes_left_over(); bytes > 0) {
    survey.notes.push_back(fmt::format("{} ignored after trace {}, which its headers call the last",
                                       counted(bytes, "byte"), reader.traces.size()));
  }
  if (layout.describes_trace_headers)
    survey.notes.emplace_back("trace headers read by the standard layout, not by the file's own");
  survey.read =
      std::bind_front(&SampleReader::read, std::make_shared<const SampleReader>(std::move(reader)));
  return survey;
}

// If no layout fits, the fault is told in terms of the one that the file claims.
Survey read_first_that_fits(const std::filesystem::path& path) {
  const auto file = std::make_shared<const InputFile>(path);
  std::string fault;
  for (const auto& layout : possible_layouts(*file, lower_case(path.extension()) == ".su")) {
    try {
      return read_survey({path, file, layout});
    } catch (const Misfit& misfit) {
      if (fault.empty()) fault = misfit.what();
    }
  }
  throw Refusal(fault);
}

}  // namespace

Survey open_seismic_file(const std::filesystem::path& path) {
  try {
    return read_first_that_fits(path);
  } catch (const Refusal& refusal) {
    throw UsageError(fmt::format("{}: {}", path.string(), refusal.what()));
  }
}

}  // namespace bench::nmo
