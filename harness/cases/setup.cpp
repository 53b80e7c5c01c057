#include "harness/cases/setup.hpp"

#include <bit>

#include <fmt/format.h>

namespace bench {

std::string to_text(const Values& values) {
  std::string text;
  for (const auto& [key, value] : values) {
    text += fmt::format("{}{}={}", text.empty() ? "" : " ", key, value);
  }
  return text;
}

Setup::Setup(DeviceInfo device, Values sizes, Values imposed_tuning, std::size_t piece)
    : device_(std::move(device)),
      sizes_(std::move(sizes)),
      imposed_(std::move(imposed_tuning)),
      piece_(piece) {}

std::size_t Setup::tune(const std::string& key, std::size_t preferred,
                        const std::vector<std::size_t>& choices) {
  choices_[key] = choices;
  const auto imposed = imposed_.find(key);
  if (imposed == imposed_.end()) return tuning_[key] = preferred;
  if (imposed->second == preferred || std::ranges::count(choices, imposed->second) > 0)
    return tuning_[key] = imposed->second;
  return tuning_[key] = preferred;
}

Values Setup::settled(Values asked) const {
  for (auto& [key, size] : asked) {
    if (sizes_.contains(key)) size = sizes_.at(key);
  }
  return asked;
}

Values Setup::refused() const {
  Values refused;
  std::ranges::set_difference(imposed_, tuning_, std::inserter(refused, refused.end()));
  return refused;
}

bool Setup::takes_group(std::size_t items) const {
  return items <= device_.max_work_group &&
         (device_.max_work_items.empty() || items <= device_.max_work_items.front());
}

std::size_t Setup::group_within_limit(std::size_t wanted) const {
  auto items = std::bit_floor(wanted);
  while (items > 1 && !takes_group(items)) items /= 2;
  return items;
}

std::vector<std::size_t> doublings(std::size_t first, std::size_t last) {
  std::vector<std::size_t> values;
  for (auto value = first; value <= last; value *= 2) values.push_back(value);
  return values;
}

}  // namespace bench
