find_package(CLI11 2.1 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_executable(shardlab ${sources})
target_link_libraries(shardlab PRIVATE shardlab_ui shardlab_text shardlab_study shardlab_import CLI11::CLI11)
set_source_files_properties(main.cpp manual_page.cpp PROPERTIES COMPILE_DEFINITIONS SHARDLAB_VERSION="${PROJECT_VERSION}")
set_target_properties(shardlab PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(install.cmake)
