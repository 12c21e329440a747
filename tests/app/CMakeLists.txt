shardlab_tests(shardlab_text)
add_dependencies(tst_program shardlab)
target_compile_definitions(tst_program PRIVATE SHARDLAB_PROGRAM="$<TARGET_FILE:shardlab>")
add_dependencies(tst_import_command shardlab)
target_compile_definitions(tst_import_command PRIVATE SHARDLAB_PROGRAM="$<TARGET_FILE:shardlab>")
add_dependencies(tst_analyze_command shardlab)
target_compile_definitions(tst_analyze_command PRIVATE SHARDLAB_PROGRAM="$<TARGET_FILE:shardlab>")
add_test(NAME studies
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/studies.sh $<TARGET_FILE:shardlab> ${PROJECT_SOURCE_DIR}/scenarios/multi-tenant.toml)
