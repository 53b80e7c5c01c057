#include "harness/device/routine.hpp"

namespace bench {
namespace {

struct Entry {
  std::string library;
  Routine::Bound (*prepare)(Routine::Operands);
};

auto& routines() {
  static std::map<std::string, Entry> registered;
  return registered;
}

}  // namespace

Routine::Routine(const std::string& name, const std::string& library, Bound (*prepare)(Operands)) {
  routines()[name] = {library, prepare};
}

Routine::Bound Routine::bind(const std::string& name, Operands operands) {
  return routines().at(name).prepare(std::move(operands));
}

std::string Routine::library_of(const std::string& name) {
  return routines().at(name).library;
}

}  // namespace bench
