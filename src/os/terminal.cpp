#include "os/terminal.h"

#include <sys/ioctl.h>
#include <unistd.h>

namespace gpuwhy::os {

Terminal terminal_of(std::FILE* stream) {
  if (isatty(fileno(stream)) == 0) return {};
  winsize size{};
  ioctl(fileno(stream), TIOCGWINSZ, &size);
  return {.present = true, .columns = size.ws_col};
}

}  // namespace gpuwhy::os
