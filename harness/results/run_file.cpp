#include "harness/results/run_file.hpp"

#include <set>

#include <fmt/format.h>

#include "harness/results/json_file.hpp"
#include "harness/results/json_values.hpp"
#include "harness/support/files.hpp"

namespace bench {
namespace {

namespace fs = std::filesystem;

void check_consistency(const Run& run) {
  std::set<std::size_t> indices;
  for (const auto& device : run.devices) {
    if (device.driver >= run.drivers.size() || !indices.insert(device.index).second) {
      throw UsageError(fmt::format("device {} is listed twice, or has no driver", device.index));
    }
  }
  for (const auto& result : run.results) {
    const auto refuse = [&](std::string_view cause) {
      throw UsageError(fmt::format("the result {} {}", result.name, cause));
    };
    const bool needs_device = result.device || !result.name.empty();
    if ((needs_device && run.device_of(result) == nullptr) ||
        (result.driver && *result.driver >= run.drivers.size())) {
      refuse("belongs to no device or driver of the run");
    }
    if (!passed(result.status) && !result.metrics.empty()) refuse("has figures, but did not pass");
    if (result.name.empty() && !is_failure(result.status)) refuse("has no name");
    if (result.limit && (result.metrics.empty() || result.limit->value <= 0))
      refuse("has a limit that bounds nothing");
  }
  for (const auto& one : run.yardsticks) {
    if (one.name.empty() || one.driver || one.device || one.limit)
      throw UsageError(fmt::format("the yardstick {} has no name, or is a device's", one.name));
  }
}

// Version 0.1.0 told only in words whether a skipped case lacked its feature or its check.
void mark_unchecked(Run& run) {
  for (auto& result : run.results) {
    const bool lacks_feature =
        result.detail.starts_with("the device ") || result.name == "numerics/large-offsets";
    if (result.status == Status::skipped && !lacks_feature) result.leave_unchecked(result.detail);
  }
}

// Links to run folders are followed, but no deeper, so that none can lead in a circle.
void collect_runs(const fs::path& folder, bool descend, std::vector<fs::path>& runs) {
  std::error_code error;
  const fs::directory_iterator entries(folder, error);
  const bool unreadable = static_cast<bool>(error);
  if (unreadable || holds_a_run(folder)) {
    runs.push_back(folder);
  } else if (descend) {
    for (const auto& entry : entries) {
      if (entry.is_directory(error)) collect_runs(entry.path(), !entry.is_symlink(error), runs);
    }
  }
}

}  // namespace

std::string result_json(const Result& result) {
  return to_text(Json(result));
}

std::string run_json(const Run& head, const std::vector<std::string>& lines) {
  auto text = versioned_text(run_format_version, head);
  return text.insert(text.rfind(']'), fmt::format("\n{}\n ", fmt::join(lines, ",\n")));
}

bool holds_a_run(const fs::path& folder) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(folder / "run.json", ignored)) ||
         fs::exists(fs::symlink_status(folder / "results.csv", ignored));
}

fs::path run_file_at(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored) ? path / "run.json" : path;
}

Run load_run(const fs::path& path) {
  Run run;
  const auto file = run_file_at(path);
  const auto read = file == path ? read_file : read_found_file;
  read_versioned_file(file, read, "run", run_format_version, [&](const Json& json) {
    json.get_to(run);
    check_consistency(run);
    if (!json.contains("cautions")) mark_unchecked(run);
  });
  run.folder = fs::absolute(file).parent_path();
  return run;
}

std::vector<fs::path> find_runs(const fs::path& folder) {
  std::vector<fs::path> runs;
  collect_runs(folder, /*descend=*/true, runs);
  std::ranges::sort(runs);
  return runs;
}

}  // namespace bench
