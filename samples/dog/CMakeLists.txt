weft_add_plugin(dog ball.cpp dog.cpp nodes.cpp LINK weft::graphics weft::input_service weft::trees)
