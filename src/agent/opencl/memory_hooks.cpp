// Buffers, images and shared virtual memory.
#include <span>

#include "agent/opencl/lifetime.h"

namespace gpuwhy::agent::opencl {
namespace {

struct NewMemory {
  cl_context context;
  cl_mem_flags flags;
  const void* buffer_source = nullptr;
};

// A view takes no memory of its own, but keeps its buffer's. None is followed once objects are only sampled.
void note_view(Objects& objects, cl_mem view, cl_mem buffer) {
  if (objects.sample(wire::Object::kDeviceMemory, 0) != 1 || !objects.find(buffer)) return;
  objects.add(view, {.kind = wire::Object::kDeviceMemory, .viewed = buffer});
  objects.retain(buffer);
}

template <typename Make>
cl_mem create_memory(const Api& next, std::string_view call, NewMemory wanted, cl_int* status_out,
                     const Make& make) {
  return create(call, status_out, make, [&](Agent& agent, cl_mem memory, uint64_t start_ns) {
    if (auto* buffer = query<cl_mem>(next.clGetMemObjectInfo, memory, CL_MEM_ASSOCIATED_MEMOBJECT)) {
      note_view(agent.objects, memory, buffer);
      return;
    }
    const auto bytes = query<size_t>(next.clGetMemObjectInfo, memory, CL_MEM_SIZE);
    const bool pinned = (wanted.flags & CL_MEM_ALLOC_HOST_PTR) != 0;
    note_created(agent, memory,
                 {.kind = pinned ? wire::Object::kPinnedMemory : wire::Object::kDeviceMemory, .bytes = bytes},
                 start_ns);
    if (agent.tracing() && wanted.buffer_source != nullptr && (wanted.flags & CL_MEM_COPY_HOST_PTR) != 0) {
      agent.contents.note_upload(
          {.host = wanted.buffer_source, .bytes = bytes, .context = agent.objects.serial_of(wanted.context)},
          true);
    }
  });
}

cl_mem create_buffer(const Api& next, cl_context context, cl_mem_flags flags, size_t bytes, void* host,
                     cl_int* status_out) {
  return create_memory(next, "clCreateBuffer", {context, flags, host}, status_out, [&](cl_int* status) {
    return next.clCreateBuffer(context, flags, bytes, host, status);
  });
}

cl_mem create_buffer_with(const Api& next, cl_context context, const cl_mem_properties* properties,
                          cl_mem_flags flags, size_t bytes, void* host, cl_int* status_out) {
  return create_memory(
      next, "clCreateBufferWithProperties", {context, flags, host}, status_out, [&](cl_int* status) {
        return next.clCreateBufferWithProperties(context, properties, flags, bytes, host, status);
      });
}

cl_mem create_sub_buffer(const Api& next, cl_mem buffer, cl_mem_flags flags, cl_buffer_create_type type,
                         const void* region, cl_int* status_out) {
  return create(
      "clCreateSubBuffer", status_out,
      [&](cl_int* status) { return next.clCreateSubBuffer(buffer, flags, type, region, status); },
      [&](Agent& agent, cl_mem view, uint64_t) { note_view(agent.objects, view, buffer); });
}

cl_mem create_image(const Api& next, cl_context context, cl_mem_flags flags, const cl_image_format* format,
                    const cl_image_desc* shape, void* host, cl_int* status_out) {
  return create_memory(next, "clCreateImage", {context, flags}, status_out, [&](cl_int* status) {
    return next.clCreateImage(context, flags, format, shape, host, status);
  });
}

cl_mem create_image_with(const Api& next, cl_context context, const cl_mem_properties* properties,
                         cl_mem_flags flags, const cl_image_format* format, const cl_image_desc* shape,
                         void* host, cl_int* status_out) {
  return create_memory(
      next, "clCreateImageWithProperties", {context, flags}, status_out, [&](cl_int* status) {
        return next.clCreateImageWithProperties(context, properties, flags, format, shape, host, status);
      });
}

cl_mem create_image_2d(const Api& next, cl_context context, cl_mem_flags flags, const cl_image_format* format,
                       size_t width, size_t height, size_t row_pitch, void* host, cl_int* status_out) {
  return create_memory(next, "clCreateImage2D", {context, flags}, status_out, [&](cl_int* status) {
    return next.clCreateImage2D(context, flags, format, width, height, row_pitch, host, status);
  });
}

cl_mem create_image_3d(const Api& next, cl_context context, cl_mem_flags flags, const cl_image_format* format,
                       size_t width, size_t height, size_t depth, size_t row_pitch, size_t slice_pitch,
                       void* host, cl_int* status_out) {
  return create_memory(next, "clCreateImage3D", {context, flags}, status_out, [&](cl_int* status) {
    return next.clCreateImage3D(context, flags, format, width, height, depth, row_pitch, slice_pitch, host,
                                status);
  });
}

void* allocate_shared(const Api& next, cl_context context, cl_svm_mem_flags flags, size_t bytes,
                      cl_uint alignment) {
  return create(
      "clSVMAlloc", nullptr, [&](cl_int*) { return next.clSVMAlloc(context, flags, bytes, alignment); },
      [&](Agent& agent, void* memory, uint64_t start_ns) {
        note_created(agent, memory, {.kind = wire::Object::kDeviceMemory, .bytes = bytes}, start_ns);
      });
}

void free_shared(const Api& next, cl_context context, void* memory) {
  const std::optional<Object> last = let_go(memory);
  const uint64_t start_ns = now_ns();
  next.clSVMFree(context, memory);
  if (last) with_agent([&](Agent& agent) { note_destroyed(agent, *last, start_ns); });
}

using FreeShared = void (*)(cl_command_queue, cl_uint, void**, void*);

cl_int enqueue_free_shared(const Api& next, cl_command_queue queue, cl_uint count, void** pointers,
                           FreeShared callback, void* data, cl_uint waits, const cl_event* wait_list,
                           cl_event* event) {
  // With a callback, the program frees them itself.
  if (callback == nullptr && pointers != nullptr) {
    for (const void* memory : std::span(pointers, count)) {
      if (const auto last = let_go(memory))
        with_agent([&](Agent& agent) { note_destroyed(agent, *last, now_ns()); });
    }
  }
  return checked("clEnqueueSVMFree",
                 next.clEnqueueSVMFree(queue, count, pointers, callback, data, waits, wait_list, event));
}

}  // namespace

void add_memory_hooks(HookTable table) {
  table.add<&Api::clCreateBuffer, create_buffer>();
  table.add<&Api::clCreateBufferWithProperties, create_buffer_with>();
  table.add<&Api::clCreateSubBuffer, create_sub_buffer>();
  table.add<&Api::clCreateImage, create_image>();
  table.add<&Api::clCreateImageWithProperties, create_image_with>();
  table.add<&Api::clCreateImage2D, create_image_2d>();
  table.add<&Api::clCreateImage3D, create_image_3d>();
  table.add<&Api::clRetainMemObject, retain<&Api::clRetainMemObject, cl_mem>>();
  table.add<&Api::clReleaseMemObject, release<&Api::clReleaseMemObject, cl_mem>>();
  table.add<&Api::clGetMemObjectInfo, get_info<&Api::clGetMemObjectInfo, cl_mem, CL_MEM_REFERENCE_COUNT>>();
  table.add<&Api::clSVMAlloc, allocate_shared>();
  table.add<&Api::clSVMFree, free_shared>();
  table.add<&Api::clEnqueueSVMFree, enqueue_free_shared>();
}

}  // namespace gpuwhy::agent::opencl
