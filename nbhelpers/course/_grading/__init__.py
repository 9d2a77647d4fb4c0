"""`nbhelpers grade`. `_batch` leads from submissions to a gradebook; `_marking` grades one."""
