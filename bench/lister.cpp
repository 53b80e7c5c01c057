// bench-lister: a worker that only lists devices. Without the workloads' libraries it starts
// sooner.
#include "harness/device/worker_main.hpp"

int main(int argc, char** argv) {
  bench::worker_main({argv, argv + argc});
}
