from ecsarcade.cli import main

main()
