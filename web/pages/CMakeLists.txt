smemlab_library(pages USES projector PRIVATE OpenSSL::Crypto)
