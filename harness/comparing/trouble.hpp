#pragma once

#include <array>
#include <string>

namespace bench {

// Why a node or a device is named. Worst first.
enum class Trouble {
  wrong,
  failing,
  short_of_a_device,
  slow,
  unsteady,
  hot,
  short_of_link,
  short_of_memory,
  missing_cases,
  not_compared,
  other_driver,
  damaged,
  no_peer
};

inline std::string_view to_text(Trouble trouble) {
  constexpr std::array names{"wrong",         "failing",         "short of a device",
                             "slow",          "unsteady",        "hot",
                             "short of link", "short of memory", "missing cases",
                             "not compared",  "other driver",    "damaged",
                             "no peer"};
  return names.at(static_cast<std::size_t>(trouble));
}

// Being the only one of its model is no fault.
constexpr bool is_fault(Trouble trouble) {
  return trouble != Trouble::no_peer;
}

struct DeviceFinding {
  Trouble trouble;
  std::string device;  // "0: NAME"; empty where it concerns the whole node
  std::string pci_address;
  std::string detail;
};

}  // namespace bench
