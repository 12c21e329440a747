# The yardsticks that scripts/bench times Shardlab against, optimised as far as the compiler goes.
add_compile_options(-O3)
add_executable(baseline baseline.cpp)
target_link_libraries(baseline PRIVATE fmt::fmt)

# The script installs ns-3, and then builds this.
find_library(NS3_CORE ns3-core)
if(NS3_CORE)
    add_executable(on_ns3 on_ns3.cpp)
    target_link_libraries(on_ns3 PRIVATE ${NS3_CORE} fmt::fmt)
endif()
