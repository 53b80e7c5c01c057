#include "tests/fault_driver/faults.hpp"

#include <csignal>
#include <cstdlib>
#include <sstream>

#include <unistd.h>

namespace fault_driver {

std::optional<std::string> fault(std::string_view name) {
  const char* list = std::getenv("FAULTS");
  std::istringstream entries(list != nullptr ? list : "");
  for (std::string entry; std::getline(entries, entry, ',');) {
    if (entry == name) return "";
    if (entry.starts_with(std::string(name) + "=")) return entry.substr(name.size() + 1);
  }
  return std::nullopt;
}

bool targets(std::string_view text) {
  const char* wanted = std::getenv("FAULT_KERNEL");
  return wanted == nullptr || text.find(wanted) != std::string_view::npos;
}

bool strikes(std::string_view place) {
  if (const auto variable = fault("only-with");
      variable && std::getenv(variable->c_str()) == nullptr)
    return false;
  if (fault("crash") == place) {
    std::signal(SIGSEGV, SIG_DFL);
    std::raise(SIGSEGV);
  }
  if (fault("hang") == place) {
    // As stubborn as a real one: it ignores polite signals, and has a child, like a compiler.
    std::signal(SIGTERM, SIG_IGN);
    std::signal(SIGINT, SIG_IGN);
    static_cast<void>(fork() < 0);
    for (;;) pause();
  }
  return fault("error") == place;
}

}  // namespace fault_driver
