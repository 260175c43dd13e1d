#include "model/json_support.h"

namespace gpuwhy {

GPUWHY_JSON_ENUM(CopyDirection, "upload", "download", "on-device", "on-host")
GPUWHY_JSON_FIELDS(KernelTotals, name, where, count, seconds, blocks, threads, alone_s, device)
GPUWHY_JSON_FIELDS(WaitTotals, where, count, blocked_s, bytes_read, dry_count, idle_s, recoverable_s)
GPUWHY_JSON_FIELDS(LaunchTotals, where, count, seconds, starved_count, starved_kernel_s, idle_s)
GPUWHY_JSON_FIELDS(CopyTotals, where, direction, pageable, large, count, bytes, seconds, idle_s,
                   repeated_count, repeated_bytes, repeated_exposed_s)
GPUWHY_JSON_FIELDS(GapTotals, where, count, seconds, longest_s)
GPUWHY_JSON_FIELDS(HostWork, where, seconds)
GPUWHY_JSON_FIELDS(Timeline, first_work_s, last_work_s, traced_s, ended_in_pause, kernel_s, copy_s, compile_s,
                   early_compile_s, late_compile_s, warm_up_s, gap_sleep_s, gap_preempted_s, kernels, waits,
                   launches, copies, gaps, host_work)

GPUWHY_JSON_FIELDS(HotLine, where, seconds)
GPUWHY_JSON_FIELDS(ImportTime, package, seconds)
GPUWHY_JSON_FIELDS(Process, pid, program, python_version, frameworks, gpu_libraries, started_s, ended_s,
                   cpu_s, compute_s, hot_lines, imports)
GPUWHY_JSON_FIELDS(Observers, audit, cuda, opencl)
GPUWHY_JSON_FIELDS(Run, command, wall_s, exit_code, signal, observers, processes, traces, libraries,
                   visible_devices, gpu_seen_busy, untraced_processes, dropped_records, unseen)

}  // namespace gpuwhy
