shardlab_tests(shardlab_ui)
