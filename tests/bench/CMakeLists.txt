# Prints the table in docs/validation.md.
add_executable(estimate_error estimate_error.cpp)
target_link_libraries(estimate_error PRIVATE shardlab_study fmt::fmt)

# Prints the table in docs/performance.md.
add_executable(window_latency window_latency.cpp)
target_link_libraries(window_latency PRIVATE shardlab_ui fmt::fmt)

# Prints the table in docs/performance.md.
add_executable(page_times page_times.cpp)
target_link_libraries(page_times PRIVATE shardlab_pages fmt::fmt)

# Prints the table in docs/performance.md.
add_executable(editor_latency editor_latency.cpp)
target_link_libraries(editor_latency PRIVATE shardlab_inspector Qt6::Test fmt::fmt)

# Times the search, for docs/performance.md.
add_executable(search_speed search_speed.cpp)
target_link_libraries(search_speed PRIVATE shardlab_search fmt::fmt)
