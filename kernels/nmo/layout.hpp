#pragma once

#include <optional>

#include "kernels/nmo/headers.hpp"
#include "kernels/nmo/sample_formats.hpp"

namespace bench::nmo {

enum class Lengths {
  fixed,   // Layout::samples; revision 2 lets trace headers say anything of length and interval
  agreed,  // Layout::samples, and live traces' headers must agree with each other
  own,     // what each trace's header says, which must be the same for all live traces
};

// Where a file's traces lie, and how they are to be read.
struct Layout {
  ByteOrder order = ByteOrder::big;
  const SampleFormat* format = sample_format(ieee_float_code);
  bool is_su = false;
  int revision = 0;
  std::size_t first_trace = 0;
  std::size_t traces = 0;                        // 0 if the file does not say
  std::optional<std::size_t> trailer_bytes = 0;  // empty if there may be any number
  std::size_t additional_headers = 0;            // of a trace, at most
  Lengths lengths = Lengths::agreed;
  std::size_t samples = 0;
  double interval = 0;  // microseconds; 0 if the file's own header does not give it
  double extended_interval = 0;
  bool in_feet = false;
  bool describes_trace_headers = false;

  // With every additional header.
  std::size_t trace_bytes() const {
    return (1 + additional_headers) * trace_header::size + samples * format->size;
  }
};

// The layout that a SEG-Y or SU file claims, and then those that it may have in truth: a header is
// often stale after traces were cut to a window, and writers forget the revision.
std::vector<Layout> possible_layouts(const InputFile& file, bool named_su);

}  // namespace bench::nmo
