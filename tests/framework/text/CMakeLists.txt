weft_add_test(text csv_test.cpp encoding_test.cpp ini_test.cpp json_reader_test.cpp json_writer_test.cpp
    value_text_test.cpp xml_test.cpp LINK weft::text)
