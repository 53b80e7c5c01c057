// bench-worker: runs the cases that bench asks for, on the devices of one driver.
#include "harness/device/worker_main.hpp"
#include "harness/measuring/rehearsal.hpp"
#include "harness/measuring/trial.hpp"
#include "harness/support/errors.hpp"

namespace bench {
namespace {

void serve(Uplink& uplink, const Listing& listing) {
  // Bare pointers, so that nothing is destroyed on a failure: the report must go out before the
  // driver is asked to release anything, and bench then ends this process.
  std::map<std::size_t, Session*> sessions;
  while (const auto request = uplink.next_request()) {
    uplink.enter(phase::prepare);
    add_users_cases(request->origin);
    const Case* entry = find_case(request->name, request->variant);
    if (entry == nullptr) throw UsageError("bench and bench-worker come from different builds");
    const auto& device = listing.devices.at(request->position);
    if (request->manner.host_only) {
      rehearse(*entry, device.info, *request);
      uplink.send(event::Finished{});
    } else {
      auto*& session = sessions[request->position];
      if (session == nullptr) {
        uplink.enter(phase::context);
        session = new Session(device, uplink);
      }
      auto* trial = new Trial(*session, *entry, *request);
      uplink.send(trial->run());
      uplink.enter(phase::release);
      delete trial;
    }
    uplink.send(event::Released{});
  }
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  bench::worker_main({argv, argv + argc}, bench::serve);
}
