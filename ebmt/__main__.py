from ebmt.cli import main

main()
