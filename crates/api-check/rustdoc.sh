#!/bin/sh
# Stable rustdoc writes JSON only with this variable. Set for all of Cargo, it would rebuild the dependencies.
RUSTC_BOOTSTRAP=1 exec rustdoc "$@"
