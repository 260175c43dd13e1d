#include "model/json_support.h"

namespace gpuwhy {

GPUWHY_JSON_ENUM(Backend, "cuda", "opencl")
GPUWHY_JSON_ENUM(DeviceType, "gpu", "cpu", "other")
GPUWHY_JSON_FIELDS(Device, index, name, type, compute_units, used)
GPUWHY_JSON_FIELDS(FailedCall, call, status, error, where, count)
GPUWHY_JSON_FIELDS(DriverInit, at_s, where, visible_devices)
GPUWHY_JSON_FIELDS(Trace, backend, pid, init, devices, contexts, blind_from_s, driver_start_s, setup_s,
                   failures, timeline)

}  // namespace gpuwhy
