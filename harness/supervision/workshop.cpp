#include "harness/supervision/workshop.hpp"

#include <fmt/core.h>

#include "harness/machine/driver_needs.hpp"
#include "harness/machine/process_limits.hpp"
#include "harness/protocol/messages.hpp"
#include "harness/support/embedded.hpp"
#include "harness/support/files.hpp"

namespace bench {
namespace {

namespace fs = std::filesystem;

// A vendors folder of our own is the only way that ocl-icd and Khronos's loader both honour.
void isolate_drivers(Variables& variables, const fs::path& folder,
                     const std::vector<std::string>& libraries) {
  create_folder(folder);
  for (std::size_t i = 0; i < libraries.size(); ++i) {
    replace_file(folder / fmt::format("{}.icd", i), libraries[i] + "\n");
  }
  variables["OCL_ICD_VENDORS"] = folder.string() + "/";
  variables.erase("OCL_ICD_FILENAMES");
}

// Throwaway programs must not fill the user's caches, nor one built under a bad locale poison them.
void redirect_caches(Variables& variables, const fs::path& folder) {
  for (const char* name : cache_variables) {
    create_folder(folder / name);
    variables[name] = (folder / name).string();
  }
}

void use_comma_locale(Variables& variables, const fs::path& folder) {
  create_folder(folder / comma_locale_name);
  replace_file(folder / comma_locale_name / "LC_NUMERIC", embedded_file("LC_NUMERIC"));
  std::erase_if(variables, [](const auto& entry) { return entry.first.starts_with("LC_"); });
  variables["LANG"] = "C";
  variables["LOCPATH"] = folder.string();
  variables["LC_NUMERIC"] = comma_locale_name;
}

}  // namespace

WorkerSpec WorkerSpec::of(const Driver& driver, Environment environment) {
  return {{driver.library}, driver.preload, environment};
}

Variables inherited_variables() {
  Variables variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view assignment = *entry;
    const auto equals = assignment.find('=');
    // Google Benchmark would take these as its options.
    if (equals == std::string_view::npos || assignment.starts_with("BENCHMARK_")) continue;
    variables.emplace(assignment.substr(0, equals), assignment.substr(equals + 1));
  }
  return variables;
}

Workshop::Workshop(double timeout_seconds, fs::path program)
    : timeout_seconds_(timeout_seconds), program_(std::move(program)) {
  require_open_files();
}

void Workshop::adopt(const std::string& library, Workarounds workarounds) {
  const std::scoped_lock lock(mutex_);
  adopted_[library] = workarounds;
}

Workarounds Workshop::adopted(const std::string& library) {
  const std::scoped_lock lock(mutex_);
  return adopted_[library];
}

Variables Workshop::variables_for(const WorkerSpec& spec) {
  auto variables = inherited_variables();
  const auto scratch = scratch_.path() / std::to_string(workers_++);
  isolate_drivers(variables, scratch, spec.libraries);
  // Drivers put their own temporary files there.
  if (!scratch_.note().empty()) variables["TMPDIR"] = scratch.string();
  for (const auto& library : spec.libraries) {
    const auto workarounds = spec.workarounds.value_or(adopted(library));
    // One on trial must not leave programs that would let the next trial pass.
    if (workarounds.own_cache)
      redirect_caches(variables, (spec.workarounds ? scratch : scratch_.path()) / "caches");
    if (const auto path = completed_path(); path && workarounds.system_path)
      variables["PATH"] = *path;
  }
  if (spec.environment != Environment::ordinary) redirect_caches(variables, scratch / "caches");
  if (spec.environment == Environment::comma_locale)
    use_comma_locale(variables, scratch / "locales");
  if (!spec.preload.empty()) variables["LD_PRELOAD"] += ":" + spec.preload;
  for (const auto& [name, value] : spec.variables) {
    variables.erase(name);
    if (value) variables[name] = *value;
  }
  return variables;
}

}  // namespace bench
