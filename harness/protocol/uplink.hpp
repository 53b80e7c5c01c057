#pragma once

#include <optional>
#include <string_view>

#include "harness/protocol/line_socket.hpp"
#include "harness/protocol/messages.hpp"
#include "harness/support/stopwatch.hpp"

namespace bench {

// A worker's end of the conversation.
class Uplink {
 public:
  explicit Uplink(Descriptor socket = Descriptor()) : socket_(std::move(socket)) {}

  void send(const Event& event) const { socket_.send(encode(event)); }

  // Call before the phase's first driver call, so that a death is pinned on it.
  void enter(std::string_view phase);

  // The driver has just answered. A long phase that advances is not a hang.
  void advance();

  std::string_view phase() const { return phase_; }

  // Blocks. Empty once bench has gone.
  std::optional<Request> next_request();

 private:
  LineSocket socket_;
  std::string_view phase_ = phase::start;
  Stopwatch since_announced_;
};

// Kills this process and its children as soon as the socket's other end closes, however bench
// ended and whatever the driver is doing.
void die_with_peer(int socket);

}  // namespace bench
