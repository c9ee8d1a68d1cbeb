// Answering the requests of one job.
#pragma once

#include "worker/comgr.h"

// Returns when hsacc closes the socket. With a NULL `comgr`, every request fails with `load_error`.
void serve_requests(int socket, const Comgr *comgr, const Error *load_error);
