// Programs, their builds and their kernels.
#include <algorithm>
#include <iterator>
#include <span>

#include "agent/opencl/lifetime.h"

namespace gpuwhy::agent::opencl {
namespace {

using Notify = void (*)(cl_program, void*);

SourceTraits read_binary(const void* data, size_t bytes) {
  const uint64_t hash = std::hash<std::string_view>{}({static_cast<const char*>(data), bytes});
  return {.hash = hash, .hash_without_numbers = hash};
}

template <typename Make, typename Read>
cl_program create_program(std::string_view call, cl_context context, cl_int* status_out, const Make& make,
                          const Read& read) {
  return create(call, status_out, make, [&](Agent& agent, cl_program program, uint64_t start_ns) {
    const auto source = std::make_shared<SourceTraits>(read());
    note_created(agent, program,
                 {.kind = wire::Object::kProgram,
                  .context = agent.objects.serial_of(context),
                  .likeness = static_cast<uint32_t>(source->hash),
                  .source = source},
                 start_ns);
  });
}

cl_program create_from_source(const Api& next, cl_context context, cl_uint count, const char** parts,
                              const size_t* lengths, cl_int* status_out) {
  return create_program(
      "clCreateProgramWithSource", context, status_out,
      [&](cl_int* status) { return next.clCreateProgramWithSource(context, count, parts, lengths, status); },
      [&] {
        std::string source;
        for (cl_uint i = 0; i < count; ++i) {
          // Drivers stop at a NUL, so programs get away with a length that is too long.
          source.append(parts[i], lengths == nullptr || lengths[i] == 0 ? std::strlen(parts[i])
                                                                        : strnlen(parts[i], lengths[i]));
        }
        return read_source(source);
      });
}

cl_program create_from_binary(const Api& next, cl_context context, cl_uint count, const cl_device_id* devices,
                              const size_t* lengths, const unsigned char** binaries, cl_int* statuses,
                              cl_int* status_out) {
  return create_program(
      "clCreateProgramWithBinary", context, status_out,
      [&](cl_int* status) {
        return next.clCreateProgramWithBinary(context, count, devices, lengths, binaries, statuses, status);
      },
      [&] { return read_binary(binaries[0], lengths[0]); });
}

cl_program create_from_il(const Api& next, cl_context context, const void* code, size_t bytes,
                          cl_int* status_out) {
  return create_program(
      "clCreateProgramWithIL", context, status_out,
      [&](cl_int* status) { return next.clCreateProgramWithIL(context, code, bytes, status); },
      [&] { return read_binary(code, bytes); });
}

// The first log that says anything, preferring a device that the build failed for.
std::string build_log(const Api& next, cl_program program) {
  std::vector<cl_device_id> devices(query<cl_uint>(next.clGetProgramInfo, program, CL_PROGRAM_NUM_DEVICES));
  if (devices.empty() || next.clGetProgramInfo(program, CL_PROGRAM_DEVICES, std::span(devices).size_bytes(),
                                               static_cast<void*>(devices.data()), nullptr) != CL_SUCCESS) {
    return {};
  }
  std::string first;
  for (cl_device_id device : devices) {
    const auto status =
        query<cl_build_status>(next.clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_STATUS);
    if (status != CL_BUILD_SUCCESS && status != CL_BUILD_ERROR) continue;
    std::string log = query_text(next.clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_LOG);
    if (log.find_first_not_of(" \t\r\n") == std::string::npos) continue;
    if (status == CL_BUILD_ERROR) return log;
    if (first.empty()) first = std::move(log);
  }
  return first;
}

struct Build {
  std::string_view call;
  const char* options;
  bool links = false;
  uint64_t start_ns = now_ns();
};

void note_build(const Api& next, const Build& build, cl_program program, cl_int status) {
  checked(build.call, status);
  with_agent([&](Agent& agent) {
    wire::Record record = agent.host_call(wire::Kind::kCompile, build.start_ns);
    const std::string_view options = build.options == nullptr ? "" : build.options;
    // Not found when the program's callback has released it.
    const std::optional<Object> object = agent.objects.find(program);
    record.flags = wire::kJit;
    record.status = status;
    record.name = agent.channel.intern(options);
    // A linked program has no text of its own, and so no hash.
    if (object && object->source && object->source->hash != 0) {
      record.handle = object->serial;
      record.device = object->context;
      record.value = (object->source->hash * 31) + std::hash<std::string_view>{}(options);
      record.size = (object->source->hash_without_numbers * 31) + hash_without_numbers(options);
    }
    agent.channel.append(record);
    if (!object) return;
    if (!build.links)
      agent.objects.note_build(program, turns_optimisation_off(options) ? wire::kDebugBuild : 0, record.site);
    if (const std::string log = build_log(next, program); !log.empty()) {
      agent.channel.append({.kind = wire::Kind::kBuildLog,
                            .start_ns = record.end_ns,
                            .site = record.site,
                            .name = agent.channel.intern(log),
                            .status = status});
    }
  });
}

cl_int build_program(const Api& next, cl_program program, cl_uint count, const cl_device_id* devices,
                     const char* options, Notify notify, void* data) {
  const Build build{"clBuildProgram", options};
  const cl_int status = next.clBuildProgram(program, count, devices, options, notify, data);
  note_build(next, build, program, status);
  return status;
}

cl_int compile_program(const Api& next, cl_program program, cl_uint count, const cl_device_id* devices,
                       const char* options, cl_uint header_count, const cl_program* headers,
                       const char** header_names, Notify notify, void* data) {
  const Build build{"clCompileProgram", options};
  const cl_int status = next.clCompileProgram(program, count, devices, options, header_count, headers,
                                              header_names, notify, data);
  note_build(next, build, program, status);
  return status;
}

// A linked program has its parts' generators, and is unoptimised if one of them is.
Object linked_from(Objects& objects, cl_context context, std::span<const cl_program> parts) {
  const auto traits = std::make_shared<SourceTraits>();
  Object linked{.kind = wire::Object::kProgram, .context = objects.serial_of(context), .source = traits};
  for (cl_program handle : parts) {
    const Object part = objects.find(handle).value_or(Object{});
    linked.likeness = (linked.likeness * 31) + part.likeness;
    if (part.source) std::ranges::copy(part.source->generators, std::back_inserter(traits->generators));
    if ((part.flags & wire::kDebugBuild) == 0) continue;
    linked.flags = wire::kDebugBuild;
    linked.build_site = part.build_site;
  }
  return linked;
}

cl_program link_program(const Api& next, cl_context context, cl_uint count, const cl_device_id* devices,
                        const char* options, cl_uint part_count, const cl_program* parts, Notify notify,
                        void* data, cl_int* status_out) {
  const Build build{.call = "clLinkProgram", .options = options, .links = true};
  cl_int status = CL_SUCCESS;
  cl_program program =
      next.clLinkProgram(context, count, devices, options, part_count, parts, notify, data, &status);
  if (status_out != nullptr) *status_out = status;
  // With a callback, the program may be gone already.
  if (program != nullptr && notify == nullptr) {
    with_agent([&](Agent& agent) {
      note_created(agent, program, linked_from(agent.objects, context, {parts, part_count}), now_ns());
    });
  }
  note_build(next, build, program, status);
  return program;
}

std::shared_ptr<GeneratorInputs> inputs_if_generator(const Object& program, const std::string& kernel) {
  if (program.source) {
    const auto found = std::ranges::find(program.source->generators, kernel, &Generator::name);
    if (found != program.source->generators.end())
      return std::make_shared<GeneratorInputs>(found->saves_state);
  }
  // Without its source, it may well save its state.
  return names_a_generator(kernel) ? std::make_shared<GeneratorInputs>(true) : nullptr;
}

void note_kernel(const Api& next, Agent& agent, cl_kernel kernel, uint64_t start_ns) {
  const std::string name = query_text(next.clGetKernelInfo, kernel, CL_KERNEL_FUNCTION_NAME);
  const Object program =
      agent.objects.find(query<cl_program>(next.clGetKernelInfo, kernel, CL_KERNEL_PROGRAM))
          .value_or(Object{});
  const std::shared_ptr<GeneratorInputs> inputs = inputs_if_generator(program, name);
  note_created(agent, kernel,
               {.kind = wire::Object::kKernel,
                .flags = static_cast<uint16_t>(program.flags | (inputs ? wire::kGenerator : 0)),
                .name = agent.channel.intern(name),
                .build_site = program.build_site,
                .likeness = program.likeness ^ static_cast<uint32_t>(std::hash<std::string>{}(name)),
                .inputs = inputs},
               start_ns);
}

cl_kernel create_kernel(const Api& next, cl_program program, const char* name, cl_int* status_out) {
  return create(
      "clCreateKernel", status_out,
      [&](cl_int* status) { return next.clCreateKernel(program, name, status); },
      [&](Agent& agent, cl_kernel kernel, uint64_t start_ns) { note_kernel(next, agent, kernel, start_ns); });
}

cl_kernel clone_kernel(const Api& next, cl_kernel original, cl_int* status_out) {
  return create(
      "clCloneKernel", status_out, [&](cl_int* status) { return next.clCloneKernel(original, status); },
      [&](Agent& agent, cl_kernel kernel, uint64_t start_ns) { note_kernel(next, agent, kernel, start_ns); });
}

cl_int create_kernels(const Api& next, cl_program program, cl_uint room, cl_kernel* kernels,
                      cl_uint* count_out) {
  cl_uint own_count = 0;
  cl_uint* count = count_out == nullptr && kernels != nullptr ? &own_count : count_out;
  const cl_int status = next.clCreateKernelsInProgram(program, room, kernels, count);
  if (status == CL_SUCCESS && kernels != nullptr) {
    with_agent([&](Agent& agent) {
      for (cl_kernel kernel : std::span(kernels, std::min(room, *count)))
        note_kernel(next, agent, kernel, now_ns());
    });
  }
  return checked("clCreateKernelsInProgram", status);
}

}  // namespace

void add_program_hooks(HookTable table) {
  table.add<&Api::clCreateProgramWithSource, create_from_source>();
  table.add<&Api::clCreateProgramWithBinary, create_from_binary>();
  table.add<&Api::clCreateProgramWithIL, create_from_il>();
  table.add<&Api::clBuildProgram, build_program>();
  table.add<&Api::clCompileProgram, compile_program>();
  table.add<&Api::clLinkProgram, link_program>();
  table.add<&Api::clRetainProgram, retain<&Api::clRetainProgram, cl_program>>();
  table.add<&Api::clReleaseProgram, release<&Api::clReleaseProgram, cl_program>>();
  table.add<&Api::clCreateKernel, create_kernel>();
  table.add<&Api::clCloneKernel, clone_kernel>();
  table.add<&Api::clCreateKernelsInProgram, create_kernels>();
  table.add<&Api::clRetainKernel, retain<&Api::clRetainKernel, cl_kernel>>();
  table.add<&Api::clReleaseKernel, release<&Api::clReleaseKernel, cl_kernel>>();
}

}  // namespace gpuwhy::agent::opencl
