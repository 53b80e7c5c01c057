#pragma once

#include <atomic>
#include <optional>
#include <string>

#include "harness/cases/case.hpp"
#include "harness/results/run.hpp"
#include "harness/supervision/child_process.hpp"
#include "harness/supervision/reference_store.hpp"
#include "harness/support/scratch.hpp"

namespace bench {

// The circumstances in which a worker runs.
struct WorkerSpec {
  static WorkerSpec of(const Driver& driver, Environment environment = Environment::ordinary);

  std::vector<std::string> libraries;  // the drivers that it sees: one, unless to find a conflict
  std::string preload;
  Environment environment = Environment::ordinary;
  bool crowded_address_space = false;
  std::optional<double> timeout_seconds;                        // instead of the workshop's
  std::map<std::string, std::optional<std::string>> variables;  // to set or, without a value, unset
};

std::filesystem::path worker_program();
std::filesystem::path lister_program();  // a worker that ends once it has listed the devices
Variables inherited_variables();

// What all the workers of one command share.
class Workshop {
 public:
  explicit Workshop(double timeout_seconds, std::filesystem::path program = worker_program())
      : timeout_seconds_(timeout_seconds), program_(std::move(program)) {}

  double timeout_seconds() const { return timeout_seconds_; }
  const std::filesystem::path& program() const { return program_; }
  const std::filesystem::path& scratch() const { return scratch_.path(); }
  ReferenceStore& references() { return references_; }

  // Thread-safe.
  Variables variables_for(const WorkerSpec& spec);

 private:
  double timeout_seconds_;
  std::filesystem::path program_;
  Scratch scratch_;
  ReferenceStore references_;
  std::atomic<int> workers_{0};
};

}  // namespace bench
