from brownout.cli import main

main()
