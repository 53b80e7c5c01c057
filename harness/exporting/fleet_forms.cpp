#include "harness/exporting/fleet_forms.hpp"

#include "harness/results/json_values.hpp"

namespace bench {

Table group_table(const Fleet& fleet) {
  Table table{{{"model"},
               {"compute units", true},
               {"platform"},
               {"usual driver"},
               {"nodes", true},
               {"devices", true}}};
  for (const auto& group : fleet.groups) {
    table.rows.push_back({group.name, std::to_string(group.compute_units), group.platform,
                          group.usual_driver, std::to_string(group.nodes),
                          std::to_string(group.devices)});
  }
  return table;
}

Table finding_table(const std::vector<DeviceFinding>& findings) {
  Table table{{{"finding"}, {"device"}, {"pci_address"}, {"detail"}}};
  for (const auto& [trouble, device, pci_address, detail] : findings)
    table.rows.push_back({std::string(to_text(trouble)), device, pci_address, detail});
  return table;
}

Table finding_table(const Fleet& fleet, const Census& census) {
  auto table = finding_table({fleet.findings.begin(), fleet.findings.end()});
  table.columns.insert(table.columns.begin() + 1, {"node"});
  for (std::size_t i = 0; i < table.rows.size(); ++i)
    table.rows[i].insert(table.rows[i].begin() + 1, census.nodes()[fleet.findings[i].node].name);
  return table;
}

Json fleet_json(const Fleet& fleet, const Census& census) {
  auto groups = Json::array();
  for (const auto& group : fleet.groups) {
    groups.push_back({{"model", group.name},
                      {"compute_units", group.compute_units},
                      {"platform", group.platform},
                      {"usual_driver", group.usual_driver},
                      {"nodes", group.nodes},
                      {"devices", group.devices},
                      {"cases", Json::array()}});
  }
  for (const auto& series : fleet.series) {
    const auto [slowest, fastest] =
        std::ranges::minmax(series.points, {}, &FleetSeries::Point::speed);
    groups[series.group]["cases"].push_back({{"case", series.work->name()},
                                             {"params", series.work->params},
                                             {"unit", series.work->unit},
                                             {"devices", series.points.size()},
                                             {"typical", rounded(series.typical)},
                                             {"slowest", rounded(slowest.value)},
                                             {"fastest", rounded(fastest.value)}});
  }
  auto findings = Json::array();
  for (const auto& finding : fleet.findings) {
    const auto& node = census.nodes()[finding.node];
    findings.push_back({{"finding", to_text(finding.trouble)},
                        {"node", node.name},
                        {"run", node.path.string()},
                        {"device", finding.device},
                        {"pci_address", finding.pci_address},
                        {"detail", finding.detail}});
  }
  return {{"headline", fleet.headline(census.nodes().size())},
          {"nodes", census.nodes().size()},
          {"findings", findings},
          {"groups", groups}};
}

}  // namespace bench
