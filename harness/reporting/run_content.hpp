#pragma once

#include <filesystem>

#include "harness/exporting/table.hpp"
#include "harness/results/json.hpp"

// What a page says and draws of one run. Every figure is final: Python only draws.
namespace bench {

Json table_content(const Table& table);

// `file` is its run.json, beside which its pictures lie.
Json run_content(const Run& run, const std::filesystem::path& file);

Table provenance_table(const Run& run);

}  // namespace bench
