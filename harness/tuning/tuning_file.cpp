#include "harness/tuning/tuning_file.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <fmt/format.h>

#include "harness/results/json_file.hpp"
#include "harness/results/json_values.hpp"
#include "harness/support/files.hpp"
#include "harness/support/text.hpp"

namespace bench {

template <>
constexpr std::initializer_list<const char*> required_keys<TuningEntry>{"device", "name", "tuning"};
BENCH_JSON_FIELDS(TuningEntry, platform, device, name, variant, sizes, tuning)

namespace {

namespace fs = std::filesystem;

fs::path users_file() {
  const fs::path configured = environment_variable("XDG_CONFIG_HOME");
  const auto folder =
      configured.empty() ? fs::path(environment_variable("HOME")) / ".config" : configured;
  return folder / "bench/tuning.json";
}

bool is_for_case(const TuningEntry& entry, const DeviceInfo& device, const PlannedCase& planned) {
  return entry.platform == device.platform && entry.device == device.name &&
         entry.name == planned.entry->name && entry.variant == planned.entry->variant;
}

bool is_for(const TuningEntry& entry, const DeviceInfo& device, const PlannedCase& planned) {
  return is_for_case(entry, device, planned) && entry.sizes == planned.sizes;
}

}  // namespace

TuningFile::TuningFile(const fs::path& path, Presence presence)
    : path_(path.empty() ? users_file() : path), is_named_(!path.empty()) {
  std::error_code ignored;
  if (fs::exists(path_, ignored) || (presence == must_exist_if_named && is_named_)) load();
}

std::size_t TuningFile::apply(const DeviceInfo& device, std::vector<PlannedCase>& plan) const {
  std::size_t count = 0;
  for (auto& planned : plan) {
    const auto entry = std::ranges::find_if(
        entries_, [&](const auto& one) { return is_for(one, device, planned); });
    if (entry == entries_.end()) continue;
    planned.tuning = entry->tuning;
    planned.tuning_source = "tune";
    ++count;
  }
  return count;
}

std::string TuningFile::unused(const DeviceInfo& device,
                               const std::vector<PlannedCase>& plan) const {
  std::vector<std::string> at_other_sizes;
  bool any_used = false;
  for (const auto& planned : plan) {
    const auto entry = std::ranges::find_if(
        entries_, [&](const auto& one) { return is_for_case(one, device, planned); });
    any_used |= !planned.tuning.empty();
    if (entry != entries_.end() && planned.tuning.empty())
      at_other_sizes.push_back(fmt::format("{} ({})", entry->name, to_text(entry->sizes)));
  }
  if (!at_other_sizes.empty()) {
    return fmt::format("the tuning in {} is not used for {}, as it was found at other sizes",
                       path_.string(), fmt::join(at_other_sizes, ", "));
  }
  return is_named_ && !any_used
             ? path_.string() +
                   " has no tuning for this device and these cases, so the defaults are used"
             : "";
}

void TuningFile::store(const DeviceInfo& device, const PlannedCase& planned, const Values& tuning) {
  update([&] {
    std::erase_if(entries_, [&](const auto& one) { return is_for(one, device, planned); });
    if (tuning.empty()) return;
    entries_.push_back({device.platform, device.name, planned.entry->name, planned.entry->variant,
                        planned.sizes, tuning});
  });
}

void TuningFile::check_writable() {
  update([] {});
}

void TuningFile::load() {
  read_versioned_file(path_, read_file, "tuning file", tuning_format_version,
                      [&](const Json& json) { json.at("entries").get_to(entries_); });
}

void TuningFile::update(const std::function<void()>& change) {
  const auto folder = fs::absolute(path_).parent_path();
  create_folder(folder);
  // The file itself is replaced, so it cannot carry the lock.
  const Descriptor lock(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  flock(lock.get(), LOCK_EX);
  if (fs::exists(path_)) load();
  change();
  replace_file(path_, versioned_text(tuning_format_version, {{"entries", entries_}}));
}

}  // namespace bench
