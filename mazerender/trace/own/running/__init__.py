"""Running users' code: a function in this process, and a file in a worker of its own."""
