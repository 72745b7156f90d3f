"""Whether this process exists only for one lingprof run, as a command's or a worker's does."""

dedicated = False
