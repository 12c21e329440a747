# Only tests/fuzz/run turns this on, in a build of its own.
if(NOT SHARDLAB_FUZZ)
    return()
endif()

find_package(nlohmann_json 3.11 REQUIRED)

# The readers of the upper layers come as sources, and the linker drops the rest of those files. That spares building
# the simulation.
set(readers
    sim/search/inputs.cpp sim/search/journal.cpp sim/search/measurements.cpp sim/search/sweep.cpp
    ui/text/cells.cpp ui/text/csv.cpp ui/text/difference.cpp ui/text/difference_text.cpp ui/text/glyphs.cpp
    ui/text/markdown.cpp ui/text/page.cpp ui/text/sweep_text.cpp)
list(TRANSFORM readers PREPEND ${PROJECT_SOURCE_DIR}/)
add_executable(fuzz main.cpp edits.cpp readers.cpp ${readers})
target_compile_options(fuzz PRIVATE -ffunction-sections -fdata-sections)
target_link_options(fuzz PRIVATE -fsanitize=fuzzer -Wl,--gc-sections,-z,start-stop-gc)
target_link_libraries(fuzz PRIVATE shardlab_import shardlab_workload nlohmann_json::nlohmann_json)
