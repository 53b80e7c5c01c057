#pragma once

#include <string>
#include <vector>

namespace bench {

constexpr const char* default_vendors_folder = "/etc/OpenCL/vendors";

// A driver library that may be on this machine. Nothing has been loaded yet.
struct DriverCandidate {
  std::string library;     // as dlopen takes it; empty when `problem` says why
  std::string origin;      // the .icd file, variable or option that named it
  bool registered = true;  // an unregistered one may well be absent
  std::string problem;     // why the file names no library
  std::string flaw;        // what keeps the loaders, but not us, from reading the file
  bool seen_by_ocl_icd = true;
  bool seen_by_khronos = true;

  bool from_icd_file() const { return origin.ends_with(".icd"); }
  // Whether it is unregistered and nowhere to be found.
  bool is_vain_guess() const;
};

// The drivers that `chosen` (--driver) names or, without any, those of the machine: the vendors
// folder, OCL_ICD_FILENAMES, and known vendors' libraries that nothing registers.
std::vector<DriverCandidate> discover_drivers(const std::vector<std::string>& chosen);

}  // namespace bench
