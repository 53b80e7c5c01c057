#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "harness/comparing/run_comparison.hpp"
#include "harness/support/errors.hpp"

// One function, and one file, for each command.
namespace bench {

// Taken by every command that touches a driver.
struct DriverOptions {
  std::vector<std::string> drivers;
  double timeout_seconds = 30;
};

// Taken by every command that measures.
struct MeasureOptions {
  DriverOptions driver;
  bool all_devices = false;
  std::vector<std::string> devices;
  std::vector<std::string> only;
  std::vector<std::string> skip;
  bool quick = false;
  std::vector<std::string> set;
  std::string tuning_file;
};

struct RunOptions : MeasureOptions {
  bool full = false;
  std::optional<std::size_t> rounds;
  std::string like;
  bool no_tuning = false;
  std::vector<std::string> expect;
  std::string out;
  bool save_outputs = false;
  bool anonymous = false;
  bool report = false;
  std::vector<std::string> kernels;
  bool unverified = false;
  std::string reference;
  std::string gathers;
  std::string velocity;
  std::vector<std::string> command_line;
};

struct CompareOptions {
  Criteria criteria;
  bool json = false;
  bool markdown = false;
  std::string junit;
  std::string baseline;
};

struct AbOptions : RunOptions, CompareOptions {
  std::string base_driver;
  std::string new_driver;
};

struct TuneOptions : MeasureOptions {
  double budget_seconds = 300;
};

ExitCode tune_command(const TuneOptions& options);
ExitCode run_command(const RunOptions& options, const CompareOptions& judging);
ExitCode devices_command(const DriverOptions& options, bool json);
ExitCode doctor_command(const DriverOptions& options, const std::string& app, bool json);
ExitCode list_command();
ExitCode compare_command(const std::string& base, const std::string& now,
                         const CompareOptions& options);
ExitCode ab_command(const AbOptions& options);
ExitCode fleet_command(const std::string& folder, const std::string& baseline_run,
                       const CompareOptions& options);
ExitCode export_command(const std::string& run, const std::string& format);
ExitCode report_command(const std::vector<std::string>& runs, const std::string& out,
                        const Criteria& criteria);

// Prints a comparison in the forms that the options ask for.
ExitCode present(const RunComparison& comparison, const CompareOptions& options);

}  // namespace bench
