#include "harness/results/device_verdict.hpp"

#include <algorithm>
#include <array>
#include <set>

#include <fmt/format.h>

#include "harness/results/cautions.hpp"
#include "harness/results/findings.hpp"
#include "harness/support/text.hpp"

namespace bench {

namespace {

// Empty where the driver or the device is among those at fault.
std::string_view exoneration(const std::set<Party>& parties) {
  if (parties.empty() || parties.contains(Party::driver)) return {};
  if (parties.contains(Party::undecided)) return "; the device need not be the cause";
  if (parties.size() > 1) return "; the device is not the cause";
  if (parties.contains(Party::kernel)) return "; the cause is your kernel, not the device";
  if (parties.contains(Party::bench)) return "; the cause is a bug in bench, not the device";
  return "; the cause is this machine's set-up, not the device";
}

}  // namespace

std::string_view to_text(Grade grade) {
  constexpr std::array names{"OK",      "CAUTION", "NOT RUN", "UNVERIFIED",
                             "PARTIAL", "FAILED",  "WRONG"};
  return names.at(static_cast<std::size_t>(grade));
}

DeviceVerdict device_verdict(const Run& run, const Device& device) {
  std::map<Status, std::size_t> count;
  std::set<Party> parties;
  for (const auto& result : run.results) {
    if (result.device != device.index) continue;
    ++count[is_failure(result.status) ? Status::error : result.status];
    if (result.status == Status::wrong || is_failure(result.status))
      parties.insert(party_of(result.finding));
  }
  DeviceVerdict verdict{Grade::ok, counted(count[Status::ok], "case") + " right",
                        cautions_of(run, device)};
  for (const auto status : {Status::wrong, Status::error, Status::unverified, Status::skipped}) {
    if (count[status] == 0) continue;
    verdict.words +=
        fmt::format(", {} {}", count[status], status == Status::error ? "failed" : to_text(status));
  }
  verdict.words += exoneration(parties);

  auto& grade = verdict.grade;
  if (!verdict.cautions.empty()) grade = Grade::caution;
  if (count[Status::ok] == 0) grade = Grade::not_run;
  if (count[Status::unverified] > 0) grade = Grade::unverified;
  // Devices run in turn, so only the last that was begun can have been cut short.
  const bool is_last = std::ranges::none_of(
      run.results, [&](const Result& result) { return result.device > device.index; });
  if (run.state != "complete" && is_last && grade != Grade::not_run) grade = Grade::partial;
  if (count[Status::error] > 0) grade = Grade::failed;
  if (count[Status::wrong] > 0) grade = Grade::wrong;
  return verdict;
}

ExitCode exit_code(const Run& run, bool strict) {
  if (const auto code = exit_code(run.results); code != exit_ok) return code;
  // A run with neither a device nor a failure was asked for yardsticks alone.
  const auto& asked = run.devices.empty() ? run.yardsticks : run.results;
  if (std::ranges::none_of(asked, passed, &Result::status)) return exit_failed;
  const auto is_ok = [&](const Device& device) {
    return device_verdict(run, device).grade == Grade::ok;
  };
  return !strict || std::ranges::all_of(run.devices, is_ok) ? exit_ok : exit_wrong;
}

std::string failure_words(const std::vector<Driver>& drivers, const Result& failure) {
  if (!failure.driver) return one_line(failure.detail);
  const auto& driver = drivers.at(*failure.driver);
  const auto subject = driver.library.empty()
                           ? "of " + driver.origin
                           : fmt::format("{} ({})", driver.library, driver.origin);
  return one_line(fmt::format("driver {} {}", subject, failure.detail));
}

}  // namespace bench
