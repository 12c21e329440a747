shardlab_tests(shardlab_text)
get_directory_property(tests BUILDSYSTEM_TARGETS)
foreach(test ${tests})
    add_dependencies(${test} shardlab)
    target_compile_definitions(${test} PRIVATE SHARDLAB_PROGRAM="$<TARGET_FILE:shardlab>")
endforeach()

add_test(NAME studies
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/studies.sh $<TARGET_FILE:shardlab> ${PROJECT_SOURCE_DIR}/scenarios/multi-tenant.toml)

# The system's own Python is the one that sees its packages.
find_program(SYSTEM_PYTHON python3 HINTS /usr/bin)
add_test(NAME installed COMMAND ${SYSTEM_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/installed.py)
set_tests_properties(installed PROPERTIES ENVIRONMENT "SHARDLAB_BUILD=${PROJECT_BINARY_DIR};CMAKE=${CMAKE_COMMAND}")
