#pragma once

// Bytes on a Unix socket, with a descriptor beside them. -1 stands for none.

#include <sys/socket.h>

#include <array>
#include <cstring>
#include <string_view>

namespace pb::wire {

inline ssize_t send_with_file(int socket, std::string_view bytes, int file) {
  iovec data{const_cast<char*>(bytes.data()), bytes.size()};
  msghdr message{.msg_iov = &data, .msg_iovlen = 1};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof file)> control{};
  if (file >= 0) {
    message.msg_control = control.data();
    message.msg_controllen = control.size();
    cmsghdr* const passed = CMSG_FIRSTHDR(&message);
    passed->cmsg_len = CMSG_LEN(sizeof file);
    passed->cmsg_level = SOL_SOCKET;
    passed->cmsg_type = SCM_RIGHTS;
    std::memcpy(CMSG_DATA(passed), &file, sizeof file);
  }
  return sendmsg(socket, &message, MSG_NOSIGNAL);
}

inline ssize_t receive_with_file(int socket, void* buffer, std::size_t bytes, int flags,
                                 int& file) {
  iovec room{buffer, bytes};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof file)> control{};
  // With room for one alone, the kernel drops any others.
  msghdr message{.msg_iov = &room,
                 .msg_iovlen = 1,
                 .msg_control = control.data(),
                 .msg_controllen = CMSG_LEN(sizeof file)};
  const ssize_t got = recvmsg(socket, &message, flags | MSG_CMSG_CLOEXEC);
  const cmsghdr* const passed = got > 0 ? CMSG_FIRSTHDR(&message) : nullptr;
  file = -1;
  if (passed != nullptr) std::memcpy(&file, CMSG_DATA(passed), sizeof file);
  return got;
}

}  // namespace pb::wire
