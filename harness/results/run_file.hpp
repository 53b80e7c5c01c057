#pragma once

#include <filesystem>

#include "harness/results/run.hpp"

namespace bench {

// A result as its line of run.json.
std::string result_json(const Result& result);

// The content of run.json, for a run whose results have been taken out and made into `lines`.
std::string run_json(const Run& head, const std::vector<std::string>& lines);

// Whether anything in it has the name of one of a run's files.
bool holds_a_run(const std::filesystem::path& folder);

// The run.json of a run folder; any other path stays as it is.
std::filesystem::path run_file_at(const std::filesystem::path& path);

// Reads a run folder or its run.json. Throws a UsageError that names the file and the cause.
Run load_run(const std::filesystem::path& path);

// The run folders at or below `folder`, in order of their paths, whether they are readable or not.
std::vector<std::filesystem::path> find_runs(const std::filesystem::path& folder);

}  // namespace bench
