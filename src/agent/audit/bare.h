// What the audit module has in place of a C library. System calls return -errno, and leave errno alone.
#pragma once

#include <fcntl.h>
#include <sys/syscall.h>

#include <array>
#include <cstddef>

namespace gpuwhy::agent::audit {

inline long raw_system_call(long number, long a = 0, long b = 0, long c = 0, long d = 0) {
#ifdef __x86_64__
  register const long r10 asm("r10") = d;
  asm volatile("syscall" : "+a"(number) : "D"(a), "S"(b), "d"(c), "r"(r10) : "rcx", "r11", "memory");
  return number;
#elif defined(__aarch64__)
  register long x8 asm("x8") = number;
  register long x0 asm("x0") = a;
  register long x1 asm("x1") = b;
  register long x2 asm("x2") = c;
  register long x3 asm("x3") = d;
  asm volatile("svc 0" : "+r"(x0) : "r"(x8), "r"(x1), "r"(x2), "r"(x3) : "memory");
  return x0;
#else
#error "gpuwhy runs on x86-64 and on 64-bit Arm"
#endif
}

template <typename... Arguments>
long system_call(long number, Arguments... arguments) {
  // NOLINTNEXTLINE(*-c-style-cast): each is a pointer or an integer
  return raw_system_call(number, (long)arguments...);
}

// Open only for a moment: programs close descriptors that they don't know of, and reuse the numbers.
class BareFile {
 public:
  BareFile(const char* path, int flags)
      : number_(system_call(SYS_openat, AT_FDCWD, path, flags | O_CLOEXEC, 0600)) {}
  BareFile(const BareFile&) = delete;
  BareFile& operator=(const BareFile&) = delete;
  ~BareFile() {
    if (number_ >= 0) system_call(SYS_close, number_);
  }

  explicit operator bool() const { return number_ >= 0; }
  [[nodiscard]] long number() const { return number_; }

 private:
  long number_;
};

inline bool starts_with(const char* text, const char* prefix) {
  while (*prefix != '\0' && *prefix == *text) ++prefix, ++text;
  return *prefix == '\0';
}

inline bool equal(const char* one, const char* other) {
  return starts_with(one, other) && starts_with(other, one);
}

// The entry that starts with "NAME=", or null.
inline const char* find_assignment(char* const* environment, const char* start) {
  for (; environment != nullptr && *environment != nullptr; ++environment) {
    if (starts_with(*environment, start)) return *environment;
  }
  return nullptr;
}

inline const char* base_name(const char* path) {
  const char* name = path;
  for (; *path != '\0'; ++path) {
    if (*path == '/') name = path + 1;
  }
  return name;
}

// Text of a bounded length, which is cut when it grows past that. Instances are static, since the loader
// may call us on a thread with a tiny stack; it calls us under its own lock.
class Text {
 public:
  Text& clear() {
    letters_[size_ = 0] = '\0';
    return *this;
  }
  Text& add(char letter) {
    if (size_ + 1 < letters_.size()) letters_[size_++] = letter;
    letters_[size_] = '\0';
    return *this;
  }
  Text& add(const char* text) {
    while (*text != '\0') add(*text++);
    return *this;
  }
  Text& add_number(long number) {
    long place = 1;
    while (number / place >= 10) place *= 10;
    for (; place > 0; place /= 10) add(static_cast<char>('0' + (number / place % 10)));
    return *this;
  }

  [[nodiscard]] const char* c_str() const { return letters_.data(); }
  [[nodiscard]] size_t size() const { return size_; }

 private:
  std::array<char, 4200> letters_{};  // room for PATH_MAX
  size_t size_ = 0;
};

}  // namespace gpuwhy::agent::audit
