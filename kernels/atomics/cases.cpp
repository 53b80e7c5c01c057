#include "harness/cases/case.hpp"
#include "harness/support/arithmetic.hpp"

namespace bench {
namespace {

constexpr std::size_t step = 32;

Job atomics_job(std::size_t items, std::size_t counters, std::size_t turns) {
  Job job;
  job.program.add_files({"atomics/atomics.cl"});
  job.program.define("COUNTERS", counters);
  job.program.define("TURNS", turns);
  job.program.define("STEP", step);
  job.work = static_cast<double>(items * turns);
  return job;
}

// The sum of the items that add to `counter`, among the `counters` items from `first` on.
std::size_t total(std::size_t counter, std::size_t first, std::size_t counters, std::size_t turns) {
  std::size_t sum = 0;
  for (std::size_t turn = 0; turn < turns; ++turn)
    sum += first + ((counter - turn * step) & (counters - 1));
  return sum;
}

Job global_atomics(Setup& setup) {
  constexpr std::size_t counters = 1 << 16;
  constexpr std::size_t turns = 16;
  const auto waves = setup.settle("items", round_up(setup.size("items"), counters)) / counters;
  auto job = atomics_job(waves * counters, counters, turns);
  job.program.define("IN_GLOBAL_MEMORY", 1);
  const auto totals =
      job.output("counters", by_index<std::uint32_t>({counters}, [=](std::size_t counter) {
                   return waves * total(counter, 0, counters, turns) +
                          turns * counters * (waves * (waves - 1) / 2);
                 }));
  job.steps = {Launch{"clear", {totals}, {counters}},
               Launch{"add_globally",
                      {totals},
                      {waves * counters},
                      {setup.tune("group", setup.group_within_limit(256), doublings(1, 1024))}}};
  return job;
}

Job local_atomics(Setup& setup) {
  constexpr std::size_t turns = 64;
  const auto group = setup.tune("group", setup.group_within_limit(256), doublings(1, 1024));
  const auto items = setup.settle("items", round_up(setup.size("items"), group));
  auto job = atomics_job(items, group, turns);
  const auto totals = job.output("counters", by_index<std::uint32_t>({items}, [=](std::size_t i) {
                                   return total(i, i / group * group, group, turns);
                                 }));
  job.steps = {Launch{"add_locally", {totals}, {items}, {group}}};
  return job;
}

Case atomics(const std::string& where, Job (*describe)(Setup&)) {
  return {.name = "atomics/" + where,
          .variant = "tuned",
          .summary = "32-bit atomic adds to shared counters in " + where + " memory.",
          .section = Section::peaks,
          .preset = Preset::standard,
          .unit = "GOP/s",
          .parameters = {{"items", {1 << 16, 1 << 16, 1 << 20, 1 << 23}, 1 << 30}},
          .describe = describe};
}

const Workload workload([]() -> std::vector<Case> {
  return {atomics("global", global_atomics), atomics("local", local_atomics)};
});

}  // namespace
}  // namespace bench
