from amber.cli import run

run()
