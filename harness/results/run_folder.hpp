#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "harness/results/anonymity.hpp"
#include "harness/results/run.hpp"

namespace bench {

// `pattern` with %h as the node's name and %t as the time.
std::filesystem::path expand_folder_pattern(std::string_view pattern);

// Throws a UsageError if `folder` already holds a run.
void refuse_used_folder(const std::filesystem::path& folder);

// Creates a folder under ./results/ that no other run has.
std::filesystem::path new_results_folder();

// The folder of a run in progress. Files are replaced whole, so they are readable at any moment.
class RunFolder {
 public:
  // Claims `folder`, which must hold no run.
  RunFolder(const std::filesystem::path& folder, std::optional<Anonymiser> anonymiser);

  const std::filesystem::path& path() const { return path_; }

  const std::optional<Anonymiser>& anonymiser() const { return anonymiser_; }

  void save(const Run& run);

  // Store text under a relative path: text that has been cleaned, and any other.
  void write_clean(const std::filesystem::path& name, std::string_view text) const;
  void write(const std::filesystem::path& name, std::string_view text) const;

  // Adds to logs/NAME.log. Past a limit, further text is dropped.
  void log(const std::string& name, std::string_view text);

 private:
  std::filesystem::path path_;
  std::optional<Anonymiser> anonymiser_;
  std::map<std::string, std::string> logs_;
  // A run is saved after every case, so only the results that have changed are written out anew.
  std::vector<Result> saved_;
  std::vector<std::string> json_lines_;
  std::vector<std::string> csv_rows_;
};

}  // namespace bench
