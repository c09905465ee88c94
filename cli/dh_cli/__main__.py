from dh_cli.main import main

main()
