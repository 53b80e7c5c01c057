#pragma once

#include <string>
#include <vector>

namespace bench {

// A limit on this process so low that a sound driver may fail under it.
struct TightLimit {
  std::string name;   // "ulimit -n"
  std::string value;  // "64", "3.8 GiB"
  bool is_address_space = false;
};

std::vector<TightLimit> tight_limits();

// Throws a UsageError where too few files may be open even to supervise a worker.
void require_open_files();

// Likewise where bench itself would run out of stack.
void require_stack();

}  // namespace bench
