#pragma once

/// Stands in for the header of another release.
#define WEFT_VERSION "0.0.1"
