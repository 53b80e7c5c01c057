#include "harness/supervision/second_opinions.hpp"

#include <fstream>

#include <fmt/format.h>

#include "harness/supervision/device_runner.hpp"
#include "harness/support/text.hpp"

namespace bench {
namespace {

// Its packages do not register it.
constexpr std::array oclgrind_libraries{"/usr/lib/oclgrind/liboclgrind-rt-icd.so",
                                        "/usr/local/lib/liboclgrind-rt-icd.so"};

// Its race detector keeps a record for each byte of a buffer.
constexpr std::size_t most_bytes_for_races = 4 << 20;

// "Read-write data race at global memory address 0x1000" without its address.
std::string first_complaint(const std::string& log) {
  std::ifstream lines(log);
  std::string line;
  lines >> std::ws;
  std::getline(lines, line);
  // What it cannot simulate is no flaw of the kernel.
  return line.starts_with("OCLGRIND") ? "" : one_line(line.substr(0, line.find(" address 0x")));
}

}  // namespace

std::string Witness::name() const {
  const auto& info = device.info;
  if (is_simulator()) return info.driver_version;
  return fmt::format("{} ({} {})", info.name, info.platform, info.driver_version);
}

std::string Witness::family() const {
  const auto& info = device.info;
  // Mesa offers one compiler for CPUs under two platforms.
  if (info.name.starts_with("llvmpipe")) return "llvmpipe";
  return info.platform + " " + info.type;
}

bool Witness::is_simulator() const {
  return device.info.platform == "Oclgrind";
}

PlannedCase without_reference(const PlannedCase& planned) {
  return {.entry = &*std::ranges::find(all_cases(), planned.entry->origin, &Case::origin),
          .second_opinion = {.may_go_without = true}};
}

SecondOpinions::SecondOpinions(Workshop& workshop, Discovery discover, bool may_go_without,
                               const std::string& chosen)
    : workshop_(workshop), discover_(std::move(discover)), may_go_without_(may_go_without) {
  if (chosen.empty()) return;
  const auto offered = witnesses_among(discover_drivers({chosen}));
  if (offered.empty()) {
    throw UsageError(fmt::format(
        "--reference {0}: it gives no device; `bench doctor --driver {0}` tells why", chosen));
  }
  chosen_ = offered.front();
}

void SecondOpinions::provide(const Driver& driver, const Device& device,
                             std::vector<PlannedCase>& plan) {
  for (auto& planned : plan) {
    if (!brings_code(planned.entry->origin) || !planned.skip_reason.empty()) continue;
    Setup setup(device.info, planned.sizes);
    const bool needs_one =
        std::ranges::any_of(planned.entry->describe(setup).buffers, &Buffer::needs_second_opinion);
    planned.second_opinion = needs_one ? opinion_for(planned, {driver, device})
                                       : SecondOpinion{.note = "reference: `expect`"};
  }
}

std::vector<Witness> SecondOpinions::witnesses_among(
    const std::vector<DriverCandidate>& candidates) {
  const auto inventory = take_inventory(workshop_, candidates);
  std::vector<Witness> witnesses;
  for (const auto& device : inventory.devices)
    witnesses.push_back({inventory.drivers[device.driver], device});
  return witnesses;
}

std::vector<Witness> SecondOpinions::other_cpus(const Driver& judged) {
  if (!discovered_) discovered_ = witnesses_among(discover_());
  auto cpus = *discovered_;
  std::erase_if(cpus, [&](const Witness& one) {
    return !(one.device.info.is_cpu() || one.is_simulator()) || one.driver.file == judged.file;
  });
  std::ranges::stable_sort(cpus, {}, &Witness::is_simulator);  // which is slow
  return cpus;
}

std::vector<Witness> SecondOpinions::possible_references(const Witness& judged) {
  if (chosen_ && !is_chosen(judged)) return {*chosen_};
  auto cpus = other_cpus(judged.driver);
  std::erase_if(cpus, [&](const Witness& one) { return one.family() == judged.family(); });
  return cpus;
}

std::vector<Witness> SecondOpinions::jury_for(const Witness& judged) {
  if (!simulators_) {
    std::error_code ignored;
    const auto* library = std::ranges::find_if(oclgrind_libraries, [&](const char* file) {
      return std::filesystem::exists(file, ignored);
    });
    simulators_.emplace();
    if (library != oclgrind_libraries.end())
      simulators_ = witnesses_among(discover_drivers({*library}));
  }
  auto jury = other_cpus(judged.driver);
  if (chosen_) jury.push_back(*chosen_);
  jury.insert(jury.end(), simulators_->begin(), simulators_->end());
  std::erase_if(jury, [&](const Witness& one) { return one.family() == judged.family(); });
  return jury;
}

bool SecondOpinions::is_chosen(const Witness& witness) const {
  return chosen_ && chosen_->driver.file == witness.driver.file &&
         chosen_->device.position == witness.device.position;
}

std::optional<Result> SecondOpinions::try_elsewhere(const PlannedCase& planned,
                                                    const Driver& judged) {
  for (const auto& cpu : other_cpus(judged)) {
    if (cpu.is_simulator()) continue;  // it survives what crashes any real device
    Patience patience;
    DeviceRunner runner(workshop_, patience, WorkerSpec::of(cpu.driver), cpu.device);
    // Timed too, since a fault may show only in later launches.
    auto result = runner.run({.entry = planned.entry, .second_opinion = {.may_go_without = true}},
                             {.quick = true});
    if (!passed(result.status) && !phase::runs_kernels(result.phase)) continue;
    result.detail =
        fmt::format("it {} on {}", passed(result.status) ? "runs well" : "also fails", cpu.name());
    return result;
  }
  return std::nullopt;
}

std::optional<Witness> SecondOpinions::reference_for(const PlannedCase& planned,
                                                     const Witness& judged) {
  for (const auto& witness : possible_references(judged)) {
    if (!ask(planned, witness).stem.empty()) return witness;
  }
  return std::nullopt;
}

SecondOpinion SecondOpinions::opinion_for(const PlannedCase& planned, const Witness& judged) {
  if (const auto reference = reference_for(planned, judged)) {
    const bool independent = reference->family() != judged.family();
    return {.stem = ask(planned, *reference).stem,
            .note = fmt::format("{}reference: {}{}", independent ? "" : "unverified: ",
                                reference->name(), independent ? "" : ", which is not independent"),
            .is_independent = independent};
  }
  std::string lack = "there is no `expect` file, and ";
  if (const auto asked = possible_references(judged); !asked.empty()) {
    lack +=
        fmt::format("{} gave none ({})", asked.back().name(), ask(planned, asked.back()).failure);
  } else if (const auto kin = other_cpus(judged.driver); !kin.empty()) {
    lack += kin.front().name() + " is not independent, as it shares this device's compiler";
  } else {
    lack += "no other driver has a CPU device";
  }
  return {"",
          may_go_without_ ? "unverified: " + lack
                          : "no reference: " + lack + "; --unverified times it all the same",
          may_go_without_};
}

const Answer& SecondOpinions::ask(const PlannedCase& planned, const Witness& witness, Build build) {
  const std::tuple key(planned.entry->origin, witness.driver.file, witness.device.position, build);
  if (const auto known = answers_.find(key); known != answers_.end()) return known->second;
  const auto stem = (workshop_.scratch() / fmt::format("opinion{}", answers_.size())).string();
  const auto log = stem + ".log";
  auto spec = WorkerSpec::of(witness.driver);
  if (witness.is_simulator()) {
    Setup setup(witness.device.info, planned.sizes);
    const bool small = planned.entry->describe(setup).bytes() <= most_bytes_for_races;
    spec.variables = {{"OCLGRIND_DATA_RACES", small ? "1" : "0"}, {"OCLGRIND_LOG", log}};
  }
  const auto result = check_once(
      workshop_, spec, witness.device, without_reference(planned),
      {.extra_options = build == Build::unoptimised ? "-cl-opt-disable" : "", .output_stem = stem});
  return answers_[key] = {passed(result.status) ? stem : "", result.detail, first_complaint(log)};
}

}  // namespace bench
