// <linux/kfd_ioctl.h> includes this for its integer types alone, and Debian does not ship it.
#pragma once

#include <linux/types.h>
