#include "inspect/occupancy.h"
