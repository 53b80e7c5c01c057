#pragma once

#include <filesystem>

// Where our own files are. A prefix can be moved, so all are found from the running program.
namespace bench {

std::filesystem::path worker_program();
std::filesystem::path lister_program();  // a worker that ends once it has listed the devices

// The files that are not programs: share/bench beside bin/.
std::filesystem::path data_folder();

}  // namespace bench
