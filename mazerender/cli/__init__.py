"""The command line. It loads the rest only once a command needs it."""
