#include "harness/results/run_folder.hpp"

#include <utility>

#include <fcntl.h>
#include <sys/stat.h>

#include <fmt/chrono.h>

#include "harness/results/csv.hpp"
#include "harness/results/provenance.hpp"
#include "harness/results/run_file.hpp"
#include "harness/support/files.hpp"

namespace bench {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t log_limit = 1 << 20;

[[noreturn]] void refuse(const fs::path& folder) {
  throw UsageError(
      fmt::format("{} already holds a run; give --out another folder", folder.string()));
}

// Creating the file exclusively settles a race between two runs.
bool try_claim(const fs::path& folder) {
  create_folder(folder);
  const auto file = folder / "results.csv";
  const Descriptor claim(open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (!claim.is_open() && errno != EEXIST) throw_errno("cannot write " + file.string());
  return claim.is_open();
}

}  // namespace

fs::path expand_folder_pattern(std::string_view pattern) {
  std::string folder;
  while (!pattern.empty()) {
    const bool host = pattern.starts_with("%h");
    const bool time = pattern.starts_with("%t");
    if (host) folder += node_name();
    if (time) folder += fmt::format("{:%Y-%m-%d_%H-%M-%S}", fmt::localtime(std::time(nullptr)));
    if (!host && !time) folder += pattern.front();
    pattern.remove_prefix(host || time ? 2 : 1);
  }
  return folder;
}

void refuse_used_folder(const fs::path& folder) {
  if (holds_a_run(folder)) refuse(folder);
}

fs::path new_results_folder() {
  const auto stem = expand_folder_pattern("results/%t");
  create_folder(stem.parent_path());
  for (int attempt = 1;; ++attempt) {
    auto folder = attempt == 1 ? stem.string() : fmt::format("{}-{}", stem.string(), attempt);
    if (mkdir(folder.c_str(), 0777) == 0) return folder;
    if (errno != EEXIST) throw_errno("cannot create " + folder);
  }
}

RunFolder::RunFolder(const fs::path& folder, std::optional<Anonymiser> anonymiser)
    : path_(folder), anonymiser_(std::move(anonymiser)) {
  refuse_used_folder(folder);
  if (!try_claim(folder)) refuse(folder);
}

void RunFolder::save(const Run& run) {
  Run head = run;
  auto results = std::exchange(head.results, {});
  if (anonymiser_) head = anonymiser_->head(head);
  json_lines_.resize(results.size());
  csv_rows_.resize(results.size());
  for (std::size_t i = 0; i < results.size(); ++i) {
    if (i < saved_.size() && saved_[i] == results[i]) continue;
    const auto stored = anonymiser_ ? anonymiser_->result(results[i]) : results[i];
    json_lines_[i] = result_json(stored);
    csv_rows_[i] = csv_rows(head, stored);
  }
  saved_ = std::move(results);
  replace_file(path_ / "run.json", run_json(head, json_lines_));
  replace_file(path_ / "results.csv",
               fmt::format("{}{}{}", csv_header, fmt::join(csv_rows_, ""), csv_rows(head)));
}

void RunFolder::write_clean(const fs::path& name, std::string_view text) const {
  replace_file(create_subfolder(path_, name.parent_path()) / name.filename(), text);
}

void RunFolder::write(const fs::path& name, std::string_view text) const {
  write_clean(name, anonymiser_ ? anonymiser_->text(text) : text);
}

void RunFolder::log(const std::string& name, std::string_view text) {
  auto& content = logs_[name];
  if (text.empty() || content.size() >= log_limit) return;
  content += text;
  write("logs/" + name + ".log", content);
}

}  // namespace bench
