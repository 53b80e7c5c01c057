#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "harness/results/run.hpp"

namespace bench {

constexpr std::string_view anonymous_name = "anonymous";

// Takes host names, user names, UUIDs and folders out of what a run stores.
class Anonymiser {
 public:
  // `known_paths` are found whatever their names hold. Others are found by their look.
  explicit Anonymiser(std::vector<std::string> private_names,
                      const std::vector<std::string>& known_paths = {});

  // It knows the paths in the environment, and those that the run names.
  static Anonymiser for_this_machine(const Run& run);

  // A file's path shrinks to its name, and a folder's to "PATH". Private names and UUIDs become
  // "anonymous".
  std::string text(std::string_view original) const;

  // The same for a program, whose slashes are not paths outside its quoted strings and comments.
  std::string source(std::string_view original) const;

  std::string path(const std::string& original) const;

  Run head(Run original) const;  // all but its results
  Result result(Result original) const;

 private:
  std::string without_known_folders(std::string text) const;
  std::string without_names(std::string_view original) const;
  bool is_private(std::string_view word) const;

  std::vector<std::string> private_names_;
  std::vector<std::string> known_folders_;  // longest first
};

}  // namespace bench
