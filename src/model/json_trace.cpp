#include "model/json_support.h"

namespace gpuwhy {

GPUWHY_JSON_ENUM(Backend, "cuda", "opencl")
GPUWHY_JSON_ENUM(DeviceType, "gpu", "cpu", "other")
GPUWHY_JSON_FIELDS(Device, index, name, type, compute_units, memory_bytes, used)
GPUWHY_JSON_FIELDS(GpuOffer, name, platform, platform_index, device_index)

GPUWHY_JSON_ENUM(ObjectKind, "context", "queue", "device-memory", "pinned-memory", "program", "kernel",
                 "event", "graph")
GPUWHY_JSON_FIELDS(Growth, count, bytes, from_s, until_s)
GPUWHY_JSON_FIELDS(ObjectTotals, kind, where, made, copies, steps, threads, first_s, seconds, held,
                   held_bytes, kept_for_use, growth)

GPUWHY_JSON_FIELDS(BuildCost, count, seconds)
GPUWHY_JSON_FIELDS(Rebuilds, where, same, new_context, new_numbers, last_s)
GPUWHY_JSON_FIELDS(BuildMessage, where, status, options, log, count, built_after, launched_after)
GPUWHY_JSON_FIELDS(DebugKernel, name, built_at, options, share)
GPUWHY_JSON_FIELDS(Builds, rebuilds, messages, debug_kernels)

GPUWHY_JSON_FIELDS(RoundTrip, down, up, bytes, checked, returned)
GPUWHY_JSON_FIELDS(GeneratorOutput, kernel, launched_at, read_at, bytes, checked, varies, first_hash)
GPUWHY_JSON_FIELDS(Contents, round_trips, generator_outputs)

GPUWHY_JSON_FIELDS(FailedCall, call, status, error, where, count)
GPUWHY_JSON_FIELDS(DriverInit, at_s, where, visible_devices)
GPUWHY_JSON_FIELDS(Trace, backend, pid, init, devices, contexts, blind_from_s, cut_off, lost_launches,
                   driver_start_s, setup_s, failures, timeline, gpu_offers, objects, builds, contents)

}  // namespace gpuwhy
