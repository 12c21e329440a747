shardlab_layer(shardlab_figures PUBLIC shardlab_controls shardlab_text PRIVATE Qt6::Charts Qt6::Svg)
