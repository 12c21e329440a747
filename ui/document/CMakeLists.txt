# The undo stack is part of Qt Gui.
shardlab_layer(shardlab_document PUBLIC shardlab_study shardlab_scenario Qt6::Gui)
set_target_properties(shardlab_document PROPERTIES AUTOMOC ON)
