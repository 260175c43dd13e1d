// A map counts as a download, and the unmap of what was mapped for writing as an upload.
#include <algorithm>
#include <array>

#include "agent/opencl/copy.h"
#include "agent/opencl/route.h"

namespace gpuwhy::agent::opencl {
namespace {

struct WritableMap {
  const void* host = nullptr;
  uint64_t bytes = 0;
};

// The thread's latest ones. The size of any other is unknown at its unmap.
thread_local std::array<WritableMap, 16> writable_maps;

Copy describe_map(const void* memory, const void* host, cl_map_flags flags, uint64_t bytes, bool is_plain) {
  if ((flags & (CL_MAP_WRITE | CL_MAP_WRITE_INVALIDATE_REGION)) != 0) {
    std::ranges::rotate(writable_maps, writable_maps.end() - 1);
    writable_maps.front() = {host, bytes};
  }
  const bool discards = (flags & CL_MAP_WRITE_INVALIDATE_REGION) != 0;
  return {wire::Direction::kDownload, memory, host, discards ? 0 : bytes,
          is_plain && (flags & CL_MAP_READ) != 0};
}

Copy describe_unmap(const void* memory, const void* host) {
  auto* const map = std::ranges::find(writable_maps, host, &WritableMap::host);
  return {wire::Direction::kUpload, host, memory,
          map == writable_maps.end() ? 0 : std::exchange(*map, {}).bytes};
}

void* map_buffer(const Api& next, cl_command_queue queue, cl_mem buffer, cl_bool blocking, cl_map_flags flags,
                 size_t offset, size_t bytes, cl_uint waits, const cl_event* wait_list, cl_event* event_out,
                 cl_int* status_out) {
  void* host = nullptr;
  const cl_int outcome = enqueue_copy(
      {next, "clEnqueueMapBuffer", queue, event_out, blocking != CL_FALSE},
      [&](cl_event* event) {
        cl_int status = CL_SUCCESS;
        host = next.clEnqueueMapBuffer(queue, buffer, blocking, flags, offset, bytes, waits, wait_list, event,
                                       &status);
        return status;
      },
      [&] { return describe_map(buffer, host, flags, bytes, true); });
  if (status_out != nullptr) *status_out = outcome;
  return host;
}

void* map_image(const Api& next, cl_command_queue queue, cl_mem image, cl_bool blocking, cl_map_flags flags,
                const size_t* origin, const size_t* region, size_t* row_pitch, size_t* slice_pitch,
                cl_uint waits, const cl_event* wait_list, cl_event* event_out, cl_int* status_out) {
  void* host = nullptr;
  const cl_int outcome = enqueue_copy(
      {next, "clEnqueueMapImage", queue, event_out, blocking != CL_FALSE},
      [&](cl_event* event) {
        cl_int status = CL_SUCCESS;
        host = next.clEnqueueMapImage(queue, image, blocking, flags, origin, region, row_pitch, slice_pitch,
                                      waits, wait_list, event, &status);
        return status;
      },
      [&] { return describe_map(image, host, flags, image_bytes(next, image, region), false); });
  if (status_out != nullptr) *status_out = outcome;
  return host;
}

cl_int unmap(const Api& next, cl_command_queue queue, cl_mem memory, void* host, cl_uint waits,
             const cl_event* wait_list, cl_event* event_out) {
  return enqueue_copy(
      {next, "clEnqueueUnmapMemObject", queue, event_out},
      [&](cl_event* event) {
        return next.clEnqueueUnmapMemObject(queue, memory, host, waits, wait_list, event);
      },
      [&] { return describe_unmap(memory, host); });
}

cl_int map_shared(const Api& next, cl_command_queue queue, cl_bool blocking, cl_map_flags flags, void* memory,
                  size_t bytes, cl_uint waits, const cl_event* wait_list, cl_event* event_out) {
  return enqueue_copy(
      {next, "clEnqueueSVMMap", queue, event_out, blocking != CL_FALSE},
      [&](cl_event* event) {
        return next.clEnqueueSVMMap(queue, blocking, flags, memory, bytes, waits, wait_list, event);
      },
      [&] { return describe_map(memory, memory, flags, bytes, false); });
}

cl_int unmap_shared(const Api& next, cl_command_queue queue, void* memory, cl_uint waits,
                    const cl_event* wait_list, cl_event* event_out) {
  return enqueue_copy(
      {next, "clEnqueueSVMUnmap", queue, event_out},
      [&](cl_event* event) { return next.clEnqueueSVMUnmap(queue, memory, waits, wait_list, event); },
      [&] { return describe_unmap(memory, memory); });
}

}  // namespace

void add_map_hooks(HookTable table) {
  table.add<&Api::clEnqueueMapBuffer, map_buffer>();
  table.add<&Api::clEnqueueMapImage, map_image>();
  table.add<&Api::clEnqueueUnmapMemObject, unmap>();
  table.add<&Api::clEnqueueSVMMap, map_shared>();
  table.add<&Api::clEnqueueSVMUnmap, unmap_shared>();
}

}  // namespace gpuwhy::agent::opencl
