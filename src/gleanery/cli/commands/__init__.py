"""One module for each command. Each imports the library only when run, so `--help` is quick."""
