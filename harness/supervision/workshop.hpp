#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <string>

#include "harness/cases/case.hpp"
#include "harness/results/run.hpp"
#include "harness/supervision/child_process.hpp"
#include "harness/supervision/reference_store.hpp"
#include "harness/support/installation.hpp"
#include "harness/support/scratch.hpp"

namespace bench {

// What a worker is given in place of a faulty part of the user's surroundings.
struct Workarounds {
  bool own_cache = false;
  bool system_path = false;

  bool operator==(const Workarounds&) const = default;
};

// The circumstances in which a worker runs.
struct WorkerSpec {
  static WorkerSpec of(const Driver& driver, Environment environment = Environment::ordinary);

  std::vector<std::string> libraries;  // the drivers that it sees: one, unless to find a conflict
  std::string preload;
  Environment environment = Environment::ordinary;
  bool crowded_address_space = false;
  std::optional<Workarounds> workarounds;  // on trial, instead of those adopted for its drivers
  std::optional<double> timeout_seconds;   // instead of the workshop's
  std::map<std::string, std::optional<std::string>> variables;  // to set or, without a value, unset
};

Variables inherited_variables();

// What all the workers of one command share.
class Workshop {
 public:
  // Throws a UsageError where no worker could be supervised.
  explicit Workshop(double timeout_seconds, std::filesystem::path program = worker_program());

  double timeout_seconds() const { return timeout_seconds_; }
  const std::filesystem::path& program() const { return program_; }
  const std::filesystem::path& scratch() const { return scratch_.path(); }
  const std::string& scratch_note() const { return scratch_.note(); }
  ReferenceStore& references() { return references_; }

  // These are thread-safe.
  Variables variables_for(const WorkerSpec& spec);
  void adopt(const std::string& library, Workarounds workarounds);  // for all its later workers
  Workarounds adopted(const std::string& library);

 private:
  double timeout_seconds_;
  std::filesystem::path program_;
  Scratch scratch_;
  ReferenceStore references_;
  std::atomic<int> workers_{0};
  std::mutex mutex_;
  std::map<std::string, Workarounds> adopted_;
};

}  // namespace bench
