#include <fmt/format.h>

#include "bench/commands.hpp"
#include "harness/console/run_summary.hpp"
#include "harness/console/terminal.hpp"
#include "harness/diagnosis/survey.hpp"
#include "harness/results/json.hpp"
#include "harness/results/json_values.hpp"
#include "harness/support/text.hpp"

namespace bench {
namespace {

void print_property(std::string_view name, std::string_view value) {
  if (!value.empty()) fmt::print("  {:<17} {}\n", name, value);
}

void print_words(std::string_view name, const std::vector<std::string>& words) {
  constexpr std::size_t width = 80;
  std::string line;
  for (const auto& word : words) {
    if (!line.empty() && line.size() + word.size() >= width) {
      print_property(std::exchange(name, ""), std::exchange(line, ""));
    }
    line += (line.empty() ? "" : " ") + word;
  }
  print_property(name, words.empty() ? "none" : line);
}

void print_device(const Device& device) {
  const auto& info = device.info;
  const auto bytes = [](std::uint64_t count) { return readable_bytes(static_cast<double>(count)); };
  fmt::print("\n{}\n", painted(device_heading(device), Colour::bold));
  print_property("type", fmt::format("{}, by {}", info.type, info.vendor));
  print_property("versions", fmt::format("{}; {}", info.version, info.language_version));
  print_property("compute units", fmt::format("{} at {} MHz", info.compute_units, info.clock_mhz));
  print_property("global memory",
                 fmt::format("{}{}; largest buffer {}; cache {}", bytes(info.global_memory),
                             info.unified_memory ? ", shared with the host" : "",
                             bytes(info.max_allocation), bytes(info.global_cache)));
  print_property("local memory", bytes(info.local_memory));
  print_property("work-group", fmt::format("up to {} items, within {}", info.max_work_group,
                                           fmt::join(info.max_work_items, " x ")));
  print_words("single precision", info.fp32);
  print_words("double precision", info.fp64);
  print_property("timer resolution", fmt::format("{} ns", info.timer_resolution_ns));
  print_property("PCI address", info.pci_address);
  print_property("UUID", info.uuid);
  print_words("extensions", info.extensions);
}

void print_text(const Inventory& inventory) {
  for (std::size_t i = 0; i < inventory.drivers.size(); ++i) {
    const auto& driver = inventory.drivers[i];
    for (const auto& platform : inventory.found[i].platforms) {
      fmt::print("{}\n", painted("Platform " + platform.name + ": " +
                                     counted(platform.devices.size(), "device"),
                                 Colour::bold));
      print_property("version", platform.version);
      print_property("driver", one_line(fmt::format("{} ({})", driver.file, driver.origin)));
    }
  }
  for (const auto& device : inventory.devices) print_device(device);
  for (const auto& failure : inventory.failures) {
    fmt::print("\n{}", failure_line(inventory.drivers, failure));
  }
}

void print_json(const Inventory& inventory) {
  auto platforms = Json::array();
  for (std::size_t i = 0; i < inventory.found.size(); ++i) {
    for (const auto& platform : inventory.found[i].platforms) {
      platforms.push_back({{"driver", i},
                           {"name", platform.name},
                           {"vendor", platform.vendor},
                           {"version", platform.version},
                           {"device_count", platform.devices.size()}});
    }
  }
  fmt::print("{}\n", to_text(Json{{"drivers", inventory.drivers},
                                  {"platforms", platforms},
                                  {"devices", inventory.devices},
                                  {"failures", inventory.failures},
                                  {"notes", inventory.notes}},
                             2));
}

}  // namespace

ExitCode devices_command(const DriverOptions& options, bool json) {
  // The workshop is cleared away first, since the listers take a while to end.
  const auto inventory = [&] {
    Workshop workshop(options.timeout_seconds, lister_program());
    return survey(workshop, options.drivers);
  }();

  for (const auto& note : inventory.notes) tell("note: " + note);
  (json ? print_json : print_text)(inventory);
  return exit_code(inventory.failures);
}

}  // namespace bench
