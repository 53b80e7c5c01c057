#pragma once

#include <optional>

#include "harness/support/files.hpp"

// SEG-Y's records of text, which may stand before the traces and after them. A stanza begins a
// record, with a name such as ((SEG: EndText)) in ASCII or EBCDIC.
namespace bench::nmo {

constexpr std::size_t text_record_size = 3200;

bool starts_stanza(const InputFile& file, std::size_t position);

// Where the records from `position` on end, if one of them says so.
std::optional<std::size_t> end_of_text(const InputFile& file, std::size_t position);

// Whether a record in this stretch says where the trace headers keep their fields.
bool describes_trace_headers(const InputFile& file, std::size_t position, std::size_t end);

}  // namespace bench::nmo
