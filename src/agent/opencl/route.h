// A route is one way from the program to a driver: a loader that took us as a layer, or a driver whose table
// the shim patched. A process can have several, so each gets its own entry points, which know where to go
// next.
//
// A call can pass a layer and then a patched table. The layer marks its thread, and the patched table then
// stands aside. It lifts the mark while the driver runs, since the program's callbacks make calls of their
// own.
#pragma once

#include <array>
#include <cstddef>
#include <utility>

#include "agent/opencl/api.h"

namespace gpuwhy::agent::opencl {

struct Route {
  // What we stand in front of. Its clGetPlatformIDs is the loader's, or null when that can't be found.
  Api next{};
  Api hooks{};  // null where we have nothing to do
  bool is_layer = false;
};

// Null when all routes are taken. `next` may be shorter than today's table.
const Route* add_route(const Api* next, size_t entries, bool is_layer,
                       decltype(Api::clGetPlatformIDs) platforms);

inline constexpr size_t kMaxRoutes = 8;
inline constinit std::array<Route, kMaxRoutes> routes{};
inline constinit thread_local bool already_seen = false;

class SeenMark {
 public:
  explicit SeenMark(bool seen) : before_(std::exchange(already_seen, seen)) {}
  SeenMark(const SeenMark&) = delete;
  SeenMark& operator=(const SeenMark&) = delete;
  ~SeenMark() { already_seen = before_; }

 private:
  bool before_;
};

template <auto Slot, auto Hook>
struct EntryPoints;

template <auto Slot, typename Result, typename... Args, Result (*Hook)(const Api&, Args...)>
struct EntryPoints<Slot, Hook> {
  [[gnu::noinline]] static Result enter(const Route& route, Args... args) {
    if (!route.is_layer && already_seen) {
      const SeenMark mark(false);
      return (route.next.*Slot)(args...);
    }
    const SeenMark mark(route.is_layer);
    return Hook(route.next, args...);
  }

  template <size_t Index>
  static Result enter_by(Args... args) {
    return enter(routes[Index], args...);
  }

  template <size_t... Indices>
  static auto of_route(size_t index, std::index_sequence<Indices...>) {
    return std::array{&enter_by<Indices>...}[index];
  }
};

// Fills one route's table of hooks. A hook takes the next table, then the call's own arguments.
class HookTable {
 public:
  explicit HookTable(size_t route) : route_(route) {}

  template <auto Slot, auto Hook>
  void add() {
    if (routes[route_].next.*Slot == nullptr) return;
    routes[route_].hooks.*Slot =
        EntryPoints<Slot, Hook>::of_route(route_, std::make_index_sequence<kMaxRoutes>());
  }

 private:
  size_t route_;
};

void add_context_hooks(HookTable table);
void add_queue_hooks(HookTable table);
void add_memory_hooks(HookTable table);
void add_program_hooks(HookTable table);
void add_launch_hooks(HookTable table);
void add_copy_hooks(HookTable table);
void add_map_hooks(HookTable table);
void add_event_hooks(HookTable table);
void add_extension_hooks(HookTable table);

}  // namespace gpuwhy::agent::opencl
