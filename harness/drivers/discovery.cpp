#include "harness/drivers/discovery.hpp"

#include <algorithm>
#include <filesystem>

#include <fmt/core.h>

#include "harness/drivers/library_search.hpp"
#include "harness/support/embedded.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/files.hpp"
#include "harness/support/text.hpp"

namespace bench {
namespace {

namespace fs = std::filesystem;
using Candidates = std::vector<DriverCandidate>;

constexpr std::size_t icd_file_limit = 65536;

DriverCandidate read_icd_file(const fs::path& file) {
  DriverCandidate driver{.origin = file.string()};
  std::string text;
  try {
    text = read_file(file, icd_file_limit);
  } catch (const UsageError& error) {
    driver.problem = error.what();
    return driver;
  }
  const auto content = trimmed(without_byte_order_mark(text));
  if (content.empty()) {
    driver.problem = "the file names no library";
  } else if (content != one_line(content)) {
    driver.problem = "the file must hold one line of plain text, the library's name";
  } else {
    driver.library = content;
    if (text != content && text != content + "\n") driver.flaw = "stray spaces or blank lines";
    if (text.find('\r') != std::string::npos) driver.flaw = "a CRLF line end";
    if (without_byte_order_mark(text) != text) driver.flaw = "a byte-order mark";
  }
  return driver;
}

void add_folder(Candidates& found, const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code error;
  for (const auto& entry : fs::directory_iterator(folder, error)) {
    if (entry.path().extension() == ".icd") files.push_back(entry.path());
  }
  if (error && error != std::errc::no_such_file_or_directory) {
    found.push_back({.origin = folder.string(), .problem = "cannot read it: " + error.message()});
  }
  std::ranges::sort(files);
  for (const auto& file : files) found.push_back(read_icd_file(file));
}

// `path` is a folder of .icd files, one such file, or a library.
void add_path(Candidates& found, const fs::path& path, const std::string& origin) {
  std::error_code ignored;
  if (fs::is_directory(path, ignored)) {
    add_folder(found, path);
  } else if (path.extension() == ".icd") {
    found.push_back(read_icd_file(path));
  } else {
    const auto library = fs::exists(path, ignored) ? fs::absolute(path) : path;
    found.push_back({.library = library.string(), .origin = origin});
  }
}

void add_chosen(Candidates& found, const std::string& path) {
  const bool on_library_path =
      path.find('/') == std::string::npos && path.find(".so") != std::string::npos;
  std::error_code ignored;
  if (!on_library_path && !fs::exists(path, ignored)) {
    throw UsageError(fmt::format("driver {}: no such library, .icd file or folder", path));
  }
  const auto before = found.size();
  add_path(found, path, "--driver");
  if (found.size() == before) {
    throw UsageError(fmt::format("driver {}: the folder holds no .icd file", path));
  }
}

// "libpocl" for "/usr/lib/libpocl.so.2.10.0".
std::string family(const std::string& library) {
  const auto name = fs::path(library).filename().string();
  return name.substr(0, name.find(".so"));
}

void add_unregistered(Candidates& found) {
  const Candidates registered = found;
  for (const auto& library : split(embedded_file("known_libraries.txt"), "\n")) {
    const auto same_family = [&](const auto& other) {
      return family(other.library) == family(library);
    };
    if (std::ranges::any_of(registered, same_family)) continue;
    found.push_back({.library = library,
                     .origin = "unregistered",
                     .registered = false,
                     .seen_by_ocl_icd = false,
                     .seen_by_khronos = false});
  }
}

// Khronos's loader ignores OPENCL_VENDOR_PATH, and takes OCL_ICD_VENDORS only as a folder.
void mark_khronos_view(Candidates& found, const fs::path& its_folder) {
  Candidates seen;
  add_folder(seen, its_folder);
  for (auto& driver : found) {
    driver.seen_by_khronos =
        std::ranges::count(seen, driver.library, &DriverCandidate::library) > 0;
  }
}

Candidates machine_drivers() {
  Candidates found;
  const auto moved = environment_variable("OPENCL_VENDOR_PATH");
  const fs::path folder = moved.empty() ? default_vendors_folder : moved;
  const fs::path vendors = environment_variable("OCL_ICD_VENDORS");
  std::error_code ignored;
  if (vendors.empty()) {
    add_folder(found, folder);
  } else if (vendors.extension() == ".icd" && fs::exists(folder / vendors, ignored)) {
    add_path(found, folder / vendors, "OCL_ICD_VENDORS");
  } else {
    add_path(found, vendors, "OCL_ICD_VENDORS");
  }
  mark_khronos_view(found, vendors.empty() ? default_vendors_folder : vendors);
  for (const auto& library : split(environment_variable("OCL_ICD_FILENAMES"), ":")) {
    found.push_back({.library = library, .origin = "OCL_ICD_FILENAMES", .seen_by_ocl_icd = false});
  }
  if (vendors.empty()) add_unregistered(found);
  return found;
}

}  // namespace

bool DriverCandidate::is_vain_guess() const {
  if (registered) return false;
  std::error_code ignored;
  if (library.starts_with('/')) return !fs::exists(library, ignored);
  static const auto self = read_elf("/proc/self/exe");
  return self && find_libraries(library, *self).empty();
}

Candidates discover_drivers(const std::vector<std::string>& chosen) {
  if (chosen.empty()) return machine_drivers();
  Candidates found;
  for (const auto& path : chosen) add_chosen(found, path);
  return found;
}

}  // namespace bench
