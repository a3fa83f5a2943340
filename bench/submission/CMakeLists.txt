pb_add_library(pb_submission
               SOURCES dependencies.cpp entrant.cpp library.cpp load_errors.cpp names.cpp roster.cpp
                       sha256.cpp sources.cpp windows_library.cpp
               USES pb_support USES_PRIVATELY Boost::headers PkgConfig::libelf OpenSSL::Crypto)
