#pragma once

#include "kernels/nmo/layout.hpp"

namespace bench::nmo {

// The file does not have the layout that was tried, but may have another.
struct Misfit : Refusal {
  using Refusal::Refusal;
};

enum class TraceKind { live, dead, dummy, auxiliary };

// What a trace's headers say, taken together.
struct TraceRecord {
  std::uint32_t number;  // in the file, from 0
  TraceKind kind;
  std::int64_t cdp;
  double offset;    // in the file's unit
  double interval;  // microseconds; 0 if not given
  double extended_interval;
  double start;   // seconds
  int weighting;  // a sample counts units of 2^-weighting
  std::size_t samples;
  std::size_t position;  // of its samples
};

// Goes through a file from header to header. Throws a Misfit where the layout proves wrong.
class TraceWalk {
 public:
  TraceWalk(const InputFile& file, const Layout& layout);

  std::optional<TraceRecord> next();
  // Once it has ended: the bytes that are neither traces nor trailer.
  std::size_t bytes_left_over() const;

 private:
  bool at_end() const;
  void require_bytes(std::size_t count) const;
  std::optional<Header> read_extension() const;
  std::size_t checked_length(const TraceRecord& trace);

  const InputFile& file_;
  const Layout& layout_;
  std::size_t position_;
  std::size_t end_;
  std::uint32_t count_ = 0;
  bool saw_last_ = false;
  std::optional<std::size_t> live_samples_;
};

}  // namespace bench::nmo
