#pragma once

#include "agent/common/channel_writer.h"

namespace gpuwhy::agent {

// Where the calling thread is in the user's program, as wire/site.h spells it. Zero when unknown.
wire::StringId capture_site(ChannelWriter& channel);

}  // namespace gpuwhy::agent
