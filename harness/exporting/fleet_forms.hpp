#pragma once

#include "harness/comparing/fleet.hpp"
#include "harness/exporting/table.hpp"
#include "harness/results/json.hpp"

namespace bench {

Table group_table(const Fleet& fleet);
Table finding_table(const std::vector<DeviceFinding>& findings);
Table finding_table(const Fleet& fleet, const Census& census);
Json fleet_json(const Fleet& fleet, const Census& census);

}  // namespace bench
