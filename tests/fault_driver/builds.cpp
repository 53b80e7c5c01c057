// Faults of the compiler.
#include <clocale>
#include <cstdio>
#include <regex>

#include "tests/fault_driver/faults.hpp"

namespace fault_driver {
namespace {

std::string latest_source;
std::string latest_options;

// truncate=source and truncate=options always strike; truncate=locale only under a decimal comma.
std::string as_parsed(const std::string& text, std::string_view part) {
  const auto when = fault("truncate");
  const bool comma = *std::localeconv()->decimal_point == ',';
  if (when != part && (when != "locale" || !comma)) return text;
  static const std::regex decimal(R"(\b(\d+)\.\d+([eE][-+]?\d+)?)");
  return std::regex_replace(text, decimal, "$1.0");
}

// replace=OLD>NEW miscompiles one spelling.
std::string miscompiled(std::string text) {
  if (const auto change = fault("replace")) {
    const auto arrow = change->find('>');
    const auto at = text.find(change->substr(0, arrow));
    if (at != std::string::npos) text.replace(at, arrow, change->substr(arrow + 1));
  }
  return text;
}

// Compiles halves without claiming them, as NVIDIA's driver does.
std::string with_halves(const std::string& source) {
  if (!fault("halves") || source.find("cl_khr_fp16") == std::string::npos) return source;
  std::string types = "#define half lent_half\ntypedef _Float16 half;\n";
  for (const std::string width : {"2", "4", "8", "16"})
    types +=
        "typedef half lent_half" + width + " __attribute__((ext_vector_type(" + width + ")));\n";
  return types + source;
}

cl_program create_program(cl_context context, cl_uint count, const char** strings,
                          const size_t* lengths, cl_int* error) {
  std::string source;
  for (cl_uint i = 0; i < count; ++i) {
    const bool counted = lengths != nullptr && lengths[i] > 0;
    source += counted ? std::string_view(strings[i], lengths[i]) : std::string_view(strings[i]);
  }
  latest_source = with_halves(miscompiled(as_parsed(source, "source")));
  const char* text = latest_source.c_str();
  return real.clCreateProgramWithSource(context, 1, &text, nullptr, error);
}

cl_int build_program(cl_program program, cl_uint count, const cl_device_id* devices,
                     const char* options, void (*notify)(cl_program, void*), void* data) {
  if (targets(latest_source) && strikes("build")) return CL_COMPILER_NOT_AVAILABLE;
  if (const auto log = fault("refuse")) {
    std::puts(log->c_str());
    return CL_BUILD_PROGRAM_FAILURE;
  }
  latest_options =
      as_parsed(options != nullptr ? options : "", "options") + " " + fault("option").value_or("");
  return real.clBuildProgram(program, count, devices, latest_options.c_str(), notify, data);
}

}  // namespace

bool optimised() {
  return latest_options.find("-cl-opt-disable") == std::string::npos;
}

void hook_builds(cl_icd_dispatch& table) {
  table.clCreateProgramWithSource = create_program;
  table.clBuildProgram = build_program;
}

}  // namespace fault_driver
