#include "harness/supervision/outside_causes.hpp"

#include <algorithm>
#include <array>
#include <csignal>

#include <fmt/format.h>

#include "harness/machine/memory_budget.hpp"
#include "harness/machine/process_limits.hpp"
#include "harness/support/scratch.hpp"

namespace bench {
namespace {

// What clang and the dynamic linker print. An empty finding leaves the driver's own.
struct KnownMessage {
  std::string_view words;
  std::string_view finding;
};
constexpr std::array known_messages{
    KnownMessage{"unknown target CPU", "old-compiler"},
    KnownMessage{"linker command failed", "linker"},
    KnownMessage{"cannot open shared object file: No such file", ""}};

}  // namespace

Cause cause_of_death(const Ending& ending, std::size_t memory_kills) {
  if (ending.signal == SIGKILL && out_of_memory_kills() > memory_kills)
    return {"killed for lack of memory; " + memory_bound(), "out-of-memory"};
  constexpr std::array from_outside{SIGKILL, SIGTERM, SIGINT,  SIGHUP,
                                    SIGQUIT, SIGUSR1, SIGUSR2, SIGXCPU};
  if (std::ranges::count(from_outside, ending.signal) > 0)
    return {ending.text() + ", from outside", "killed"};
  return {ending.text()};
}

void look_beyond_the_driver(WorkerFailure& failure, const std::string& output,
                            const std::filesystem::path& scratch) {
  if (!failure.finding.empty() || failure.status == Status::timeout) return;
  const auto said = failure.cause + output;
  for (const auto& [words, finding] : known_messages) {
    if (said.find(words) == std::string::npos) continue;
    failure.finding = finding;
    return;
  }
  std::vector<std::string> suspects;
  if (const auto flaw = flaw_of_folder(scratch); !flaw.empty()) {
    suspects.push_back(
        fmt::format("the temporary folder {} {}", scratch.parent_path().string(), flaw));
    failure.finding = "temp-folder";
  }
  for (const auto& limit : tight_limits()) {
    suspects.push_back(fmt::format("{} is only {}", limit.name, limit.value));
    if (failure.finding.empty())
      failure.finding = limit.is_address_space ? "address-space" : "limit";
  }
  if (!suspects.empty())
    failure.cause += fmt::format("; perhaps because {}", fmt::join(suspects, ", or "));
}

}  // namespace bench
