#include "harness/reporting/drawing.hpp"

#include <thread>

#include <fcntl.h>

#include <fmt/format.h>

#include "harness/supervision/workshop.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/files.hpp"
#include "harness/support/interrupt.hpp"
#include "harness/support/text.hpp"

namespace bench {
namespace {

namespace fs = std::filesystem;

bool succeeds(const fs::path& python, const std::vector<std::string>& arguments, bool quiet) {
  const Descriptor nothing(open("/dev/null", O_RDWR | O_CLOEXEC));
  const int messages = quiet ? nothing.get() : STDERR_FILENO;
  const ChildProcess process(python, arguments, inherited_variables(),
                             {nothing.get(), messages, messages});
  while (!process.ending()) {
    throw_if_interrupted();
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  return process.ending()->is_success();
}

fs::path search_for_python() {
  // The first python3 on a PATH often lacks matplotlib while the system's has it.
  std::vector<fs::path> candidates;
  for (const auto& folder : split(environment_variable("PATH") + ":/usr/bin", ":"))
    candidates.push_back(fs::path(folder) / "python3");
  const auto chosen = environment_variable("BENCH_PYTHON");
  if (!chosen.empty()) candidates = {chosen};
  for (const auto& python : candidates) {
    // -c would put the current folder, and any script in it, on the path of modules.
    const char* test =
        "import sys; del sys.path[0]; import matplotlib; assert sys.version_info >= (3, 9) and "
        "matplotlib.__version_info__ >= (3, 5)";
    if (access(python.c_str(), X_OK) == 0 && succeeds(python, {"-c", test}, /*quiet=*/true))
      return python;
  }
  throw UsageError(fmt::format(
      "a report needs Python 3.9 or later with matplotlib 3.5 or later, and {}; install it with "
      "`sudo apt install python3-matplotlib` or `pip install matplotlib`",
      chosen.empty() ? "no python3 on the PATH has it" : "BENCH_PYTHON=" + chosen + " lacks that"));
}

}  // namespace

fs::path find_python() {
  static const auto python = search_for_python();
  return python;
}

void draw_report(const std::string& content, const fs::path& out) {
  const Scratch scratch;
  const auto file = scratch.path() / "content.json";
  replace_file(file, content);
  // Python would write through whatever links lie in `out`.
  const auto drawn = create_subfolder(scratch.path(), "drawn");
  if (!succeeds(find_python(), {"-B", data_folder() / "draw_report.py", file, drawn},
                /*quiet=*/false)) {
    throw UsageError("the report could not be drawn; the message above says why");
  }
  for (const auto& entry : fs::recursive_directory_iterator(drawn)) {
    if (entry.is_directory()) continue;
    const auto name = entry.path().lexically_relative(drawn);
    replace_file(create_subfolder(out, name.parent_path()) / name.filename(),
                 read_file(entry, entry.file_size()));
  }
}

}  // namespace bench
