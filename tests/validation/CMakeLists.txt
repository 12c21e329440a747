# Only the validation needs libpq, and Linux's fine timers. Its script installs the former, and then builds this.
find_package(PostgreSQL QUIET)
if(PostgreSQL_FOUND AND LINUX)
    add_executable(postgres_driver driver.cpp)
    target_link_libraries(postgres_driver PRIVATE PostgreSQL::PostgreSQL)
endif()

add_test(NAME published_cases COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/published.py)
set_tests_properties(published_cases PROPERTIES ENVIRONMENT SHARDLAB_BUILD=${PROJECT_BINARY_DIR})
