cmake_minimum_required(VERSION 3.25)
project(Shardlab VERSION 0.1.0 LANGUAGES CXX DESCRIPTION "Simulator and capacity planner for database sharding")

option(SHARDLAB_WERROR "Treat warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

set(CMAKE_AUTOMOC_MOC_OPTIONS -D_GLIBCXX_CONCEPTS) # Qt 6.4's moc cannot parse <concepts>; this is its include guard.

find_program(CCACHE ccache)
if(CCACHE)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Widgets Charts Svg Test)
find_package(Boost 1.74 REQUIRED)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(Threads REQUIRED)

# Fused multiply-adds would make results differ between processors.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast
                    -Wno-missing-field-initializers -ffp-contract=off $<$<BOOL:${SHARDLAB_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    add_compile_options(-Wno-restrict) # False alarms inside std::string.
endif()
include_directories(${PROJECT_SOURCE_DIR})

# One library a folder, holding every source in it. A layer links only to those below it.
function(shardlab_layer name)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
    add_library(${name} STATIC ${sources})
    target_link_libraries(${name} ${ARGN})
endfunction()

function(shardlab_folders)
    foreach(folder ${ARGN})
        add_subdirectory(${folder})
    endforeach()
endfunction()

enable_testing()
shardlab_folders(
    models/core
    models/data
    models/scenario
    models/workload
    models/placement
    models/import
    sim/engine
    sim/metrics
    sim/cluster
    sim/estimate
    sim/rebalance
    sim/study
    sim/plan
    sim/search
    ui/text
    ui
    app
    tests)
