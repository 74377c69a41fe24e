from amber.cli import main

main(prog_name="amber")
