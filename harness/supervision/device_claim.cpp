#include "harness/supervision/device_claim.hpp"

#include <fcntl.h>

#include "harness/support/text.hpp"

namespace bench {
namespace {

std::string identity(const Device& device) {
  const auto& info = device.info;
  if (info.is_cpu()) return "cpu";  // whichever driver offers it
  if (!info.uuid.empty()) return info.uuid;
  return info.pci_address.empty() ? info.name + std::to_string(device.position) : info.pci_address;
}

}  // namespace

// A shared lock on one byte of a file that every user can open needs no file of our own, and ends
// with the process however that ends.
DeviceClaim::DeviceClaim(const Device& device)
    : file_(open("/dev/zero", O_RDONLY | O_CLOEXEC)),
      byte_(std::stol(fingerprint(identity(device)), nullptr, 16)) {
  struct flock claim{.l_type = F_RDLCK, .l_whence = SEEK_SET, .l_start = byte_, .l_len = 1};
  fcntl(file_.get(), F_SETLK, &claim);
}

bool DeviceClaim::is_shared() const {
  struct flock rival{.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = byte_, .l_len = 1};
  return fcntl(file_.get(), F_GETLK, &rival) == 0 && rival.l_type != F_UNLCK;
}

}  // namespace bench
