#include "harness/support/installation.hpp"

namespace bench {

std::filesystem::path worker_program() {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path() / "bench-worker";
}

std::filesystem::path lister_program() {
  return worker_program().replace_filename("bench-lister");
}

std::filesystem::path data_folder() {
  return worker_program().parent_path().parent_path() / "share/bench";
}

}  // namespace bench
