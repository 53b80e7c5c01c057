#include "harness/diagnosis/registration_check.hpp"

#include <fmt/format.h>

#include "harness/support/text.hpp"

namespace bench {
namespace {

std::string write_command(const std::string& library, const std::string& file) {
  return fmt::format("echo {} | sudo tee {}", shell_quoted(library), shell_quoted(file));
}

void check_duplicates(const FoundDriver& found, Findings& findings) {
  std::vector<std::string> files;
  for (const auto& name : found.names) {
    if (name.from_icd_file()) files.push_back(name.origin);
  }
  if (files.size() < 2) return;
  findings.push_back(
      {"duplicate-driver", Severity::warning, found.names.front().library,
       fmt::format("{} name the same library, so ocl-icd lists each of its devices {} times.",
                   fmt::join(files, " and "), files.size()),
       "sudo rm " + shell_quoted(files.back())});
}

bool is_seen(const FoundDriver& found, bool DriverCandidate::* loader) {
  return std::ranges::any_of(found.names, loader);
}

void check_visibility(const FoundDriver& found, bool any_registered, Findings& findings) {
  const bool ocl_icd = is_seen(found, &DriverCandidate::seen_by_ocl_icd);
  const bool khronos = is_seen(found, &DriverCandidate::seen_by_khronos);
  if ((ocl_icd && khronos) || found.device_count() == 0) return;
  const auto& library = found.names.front().library;
  std::string cause =
      "It is installed and works, but no .icd file names it, so other programs do not see it.";
  if (khronos) {
    cause =
        "Only OCL_ICD_FILENAMES names it. Khronos's loader, which CUDA ships, reads that; programs "
        "that get ocl-icd do not see the driver.";
  } else if (ocl_icd) {
    cause =
        "It is named through OPENCL_VENDOR_PATH, or an OCL_ICD_VENDORS that is no folder. ocl-icd "
        "reads those; programs that get Khronos's loader, which CUDA ships, do not see the driver.";
  }
  const auto stem = std::filesystem::path(library).filename().string();
  const auto file =
      fmt::format("{}/{}.icd", default_vendors_folder, stem.substr(0, stem.find('.')));
  auto fix =
      fmt::format("sudo mkdir -p {} && {}", default_vendors_folder, write_command(library, file));
  if (!environment_variable("OCL_ICD_VENDORS").empty()) fix += " && unset OCL_ICD_VENDORS";
  findings.push_back({"unregistered-driver", any_registered ? Severity::warning : Severity::error,
                      library, cause, fix});
}

}  // namespace

Findings check_icd_files(const std::vector<DriverCandidate>& candidates) {
  Findings findings;
  for (const auto& candidate : candidates) {
    if (!candidate.problem.empty()) {
      findings.push_back({"icd-file", Severity::error, candidate.origin,
                          "It registers no driver: " + candidate.problem + ".",
                          general_fix("icd-file")});
    } else if (!candidate.flaw.empty()) {
      findings.push_back({"icd-file", Severity::error, candidate.origin,
                          fmt::format("It has {}. Loaders take that as part of the library's name, "
                                      "and skip the driver without a word.",
                                      candidate.flaw),
                          write_command(candidate.library, candidate.origin)});
    }
  }
  return findings;
}

Findings check_registration(const Inventory& inventory) {
  const bool any_registered = std::ranges::any_of(inventory.found, [](const FoundDriver& found) {
    return found.names.front().registered && found.device_count() > 0;
  });
  Findings findings;
  for (const auto& found : inventory.found) {
    check_duplicates(found, findings);
    check_visibility(found, any_registered, findings);
  }
  for (const auto& guess : inventory.unusable_guesses) {
    findings.push_back(
        {"unregistered-driver", Severity::note, guess.names.front().library,
         "It is installed but not registered, and does not work: " + guess.failure->cause,
         "Nothing, unless you expect its device here."});
  }
  if (inventory.drivers.empty()) {
    findings.push_back({"no-driver", Severity::error, "this machine",
                        "No .icd file or OCL_ICD_FILENAMES names a driver, and no known vendor's "
                        "library was found.",
                        general_fix("no-driver")});
  }
  return findings;
}

}  // namespace bench
