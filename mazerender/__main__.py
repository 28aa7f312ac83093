from mazerender.cli.main import main

main()
