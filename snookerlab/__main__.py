from snookerlab.cli import main

main(prog_name="snookerlab")
