#pragma once

#include <filesystem>
#include <string>

#include "harness/support/descriptor.hpp"

namespace bench {

// Why a driver could not keep its compiled programs in `folder`, or create it: "is full". Empty if
// it could.
std::string flaw_of_folder(const std::filesystem::path& folder);

// A private temporary folder, removed with the object. It lies in TMPDIR or, where that is flawed,
// in the first usual place that is not. A killed process cannot remove its own, so each new Scratch
// sweeps away those whose owner is gone.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  const std::filesystem::path& path() const { return path_; }

  // Why it does not lie in TMPDIR; empty if it does.
  const std::string& note() const { return note_; }

 private:
  std::filesystem::path path_;
  std::string note_;
  Descriptor lock_;
};

}  // namespace bench
