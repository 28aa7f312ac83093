"""The storyboard: what the command line, the API and a TOML file all build."""
