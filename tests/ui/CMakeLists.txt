shardlab_tests(shardlab_ui Qt6::Svg)
# Beside the examples, as the program is.
set_target_properties(tst_window tst_journeys PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
