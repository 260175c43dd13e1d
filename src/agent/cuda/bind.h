#pragma once

#include <dlfcn.h>

namespace gpuwhy::agent::cuda {

template <typename Function>
bool bind(void* library, const char* name, Function*& function) {
  function = reinterpret_cast<Function*>(dlsym(library, name));
  return function != nullptr;
}

}  // namespace gpuwhy::agent::cuda
