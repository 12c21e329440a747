# Fails if an include points up the list of layers, if the simulation includes Qt, or if any file but the terminal's
# includes a header of the operating system.
# Usage: cmake -DROOT=<source folder> -P layers.cmake
cmake_minimum_required(VERSION 3.25)

set(layers app ui sim/search sim/plan sim/study sim/rebalance sim/estimate sim/cluster sim/metrics sim/engine
           models/import models/placement models/workload models/scenario models/data models/core)
set(layers_with_qt app ui models/data)
list(JOIN layers "|" any_layer)

# Sets `layer` to the one that holds the path, and `depth` to its place in the list, or to -1.
function(locate path)
    string(REGEX MATCH "^(${any_layer})/" matched "${path}")
    list(FIND layers "${CMAKE_MATCH_1}" index)
    set(layer "${CMAKE_MATCH_1}" PARENT_SCOPE)
    set(depth ${index} PARENT_SCOPE)
endfunction()

file(GLOB_RECURSE files RELATIVE ${ROOT} ${ROOT}/app/* ${ROOT}/ui/* ${ROOT}/sim/* ${ROOT}/models/*)
list(FILTER files INCLUDE REGEX "\\.(cpp|h)$")
if(NOT files)
    message(FATAL_ERROR "No sources under '${ROOT}'")
endif()

foreach(file ${files})
    locate(${file})
    set(own_layer "${layer}")
    set(own_depth ${depth})
    if(own_depth EQUAL -1)
        message(SEND_ERROR "${file} is in no layer: add its folder to tests/layers.cmake")
    endif()
    file(STRINGS ${ROOT}/${file} includes REGEX "^ *# *include")
    foreach(include ${includes})
        string(REGEX REPLACE "^[^<\"]*[<\"]([^>\"]*).*" "\\1" header "${include}")
        locate("${header}")
        if(header MATCHES "^(Q|q[a-z]+\\.h$)" AND NOT own_layer IN_LIST layers_with_qt)
            message(SEND_ERROR "${file} includes ${header}, but ${own_layer} is free of Qt")
        elseif(header MATCHES "^(sys/|linux/|(unistd|fcntl|pthread|sched|poll|dlfcn|malloc|signal)\\.h$)"
               AND NOT file STREQUAL app/console.cpp)
            message(SEND_ERROR "${file} includes ${header}: use the standard library or Qt")
        elseif(header MATCHES "^(\\.\\.|tests)/" OR (depth GREATER -1 AND depth LESS own_depth))
            message(SEND_ERROR "${file} includes ${header}, which is not below it")
        endif()
    endforeach()
endforeach()
