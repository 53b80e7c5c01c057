#pragma once

#include "harness/cases/job.hpp"
#include "harness/results/result.hpp"
#include "harness/verifying/deviation.hpp"

namespace bench {

// Compares the outputs that runs of one user's kernel have saved, each known by its stem.
class SavedOutputs {
 public:
  explicit SavedOutputs(Job job);

  bool exist(const std::string& stem) const;
  Deviation between(const std::string& found, const std::string& expected) const;
  bool agree(const std::string& found, const std::string& expected) const;
  // Of the outputs that have an `expect` file, from that.
  Deviation from_expected(const std::string& found) const;

  std::vector<KeptOutput> record(const std::string& stem, double spread) const;

 private:
  std::vector<Buffer> outputs_;
};

}  // namespace bench
