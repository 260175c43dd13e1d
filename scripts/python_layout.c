// Prints one CPython's wire::python::Layout. python_layouts.py builds it against each version's headers.
#define Py_BUILD_CORE 1
#include <Python.h>
#include <frameobject.h>
#include <internal/pycore_interp.h>
#include <internal/pycore_runtime.h>
#include <stddef.h>
#include <stdio.h>
#if PY_MINOR_VERSION >= 14
#include <internal/pycore_interpframe_structs.h>
#elif PY_MINOR_VERSION >= 11
#include <internal/pycore_frame.h>
#endif

#define VALUE(name, value) printf("." #name " = %d,\n", (int)(value))
#define FIELD(name, type, member) VALUE(name, offsetof(type, member))

static void print_threads(void) {
#if PY_MINOR_VERSION >= 13
  FIELD(runtime_interpreter, _PyRuntimeState, debug_offsets.runtime_state.interpreters_head);
  FIELD(interpreter_threads, _PyRuntimeState, debug_offsets.interpreter_state.threads_head);
#elif PY_MINOR_VERSION >= 11
  FIELD(runtime_interpreter, _PyRuntimeState, interpreters.head);
  FIELD(interpreter_threads, PyInterpreterState, threads.head);
#else
  FIELD(runtime_interpreter, _PyRuntimeState, interpreters.head);
  FIELD(interpreter_threads, PyInterpreterState, tstate_head);
#endif
  FIELD(thread_next, PyThreadState, next);
#if PY_MINOR_VERSION >= 11
  FIELD(thread_id, PyThreadState, native_thread_id);
#else
  FIELD(thread_id, PyThreadState, thread_id);
#endif
#if PY_MINOR_VERSION >= 13
  FIELD(thread_frame, PyThreadState, current_frame);
#elif PY_MINOR_VERSION >= 11
  FIELD(thread_frame, PyThreadState, cframe);
  FIELD(cframe_frame, _PyCFrame, current_frame);
#else
  FIELD(thread_frame, PyThreadState, frame);
#endif
}

static void print_frames(void) {
#if PY_MINOR_VERSION >= 13
  FIELD(frame_previous, _PyInterpreterFrame, previous);
  FIELD(frame_code, _PyInterpreterFrame, f_executable);
  FIELD(frame_instruction, _PyInterpreterFrame, instr_ptr);
#elif PY_MINOR_VERSION >= 11
  FIELD(frame_previous, _PyInterpreterFrame, previous);
  FIELD(frame_code, _PyInterpreterFrame, f_code);
  FIELD(frame_instruction, _PyInterpreterFrame, prev_instr);
#else
  FIELD(frame_previous, PyFrameObject, f_back);
  FIELD(frame_code, PyFrameObject, f_code);
  FIELD(frame_instruction, PyFrameObject, f_lasti);
#endif
#if PY_MINOR_VERSION >= 12
  FIELD(frame_owner, _PyInterpreterFrame, owner);
#endif
#if PY_MINOR_VERSION >= 14 && defined(Py_GIL_DISABLED)
  FIELD(frame_copy_index, _PyInterpreterFrame, tlbc_index);
  FIELD(code_copies, PyCodeObject, co_tlbc);
  FIELD(copies_entries, _PyCodeArray, entries);
#endif
}

static void print_code(void) {
  FIELD(code_file, PyCodeObject, co_filename);
  FIELD(code_name, PyCodeObject, co_name);
  FIELD(code_first_line, PyCodeObject, co_firstlineno);
#if PY_MINOR_VERSION >= 10
  FIELD(code_line_table, PyCodeObject, co_linetable);
#else
  FIELD(code_line_table, PyCodeObject, co_lnotab);
#endif
#if PY_MINOR_VERSION >= 11
  FIELD(code_size, PyCodeObject, co_code_adaptive);
#else
  VALUE(code_size, sizeof(PyCodeObject));
#endif
}

// The place of a bit field can only be found by setting it.
static void print_text_kind(void) {
  PyASCIIObject text = {0};
  unsigned bits = 0;
  text.state.kind = 1;
  memcpy(&bits, &text.state, sizeof(bits));
  VALUE(text_kind_bit, __builtin_ctz(bits));
}

static void print_objects(void) {
  FIELD(object_type, PyObject, ob_type);
  FIELD(object_length, PyVarObject, ob_size);
  FIELD(type_basic_size, PyTypeObject, tp_basicsize);
  FIELD(bytes_data, PyBytesObject, ob_sval);
  FIELD(text_state, PyASCIIObject, state);
  print_text_kind();
  VALUE(ascii_data, sizeof(PyASCIIObject));
  VALUE(wide_data, sizeof(PyCompactUnicodeObject));
}

int main(void) {
  VALUE(minor, PY_MINOR_VERSION);
  print_threads();
  print_frames();
  print_code();
  print_objects();
  return 0;
}
