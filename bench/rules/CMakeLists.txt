pb_add_library(pb_rules SOURCES c_tokens.cpp compiler_words.cpp mactech.cpp USES pb_submission)
