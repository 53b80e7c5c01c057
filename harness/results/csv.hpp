#pragma once

#include <string>
#include <string_view>

#include "harness/results/run.hpp"

namespace bench {

// A text field by RFC 4180, valid UTF-8, that no spreadsheet takes for a formula.
std::string csv_field(std::string_view text);

// results.csv is this, and then the rows of each result.
constexpr const char* csv_header =
    "host,platform,device,driver_version,case,variant,params,metric,unit,median,low,high,"
    "samples,status,detail,device_index,pci_address\r\n";

std::string csv_rows(const Run& run, const Result& result);
std::string csv_rows(const Run& run);

}  // namespace bench
