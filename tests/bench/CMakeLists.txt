# Prints the table in docs/validation.md.
add_executable(estimate_error estimate_error.cpp)
target_link_libraries(estimate_error PRIVATE shardlab_study fmt::fmt)

# Times the window and the reports. It lies beside the examples, as the program does.
add_executable(window_latency window_latency.cpp window_cases.cpp window_stalls.cpp)
target_link_libraries(window_latency PRIVATE shardlab_ui Qt6::Test fmt::fmt)
set_target_properties(window_latency PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Times what comes before and after a run, for set_up.py.
add_executable(stage_times stage_times.cpp)
target_link_libraries(stage_times PRIVATE shardlab_study fmt::fmt)
