#include "model/json_support.h"

namespace gpuwhy {

GPUWHY_JSON_ENUM(GpuVendor, "nvidia", "amd", "intel", "other")
GPUWHY_JSON_FIELDS(PciCard, address, id, vendor, driver)
GPUWHY_JSON_FIELDS(NvidiaModule, loaded, version, gpus, device_nodes, uuids)
GPUWHY_JSON_FIELDS(Facts, host_name, distributions, container, wsl, pci_visible, cards, off_bus_nvidia_nodes,
                   other_gpu_nodes, nvidia_module, link_bytes_per_s, visible_devices, unseen)

GPUWHY_JSON_ENUM(LibraryState, "absent", "dangling-link", "unreadable", "wrong-architecture", "empty",
                 "cut-short", "text", "not-a-library", "not-a-file", "stub", "good")
GPUWHY_JSON_FIELDS(LibraryFile, path, state, target, bytes, expected_bytes)
GPUWHY_JSON_FIELDS(LibraryRequest, name, asked_by, tried, found, loaded, good_copy, replaced, was_last,
                   predicted, lacks_plugin, mended_library_path)

}  // namespace gpuwhy
