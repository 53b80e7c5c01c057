#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "harness/results/run.hpp"

namespace bench {

// Best first.
enum class Grade { ok, caution, not_run, unverified, partial, failed, wrong };
std::string_view to_text(Grade grade);

struct DeviceVerdict {
  Grade grade;
  std::string words;  // "60 cases right, 2 skipped", and whose fault a failure is
  std::vector<Caution> cautions;
};

DeviceVerdict device_verdict(const Run& run, const Device& device);

// As `run` exits. With `strict`, any verdict but OK fails.
ExitCode exit_code(const Run& run, bool strict);

// A failure that belongs to no device, with the driver that it belongs to, if any.
std::string failure_words(const std::vector<Driver>& drivers, const Result& failure);

}  // namespace bench
