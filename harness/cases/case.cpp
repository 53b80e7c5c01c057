#include "harness/cases/case.hpp"

#include <algorithm>
#include <tuple>

#include <fmt/format.h>

#include "harness/support/errors.hpp"

namespace bench {
namespace {

std::vector<std::vector<Case> (*)()>& declarations() {
  static std::vector<std::vector<Case> (*)()> registered;
  return registered;
}

struct Maker {
  Workload::Input input;
  std::vector<Case> (*make)(const Origin&);
};

auto& makers() {
  static std::map<std::string, Maker> registered;
  return registered;
}

// Registration order depends on the linker; within a family, the declared order is kept.
void put_in_order(std::vector<Case>& cases) {
  std::ranges::stable_sort(cases, {}, [](const Case& entry) {
    const auto family =
        entry.section == Section::build ? entry.name : entry.name.substr(0, entry.name.find('/'));
    const bool leads = entry.section == Section::build && entry.preset == Preset::quick;
    return std::tuple(entry.section, !leads, family);
  });
}

std::vector<Case>& registry() {
  static auto cases = [] {
    std::vector<Case> declared;
    for (const auto declare : declarations()) std::ranges::move(declare(), back_inserter(declared));
    put_in_order(declared);
    return declared;
  }();
  return cases;
}

}  // namespace

Case Case::as(std::string other_variant, std::function<Job(Setup&)> other_describe) const {
  Case copy = *this;
  copy.variant = std::move(other_variant);
  copy.describe = std::move(other_describe);
  return copy;
}

std::string without_fp64(const DeviceInfo& device) {
  return device.has_fp64() ? "" : "the device has no double precision";
}

std::string case_label(const std::string& name, const std::string& variant) {
  return variant.empty() ? name : name + " " + variant;
}

Case build_case(const std::string& workload, const Case& model, Values sizes) {
  return {.name = "build/" + workload,
          .summary = "Build times of " + case_label(model.name, model.variant) + ".",
          .section = Section::build,
          .method = Method::build,
          .preset = Preset::standard,
          .environment = Environment::private_cache,
          .describe = [describe = model.describe, sizes = std::move(sizes)](Setup& setup) {
            setup = Setup(setup.device(), sizes);
            return describe(setup);
          }};
}

Workload::Workload(std::vector<Case> (*declare)()) {
  declarations().push_back(declare);
}

Workload::Workload(const std::string& option, Input input,
                   std::vector<Case> (*make)(const Origin&)) {
  makers()[option] = {input, make};
}

bool brings_code(const Origin& origin) {
  const auto maker = origin.size() < 2 ? makers().end() : makers().find(origin.front());
  return maker != makers().end() && maker->second.input == Workload::Input::code;
}

void add_users_cases(const Origin& origin) {
  auto& cases = registry();
  if (origin.empty() || std::ranges::count(cases, origin, &Case::origin) > 0) return;
  if (origin.size() < 2 || !makers().contains(origin.front())) {
    throw UsageError("this version cannot repeat the option " + origin.front());
  }
  for (auto& entry : makers().at(origin.front()).make(origin)) {
    if (const Case* rival = find_case(entry.name, entry.variant)) {
      if (!rival->origin.empty()) {
        throw UsageError(fmt::format("{} and {} both give the case {}; rename one",
                                     rival->origin.at(1), origin.at(1), entry.name));
      }
      cases.erase(cases.begin() + (rival - cases.data()));
    }
    entry.origin = origin;
    cases.push_back(std::move(entry));
  }
  put_in_order(cases);
}

const std::vector<Case>& all_cases() {
  return registry();
}

const Case* find_case(const std::string& name, const std::string& variant) {
  for (const auto& entry : all_cases()) {
    if (entry.name == name && entry.variant == variant) return &entry;
  }
  return nullptr;
}

}  // namespace bench
