#pragma once

#include <functional>
#include <string>
#include <vector>

#include <boost/compute/buffer.hpp>
#include <boost/compute/command_queue.hpp>

#include "harness/cases/setup.hpp"

namespace bench {

// The code behind a job's Call. A file under kernels/ whose name ends in .opencl.cpp, and which
// only the worker links, adds one by defining a Routine.
struct Routine {
  struct Operands {
    boost::compute::command_queue queue;
    std::vector<boost::compute::buffer> buffers;
    Values values;
  };
  using Bound = std::function<void()>;  // enqueues the work once

  // `library` is its name and version.
  Routine(const std::string& name, const std::string& library, Bound (*prepare)(Operands));

  static Bound bind(const std::string& name, Operands operands);
  static std::string library_of(const std::string& name);
};

}  // namespace bench
