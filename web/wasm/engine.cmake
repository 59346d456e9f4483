# The engine of a static site's worker. SMEMLAB_ENGINE_HEADERS has the folders of CUDA's headers, and
# of those that the native build generates.
library(hot "-O2;-msimd128;-fopenmp-simd;-fno-math-errno;-Wno-pass-failed" engine/check engine/sim)
library(cold -O1
        base/runs
        engine/clang engine/device engine/formula engine/player engine/ptx
        engine/runner/saved engine/runner/findings.cpp engine/runner/notices.cpp engine/runner/setup.cpp
        engine/runner/stale_definition.cpp
        engine/runtime/core engine/runtime/expect engine/runtime/reruns engine/runtime/launch_stream.cpp
        engine/runtime/link_units.cpp engine/runtime/protocol.cpp engine/runtime/saved_checks.cpp
        engine/toolchain/interface.cpp engine/toolchain/source_map.cpp
        workbook/course/lesson.cpp workbook/course/lesson_outline.cpp workbook/course/rich_text.cpp
        workbook/course/stage_run.cpp
        workbook/grading/directives.cpp workbook/grading/judge.cpp workbook/grading/reasons.cpp
        workbook/grading/hints.cpp workbook/grading/work.cpp
        web/pages web/workshop web/wasm/absent.cpp)
foreach(part hot cold)
  # What narrows only here is a size of something in memory, from 64 bits to `size_t`.
  target_compile_options(${part} PRIVATE -Wno-c++11-narrowing -ferror-limit=0)
  target_include_directories(${part} SYSTEM PUBLIC ${SMEMLAB_ENGINE_HEADERS})
endforeach()
add_library(whole_engine INTERFACE)
target_link_libraries(whole_engine INTERFACE cold hot pictures)
target_link_options(whole_engine INTERFACE -sSTACK_SIZE=8MB -sINITIAL_MEMORY=64MB)

add_executable(engine worker.cpp)
target_compile_options(engine PRIVATE -O1)
target_link_libraries(engine PRIVATE whole_engine)
target_link_options(engine PRIVATE ${as_module} -sEXPORT_ES6 -sENVIRONMENT=web,worker
                    -sEXPORTED_RUNTIME_METHODS=ccall,HEAPU8
                    -sEXPORTED_FUNCTIONS=_smemlab_load,_smemlab_work,_malloc,_free)
set_target_properties(engine PROPERTIES LINK_DEPENDS "${PROJECT_SOURCE_DIR}/imports.js")
