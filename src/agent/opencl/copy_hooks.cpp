// Reads, writes and copies.
#include "agent/opencl/copy.h"
#include "agent/opencl/route.h"

namespace gpuwhy::agent::opencl {
namespace {

using enum wire::Direction;
using Triple = const size_t*;

// Only the start of an allocation is known to be shared memory, so other addresses count as on the device.
wire::Direction shared_direction(const void* from, const void* to) {
  Agent* agent = Agent::current();
  const bool from_shared = agent->objects.find(from).has_value();
  if (from_shared == agent->objects.find(to).has_value()) return kOnDevice;
  return from_shared ? kDownload : kUpload;
}

cl_int read_buffer(const Api& next, cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                   size_t bytes, void* host, cl_uint waits, const cl_event* wait_list, cl_event* event_out) {
  return enqueue_copy(
      {next, "clEnqueueReadBuffer", queue, event_out, blocking != CL_FALSE},
      [&](cl_event* event) {
        return next.clEnqueueReadBuffer(queue, buffer, blocking, offset, bytes, host, waits, wait_list,
                                        event);
      },
      [&] { return Copy{kDownload, buffer, host, bytes, true}; });
}

cl_int write_buffer(const Api& next, cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                    size_t bytes, const void* host, cl_uint waits, const cl_event* wait_list,
                    cl_event* event_out) {
  return enqueue_copy(
      {next, "clEnqueueWriteBuffer", queue, event_out, blocking != CL_FALSE},
      [&](cl_event* event) {
        return next.clEnqueueWriteBuffer(queue, buffer, blocking, offset, bytes, host, waits, wait_list,
                                         event);
      },
      [&] { return Copy{kUpload, host, buffer, bytes, true}; });
}

cl_int copy_buffer(const Api& next, cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset,
                   size_t to_offset, size_t bytes, cl_uint waits, const cl_event* wait_list,
                   cl_event* event_out) {
  return enqueue_copy(
      {next, "clEnqueueCopyBuffer", queue, event_out},
      [&](cl_event* event) {
        return next.clEnqueueCopyBuffer(queue, from, to, from_offset, to_offset, bytes, waits, wait_list,
                                        event);
      },
      [&] { return Copy{kOnDevice, from, to, bytes}; });
}

cl_int read_rectangle(const Api& next, cl_command_queue queue, cl_mem buffer, cl_bool blocking, Triple origin,
                      Triple host_origin, Triple region, size_t row_pitch, size_t slice_pitch,
                      size_t host_row_pitch, size_t host_slice_pitch, void* host, cl_uint waits,
                      const cl_event* wait_list, cl_event* event_out) {
  return enqueue_copy(
      {next, "clEnqueueReadBufferRect", queue, event_out, blocking != CL_FALSE},
      [&](cl_event* event) {
        return next.clEnqueueReadBufferRect(queue, buffer, blocking, origin, host_origin, region, row_pitch,
                                            slice_pitch, host_row_pitch, host_slice_pitch, host, waits,
                                            wait_list, event);
      },
      [&] { return Copy{kDownload, buffer, host, volume(region)}; });
}

cl_int write_rectangle(const Api& next, cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                       Triple origin, Triple host_origin, Triple region, size_t row_pitch, size_t slice_pitch,
                       size_t host_row_pitch, size_t host_slice_pitch, const void* host, cl_uint waits,
                       const cl_event* wait_list, cl_event* event_out) {
  return enqueue_copy(
      {next, "clEnqueueWriteBufferRect", queue, event_out, blocking != CL_FALSE},
      [&](cl_event* event) {
        return next.clEnqueueWriteBufferRect(queue, buffer, blocking, origin, host_origin, region, row_pitch,
                                             slice_pitch, host_row_pitch, host_slice_pitch, host, waits,
                                             wait_list, event);
      },
      [&] { return Copy{kUpload, host, buffer, volume(region)}; });
}

cl_int copy_rectangle(const Api& next, cl_command_queue queue, cl_mem from, cl_mem to, Triple from_origin,
                      Triple to_origin, Triple region, size_t row_pitch, size_t slice_pitch,
                      size_t to_row_pitch, size_t to_slice_pitch, cl_uint waits, const cl_event* wait_list,
                      cl_event* event_out) {
  return enqueue_copy(
      {next, "clEnqueueCopyBufferRect", queue, event_out},
      [&](cl_event* event) {
        return next.clEnqueueCopyBufferRect(queue, from, to, from_origin, to_origin, region, row_pitch,
                                            slice_pitch, to_row_pitch, to_slice_pitch, waits, wait_list,
                                            event);
      },
      [&] { return Copy{kOnDevice, from, to, volume(region)}; });
}

cl_int read_image(const Api& next, cl_command_queue queue, cl_mem image, cl_bool blocking, Triple origin,
                  Triple region, size_t row_pitch, size_t slice_pitch, void* host, cl_uint waits,
                  const cl_event* wait_list, cl_event* event_out) {
  return enqueue_copy(
      {next, "clEnqueueReadImage", queue, event_out, blocking != CL_FALSE},
      [&](cl_event* event) {
        return next.clEnqueueReadImage(queue, image, blocking, origin, region, row_pitch, slice_pitch, host,
                                       waits, wait_list, event);
      },
      [&] {
        return Copy{kDownload, image, host, image_bytes(next, image, region),
                    row_pitch == 0 && slice_pitch == 0};
      });
}

cl_int write_image(const Api& next, cl_command_queue queue, cl_mem image, cl_bool blocking, Triple origin,
                   Triple region, size_t row_pitch, size_t slice_pitch, const void* host, cl_uint waits,
                   const cl_event* wait_list, cl_event* event_out) {
  return enqueue_copy(
      {next, "clEnqueueWriteImage", queue, event_out, blocking != CL_FALSE},
      [&](cl_event* event) {
        return next.clEnqueueWriteImage(queue, image, blocking, origin, region, row_pitch, slice_pitch, host,
                                        waits, wait_list, event);
      },
      [&] {
        return Copy{kUpload, host, image, image_bytes(next, image, region),
                    row_pitch == 0 && slice_pitch == 0};
      });
}

cl_int copy_image(const Api& next, cl_command_queue queue, cl_mem from, cl_mem to, Triple from_origin,
                  Triple to_origin, Triple region, cl_uint waits, const cl_event* wait_list,
                  cl_event* event_out) {
  return enqueue_copy(
      {next, "clEnqueueCopyImage", queue, event_out},
      [&](cl_event* event) {
        return next.clEnqueueCopyImage(queue, from, to, from_origin, to_origin, region, waits, wait_list,
                                       event);
      },
      [&] { return Copy{kOnDevice, from, to, image_bytes(next, from, region)}; });
}

cl_int copy_from_image(const Api& next, cl_command_queue queue, cl_mem image, cl_mem buffer, Triple origin,
                       Triple region, size_t offset, cl_uint waits, const cl_event* wait_list,
                       cl_event* event_out) {
  return enqueue_copy(
      {next, "clEnqueueCopyImageToBuffer", queue, event_out},
      [&](cl_event* event) {
        return next.clEnqueueCopyImageToBuffer(queue, image, buffer, origin, region, offset, waits, wait_list,
                                               event);
      },
      [&] { return Copy{kOnDevice, image, buffer, image_bytes(next, image, region)}; });
}

cl_int copy_to_image(const Api& next, cl_command_queue queue, cl_mem buffer, cl_mem image, size_t offset,
                     Triple origin, Triple region, cl_uint waits, const cl_event* wait_list,
                     cl_event* event_out) {
  return enqueue_copy(
      {next, "clEnqueueCopyBufferToImage", queue, event_out},
      [&](cl_event* event) {
        return next.clEnqueueCopyBufferToImage(queue, buffer, image, offset, origin, region, waits, wait_list,
                                               event);
      },
      [&] { return Copy{kOnDevice, buffer, image, image_bytes(next, image, region)}; });
}

cl_int copy_shared(const Api& next, cl_command_queue queue, cl_bool blocking, void* to, const void* from,
                   size_t bytes, cl_uint waits, const cl_event* wait_list, cl_event* event_out) {
  return enqueue_copy(
      {next, "clEnqueueSVMMemcpy", queue, event_out, blocking != CL_FALSE},
      [&](cl_event* event) {
        return next.clEnqueueSVMMemcpy(queue, blocking, to, from, bytes, waits, wait_list, event);
      },
      [&] { return Copy{shared_direction(from, to), from, to, bytes}; });
}

}  // namespace

void add_copy_hooks(HookTable table) {
  table.add<&Api::clEnqueueReadBuffer, read_buffer>();
  table.add<&Api::clEnqueueWriteBuffer, write_buffer>();
  table.add<&Api::clEnqueueCopyBuffer, copy_buffer>();
  table.add<&Api::clEnqueueReadBufferRect, read_rectangle>();
  table.add<&Api::clEnqueueWriteBufferRect, write_rectangle>();
  table.add<&Api::clEnqueueCopyBufferRect, copy_rectangle>();
  table.add<&Api::clEnqueueReadImage, read_image>();
  table.add<&Api::clEnqueueWriteImage, write_image>();
  table.add<&Api::clEnqueueCopyImage, copy_image>();
  table.add<&Api::clEnqueueCopyImageToBuffer, copy_from_image>();
  table.add<&Api::clEnqueueCopyBufferToImage, copy_to_image>();
  table.add<&Api::clEnqueueSVMMemcpy, copy_shared>();
}

}  // namespace gpuwhy::agent::opencl
