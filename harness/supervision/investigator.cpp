#include "harness/supervision/investigator.hpp"

#include <span>

#include <fmt/format.h>

#include "harness/results/findings.hpp"
#include "harness/results/provenance.hpp"
#include "harness/support/text.hpp"

namespace bench {
namespace {

bool has_fractional_literal(const std::string& source) {
  for (const auto& line : split(source, "\n")) {
    const auto code = line.substr(0, line.find("//"));
    const auto fraction = [](char point, unsigned char next) {
      return point == '.' && std::isdigit(next) != 0;
    };
    if (std::ranges::adjacent_find(code, fraction) != code.end()) return true;
  }
  return false;
}

}  // namespace

Investigator::Investigator(Workshop& workshop, const Driver& driver, Device device,
                           SecondOpinions* others)
    : workshop_(workshop),
      driver_(driver),
      spec_(WorkerSpec::of(driver, Environment::private_cache)),
      device_(std::move(device)),
      others_(others) {}

bool Investigator::explain(const PlannedCase& planned, Result& result, const Evidence& evidence) {
  const bool wrong = result.status == Status::wrong;
  const bool may_be_variables =
      party_of(result.finding) != Party::machine && party_of(result.finding) != Party::bench &&
      result.status != Status::timeout && evidence.repeatable_in_one_launch;
  if (may_be_variables && blames_variables(planned, result)) return true;
  if (wrong && evidence.has_kernels &&
      (has_said_nothing_runs_ || evidence.symptoms.share_wrong > 0.5) && controls().run_nothing) {
    result.fail(
        Status::wrong, phase::verify,
        "the device runs no kernel at all: even the simplest one's output is never written");
    return !std::exchange(has_said_nothing_runs_, true);
  }
  const bool misbehaves =
      wrong ? evidence.symptoms.stray_write
            : phase::runs_kernels(result.phase) && party_of(result.finding) == Party::driver;
  if (brings_code(planned.entry->origin) && (misbehaves || result.finding == "kernel-build")) {
    explain_users_kernel(planned, result);
  } else if (wrong && evidence.repeatable_in_one_launch) {
    explain_wrong_answer(planned, result, evidence);
  }
  return true;
}

const Investigator::Controls& Investigator::controls() {
  if (controls_) return *controls_;
  Controls found;
  for (const auto& entry : all_cases()) {
    if (!entry.is_control) continue;
    Patience patience;
    DeviceRunner runner(workshop_, patience, spec_, device_);
    const auto result = runner.run({&entry}, {.check_only = true});
    found.run_nothing &= result.status == Status::wrong &&
                         runner.evidence()->repeatable_in_one_launch &&
                         runner.evidence()->symptoms.share_wrong == 1;
    if (!passed(result.status) && !found.failure) found.failure = result;
    if (result.status == Status::timeout) break;
  }
  return controls_.emplace(found);
}

Result Investigator::retry(const WorkerSpec& spec, const PlannedCase& planned,
                           const Manner& manner) {
  if (retries_hang_) return {.status = Status::timeout};
  auto result = check_once(workshop_, spec, device_, planned, manner);
  retries_hang_ = result.status == Status::timeout;
  return result;
}

void Investigator::explain_wrong_answer(const PlannedCase& planned, Result& result,
                                        const Evidence& evidence) {
  std::string cause;
  const bool only_under_comma = planned.entry->environment == Environment::comma_locale &&
                                !is_wrong_in_any_locale(planned, result);
  if (only_under_comma) {
    cause = "wrong only under a decimal-comma locale; set LC_NUMERIC=C";
  } else if (!evidence.source.empty() &&
             retry(spec_, planned, {.extra_options = "-cl-opt-disable"}).status == Status::ok) {
    cause = "right when built without optimisation (-cl-opt-disable)";
  }
  if (cause.empty()) {
    if (result.finding == "float-constants") {
      literals_are_wrong_ = true;
    } else if (literals_are_wrong_ && has_fractional_literal(evidence.source)) {
      result.add_note("looks like a truncated constant, as this driver misreads literals");
    }
  } else if (retry(spec_, planned).status == Status::ok) {  // such a fault yields to any cure
    result.add_note("right when built and run afresh, so it comes and goes");
    if (result.finding == "locale") result.finding = "wrong-result";
  } else {
    if (result.finding != "locale") result.add_note(cause);  // such a case has said it already
    if (only_under_comma) result.finding = "locale";
  }
}

// A kernel that strays, crashes, hangs or does not build may well deserve it.
void Investigator::explain_users_kernel(const PlannedCase& planned, Result& result) {
  const auto conclude = [&](std::string finding, const std::string& words) {
    result.finding = std::move(finding);
    result.add_note(words);
  };
  if (const auto& own = controls().failure; own && own->status == result.status)
    return conclude(own->finding, "bench's own simplest kernels fail too");
  if (result.finding == "kernel-build") return;

  const auto& origin = planned.entry->origin;
  if (const auto known = explained_kernels_.find(origin);
      known != explained_kernels_.end() && known->second.status == result.status)
    return conclude(known->second.finding, known->second.detail);

  const bool wrong = result.status == Status::wrong;
  Result verdict{.status = result.status, .finding = wrong ? "kernel-memory" : "kernel-or-driver"};
  const auto padded = wrong || result.status == Status::timeout
                          ? Result{.status = result.status}
                          : retry(spec_, planned, {.wide_guards = true});
  if (!wrong && !is_failure(padded.status) && is_failure(retry(spec_, planned).status)) {
    verdict.finding = "kernel-crash";
    verdict.detail = "the kernel reaches outside its buffers: with room around them, " +
                     (padded.status == Status::wrong ? padded.detail : "it runs");
  } else if (const auto other =
                 others_ != nullptr ? others_->try_elsewhere(planned, driver_) : std::nullopt) {
    const bool sound = passed(other->status);
    const char* its_own_fault = wrong ? "kernel-memory" : "kernel-crash";
    verdict.finding = sound ? finding_for(result.status, result.phase) : its_own_fault;
    verdict.detail = other->detail;
  } else if (!wrong) {
    verdict.detail = "bench's own kernels run here, and no other driver could be asked";
  }
  conclude(verdict.finding, verdict.detail);
  explained_kernels_[origin] = verdict;
}

bool Investigator::is_wrong_in_any_locale(const PlannedCase& planned, Result& result) {
  auto cured = spec_;
  cured.variables["LC_NUMERIC"] = "C";
  const auto in_c_locale = retry(cured, planned);
  if (in_c_locale.status == Status::ok) return false;
  if (in_c_locale.status == Status::wrong) {
    result.detail = in_c_locale.detail;
    result.add_note(planned.second_opinion.note);
  }
  if (result.finding == "locale") result.finding = "float-constants";
  return true;
}

bool Investigator::blames_variables(const PlannedCase& planned, Result& result) {
  struct Group {
    std::span<const char* const> names;
    const char* finding;
    const char* words;
  };
  for (const auto& [names, finding, words] :
       {Group{option_variables, "build-options", "the build options that the environment injects"},
        Group{behaviour_variables, "driver-variable", "these settings of the driver"}}) {
    auto clean = spec_;
    std::vector<std::string> assignments;
    for (const char* name : names) {
      const auto value = environment_variable(name);
      if (value.empty()) continue;
      clean.variables[name] = std::nullopt;
      assignments.push_back(fmt::format("{}={}", name, one_line(value)));
    }
    if (assignments.empty() || retry(clean, planned).status != Status::ok ||
        retry(spec_, planned).status == Status::ok)
      continue;
    result.add_note(fmt::format("right without {}: {}", words, fmt::join(assignments, " ")));
    result.finding = finding;
    return true;
  }
  return false;
}

}  // namespace bench
