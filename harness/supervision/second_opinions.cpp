#include "harness/supervision/second_opinions.hpp"

#include <fmt/format.h>

#include "harness/supervision/device_runner.hpp"

namespace bench {

void SecondOpinions::provide(const Driver& driver, const Device& device,
                             std::vector<PlannedCase>& plan) {
  for (auto& planned : plan) {
    if (planned.entry->origin.empty() || !planned.skip_reason.empty()) continue;
    Setup setup(device.info, planned.sizes);
    if (std::ranges::any_of(planned.entry->describe(setup).buffers,
                            &Buffer::needs_second_opinion)) {
      planned.second_opinion = opinion_for(planned, driver);
    }
  }
}

std::vector<Device> SecondOpinions::other_cpus(const Driver& judged) {
  if (!inventory_) {
    inventory_ = take_inventory(workshop_, discover_());
    for (auto& found : inventory_->found) found.worker.reset();
  }
  auto cpus = inventory_->devices;
  std::erase_if(cpus, [&](const Device& device) {
    return !device.info.is_cpu() || inventory_->drivers[device.driver].file == judged.file;
  });
  return cpus;
}

std::optional<Result> SecondOpinions::try_elsewhere(const PlannedCase& planned,
                                                    const Driver& judged) {
  for (const auto& cpu : other_cpus(judged)) {
    Patience patience;
    DeviceRunner runner(workshop_, patience, WorkerSpec::of(inventory_->drivers[cpu.driver]), cpu);
    // Timed too, since a fault may show only in later launches.
    auto result = runner.run({.entry = planned.entry, .second_opinion = {.may_go_without = true}},
                             {.quick = true});
    if (!passed(result.status) && !phase::runs_kernels(result.phase)) continue;
    result.detail =
        fmt::format("it {} on {} ({})", passed(result.status) ? "runs well" : "also fails",
                    cpu.info.name, cpu.info.platform);
    return result;
  }
  return std::nullopt;
}

SecondOpinion SecondOpinions::opinion_for(const PlannedCase& planned, const Driver& judged) {
  std::string obstacle = "no other driver has a CPU device";
  for (const auto& cpu : other_cpus(judged)) {
    const std::pair key(planned.entry->origin, cpu.index);
    if (!answers_.contains(key)) answers_.emplace(key, ask(planned, cpu));
    const auto& answer = answers_.at(key);
    if (!answer.stem.empty()) return answer;
    obstacle = answer.note;
  }
  const auto lack = "there is no `expect` file, and " + obstacle;
  return {"",
          may_go_without_ ? "unverified: " + lack
                          : "no reference: " + lack + "; --unverified times it all the same",
          may_go_without_};
}

SecondOpinion SecondOpinions::ask(const PlannedCase& planned, const Device& cpu) {
  // All the cases of one work have the same outputs, and its first is the ordinary one.
  const Case& entry = *std::ranges::find(all_cases(), planned.entry->origin, &Case::origin);
  const auto stem = (workshop_.scratch() / fmt::format("opinion{}", answers_.size())).string();
  const auto result = check_once(workshop_, WorkerSpec::of(inventory_->drivers[cpu.driver]), cpu,
                                 {.entry = &entry, .second_opinion = {.may_go_without = true}},
                                 {.output_stem = stem});
  const auto who = fmt::format("{} ({})", cpu.info.name, cpu.info.platform);
  if (passed(result.status)) return {stem, "reference: " + who};
  return {"", fmt::format("{} gave none ({})", who, result.detail)};
}

}  // namespace bench
