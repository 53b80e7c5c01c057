#pragma once

#include <filesystem>

#include "kernels/nmo/survey.hpp"

namespace bench::nmo {

// Reads the headers of a SEG-Y or SU file, and keeps its live traces; the picks are left empty.
// Whatever cannot be stacked is a UsageError that names the file and the cause.
Survey open_seismic_file(const std::filesystem::path& path);

}  // namespace bench::nmo
