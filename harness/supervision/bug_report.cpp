#include "harness/supervision/bug_report.hpp"

#include <fmt/core.h>

#include "harness/cases/case.hpp"
#include "harness/results/npy_file.hpp"
#include "harness/support/text.hpp"

namespace bench {
namespace {

// An anonymous one names files without their folders, and leaves out variables that name any.
std::string repeating_command(const Run& run, const Device& device, const Result& result,
                              const std::optional<Anonymiser>& anonymiser) {
  const auto file = [&](const std::string& path) {
    return shell_quoted(anonymiser ? anonymiser->path(path) : path);
  };
  std::string command;
  for (const auto& [name, value] :
       anonymiser ? anonymiser->head(run).environment : run.environment) {
    if (value == run.environment.at(name))
      command += fmt::format("{}={} ", name, shell_quoted(value));
  }
  command += fmt::format("bench run --driver {} --device={} --only {}",
                         file(run.drivers.at(device.driver).library),
                         shell_quoted(device.info.name), shell_quoted(result.name));
  for (const auto& word : result.origin) command += " " + file(word);
  for (const auto& [key, value] : result.sizes) command += fmt::format(" --set {}={}", key, value);
  return command;
}

void write_bundle(const RunFolder& folder, const std::filesystem::path& subfolder,
                  const PlannedCase& planned) {
  const auto& anonymiser = folder.anonymiser();
  const auto bundle = planned.entry->bundle(
      planned.second_opinion.stem,
      [&](const std::string& text) { return anonymiser ? anonymiser->text(text) : text; });
  for (const auto& [name, source] : bundle.sources)
    folder.write_clean(subfolder / name, anonymiser ? anonymiser->source(source) : source);
  for (const auto& [name, array] : bundle.arrays)
    save_npy(create_subfolder(folder.path(), subfolder) / name, array);
  folder.write_clean(subfolder / Bundle::description_name, bundle.description);
}

}  // namespace

void write_bug_report(const RunFolder& folder, const std::filesystem::path& subfolder,
                      const Run& run, const Result& result, const PlannedCase& planned,
                      const Evidence& evidence) {
  const auto& anonymiser = folder.anonymiser();
  const auto stored = anonymiser ? anonymiser->result(result) : result;
  const Device& device = *run.device_of(result);
  const auto& driver_file = run.drivers.at(device.driver).file;
  std::string report;
  const auto add = [&](std::string_view key, std::string_view value) {
    report += fmt::format("{:<10} {}\n", key, value);
  };
  add("case", case_label(result.name, result.variant));
  add("status", to_text(result.status));
  add("detail", stored.detail);
  add("device", fmt::format("{}; {}", device.info.name, device.info.version));
  add("driver", fmt::format("{} {}; {}", device.info.platform, device.info.driver_version,
                            anonymiser ? anonymiser->path(driver_file) : driver_file));
  add("system", fmt::format("{}; {}; {}", run.host.os, run.host.kernel, run.host.cpu));
  add("bench", run.program_version);
  add("sizes", to_text(result.sizes));
  add("options", stored.build_options);
  if (planned.entry->bundle)
    add("elsewhere", fmt::format("bench run --kernel {}", Bundle::description_name));
  add("repeat", repeating_command(run, device, result, anonymiser));
  folder.write_clean(subfolder / "report.txt", report);

  if (planned.entry->bundle) {
    write_bundle(folder, subfolder, planned);
  } else if (const auto& source = evidence.source; !source.empty()) {
    folder.write_clean(subfolder / "kernel.cl",
                       anonymiser && !result.origin.empty() ? anonymiser->source(source) : source);
  }
  const bool wrong = result.status == Status::wrong;
  if (wrong || !evidence.build_log.empty())
    folder.write(subfolder / "build.log", evidence.build_log);
  if (wrong) folder.write(subfolder / "mismatches.txt", evidence.symptoms.mismatches);
}

}  // namespace bench
