shardlab_layer(shardlab_ui PUBLIC shardlab_inspector shardlab_pages)
target_link_libraries(shardlab_ui PUBLIC shardlab_keys)
target_link_libraries(shardlab_ui PUBLIC shardlab_import_dialog)
target_link_libraries(shardlab_ui PUBLIC shardlab_planning)
target_link_libraries(shardlab_ui PUBLIC shardlab_report)
target_link_libraries(shardlab_ui PUBLIC shardlab_search_views)
set_source_files_properties(help.cpp PROPERTIES COMPILE_DEFINITIONS SHARDLAB_VERSION="${PROJECT_VERSION}")

# The program, which is built at the top of the build folder, looks for its examples and its manual beside itself.
add_custom_target(shardlab_examples
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${PROJECT_BINARY_DIR}/examples ${PROJECT_BINARY_DIR}/manual
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${PROJECT_SOURCE_DIR}/docs ${PROJECT_BINARY_DIR}/manual
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${PROJECT_SOURCE_DIR}/scenarios ${PROJECT_BINARY_DIR}/examples
    # The manual's links know them by this name.
    COMMAND ${CMAKE_COMMAND} -E create_symlink examples ${PROJECT_BINARY_DIR}/scenarios)
add_dependencies(shardlab_ui shardlab_examples)
