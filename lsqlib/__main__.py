from lsqlib.cli import main

main()
