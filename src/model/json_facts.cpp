#include "model/json_support.h"

namespace gpuwhy {

GPUWHY_JSON_FIELDS(Facts, host_name, link_bytes_per_s, unseen)
GPUWHY_JSON_FIELDS(LibraryRequest, name, tried, loaded)

}  // namespace gpuwhy
