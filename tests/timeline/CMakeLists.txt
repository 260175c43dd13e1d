gpuwhy_unit_tests(timeline gpuwhy_agent_common gpuwhy_record)
target_sources(timeline_tests PRIVATE "${PROJECT_SOURCE_DIR}/src/agent/cuda/call_gate.cpp")
